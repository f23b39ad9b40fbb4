package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LivePipeTest {
    @TempDir
    Path folder;

    private final CompletableFuture<Boolean> signal = new CompletableFuture<>();
    private Pipe input;
    private Pipe output;
    private BufferedReader lines;

    @BeforeEach
    void openPipes() throws IOException {
        input = Pipe.open();
        output = Pipe.open();
        lines = new BufferedReader(Channels.newReader(output.source(), UTF_8));
    }

    @AfterEach
    void closePipes() throws IOException {
        input.sink().close();
        output.sink().close();
        lines.close();
    }

    @Test
    void rowIsFlushedAsSoonAsInputPauses() throws IOException {
        CompletableFuture<Run> run = start("filter --order v");

        send("v\n2\n");
        expect("v", "2");
        send("1\n3\n4");
        expect("3");
        input.sink().close();

        assertThat(run.join().succeeds().err()).startsWith("4 rows: 3 passed");
    }

    @Test
    void unreadableRowEndsTheRunWithoutWaitingForMore() throws IOException {
        CompletableFuture<Run> run = start("filter --order v");

        send("v\n2\nx\n");

        run.join().fails(1, "stdin:3");
    }

    @Test
    void signalSavesTheStateAndLeavesHalfALineUnjudged() throws IOException {
        Path state = folder.resolve("state");
        CompletableFuture<Run> run = start("filter --order v --state {}", state);
        send("v\n5\n");
        expect("v", "5");

        send("99");
        signal.complete(true);

        assertThat(run.join().succeeds().err()).contains("middle of a line", "1 row: 1 passed");
        assertThat(Run.of("v\n4\n6\n", "filter --order v --state {}", state).out())
                .isEqualTo("v\n6\n");
    }

    @Test
    void signalBeforeAnyInputEndsTheRun() {
        signal.complete(true);

        assertThat(start("filter --order v").join().succeeds().err()).startsWith("0 rows");
    }

    @Test
    void signalDrainsWhatHadArrivedAndFinishesItsLastLine() {
        InputStream busy = new ByteArrayInputStream("v\n1\n22\n33\n".getBytes(UTF_8)) {
            @Override
            public synchronized int available() {
                return Math.min(super.available(), "v\n1\n2".length());
            }
        };
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        signal.complete(true);

        Run.of(busy, out, signal, "filter --order v").succeeds();

        assertThat(out.toString(UTF_8)).isEqualTo("v\n1\n22\n");
    }

    @Test
    void signalDuringARegularFileReplacesNothing() {
        signal.complete(true);

        Run.of(
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        signal,
                        "filter samples/ticks.csv --order seq -o {}",
                        folder.resolve("out"))
                .fails(1, "no file was replaced");

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void twoRunsCannotShareAState() throws IOException {
        Path state = folder.resolve("state");
        CompletableFuture<Run> first = start("filter --order v --state {}", state);
        send("v\n5\n");
        expect("v", "5");

        Run.of("v\n1\n", "filter --order v --state {}", state).fails(1, "in use by another run");

        input.sink().close();
        first.join().succeeds();
    }

    private CompletableFuture<Run> start(String command, Object... values) {
        InputStream in = Channels.newInputStream(input.source());
        OutputStream out = Channels.newOutputStream(output.sink());
        return CompletableFuture.supplyAsync(
                () -> Run.of(in, out, signal, command, values), task -> new Thread(task).start());
    }

    private void send(String text) throws IOException {
        input.sink().write(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    private void expect(String... expected) throws IOException {
        for (String line : expected) {
            assertThat(lines.readLine()).isEqualTo(line);
        }
    }
}
