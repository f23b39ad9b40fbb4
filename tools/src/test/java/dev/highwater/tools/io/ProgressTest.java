package dev.highwater.tools.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ProgressTest {
    private final CountDownLatch drawn = new CountDownLatch(1);
    private final ByteArrayOutputStream err = new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            drawn.countDown();
        }
    };

    @Test
    void barAppearsAndIsErased() throws InterruptedException {
        assertThat(shown(200))
                .startsWith("\r\u001b[K[######------] 50%  7 rows\r")
                .endsWith(Progress.ERASE);
    }

    @Test
    void inputOfUnknownLengthShowsOnlyTheStatus() throws InterruptedException {
        assertThat(shown(0)).startsWith("\r\u001b[K7 rows\r");
    }

    @Test
    void nothingIsDrawnIntoALog() {
        try (Progress progress = new Progress(console(false), 200)) {
            progress.start(() -> "7 rows");
        }
        assertThat(err.size()).isZero();
    }

    private String shown(long totalBytes) throws InterruptedException {
        try (Progress progress = new Progress(console(true), totalBytes)) {
            progress.add(100);
            progress.start(() -> "7 rows");
            drawn.await();
        }
        return err.toString(UTF_8);
    }

    private Console console(boolean terminal) {
        return new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintStream(err, true, UTF_8),
                null,
                null,
                false,
                terminal,
                new CompletableFuture<>());
    }
}
