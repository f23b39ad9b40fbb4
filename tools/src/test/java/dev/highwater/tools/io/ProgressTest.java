package dev.highwater.tools.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void barAppearsAfterAWhileAndIsErased() {
        assertThat(shown(true, 200)).isEqualTo("\r\u001b[K[###############---------------] 50%  2,000 rows\r\u001b[K");
    }

    @Test
    void inputOfUnknownLengthShowsOnlyTheRows() {
        assertThat(shown(true, 0)).isEqualTo("\r\u001b[K2,000 rows\r\u001b[K");
    }

    @Test
    void nothingIsDrawnIntoALog() {
        assertThat(shown(false, 200)).isEmpty();
    }

    private static String shown(boolean terminal, long totalBytes) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintStream(err, true, UTF_8),
                null,
                null,
                terminal,
                new CompletableFuture<>());
        AtomicLong clock = new AtomicLong();
        try (Progress progress = new Progress(console, totalBytes, clock::get)) {
            progress.update(50, 1_000);
            clock.set(Duration.ofSeconds(1).toNanos());
            progress.update(100, 2_000);
            progress.update(150, 3_000);
        }
        return err.toString(UTF_8);
    }
}
