package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.highwater.Column;
import dev.highwater.RowView;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.codecs.UnreadableRecordException;
import dev.highwater.tools.feed.Feed;
import dev.highwater.tools.feed.InputOptions;
import dev.highwater.tools.feed.RepairOptions;
import dev.highwater.tools.feed.Report;
import dev.highwater.tools.feed.RuleOptions;
import dev.highwater.tools.feed.RunTotals;
import dev.highwater.tools.io.Console;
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
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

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
    void keysExpireWhileThePipeIsQuiet() throws IOException {
        CompletableFuture<String> expired = new CompletableFuture<>();
        Report report = new Report() {
            @Override
            public void onRow(long number, RowView row, Verdict verdict, byte[] bytes, int offset, int length) {}

            @Override
            public void onUnreadable(long number, UnreadableRecordException why, byte[] record) {
                throw why;
            }

            @Override
            public void onExpired(Values key, Values maximum) {
                expired.complete(key.get(Column.string("k")));
            }
        };
        RuleOptions rule = CommandLine.populateCommand(
                new RuleOptions(), "--key=k", "--order=t", "--time=t", "--lull=1ms", "--expiry=5ms");
        Console console = new Console(
                Channels.newInputStream(input.source()),
                OutputStream.nullOutputStream(),
                System.err,
                null,
                null,
                false,
                false,
                signal);
        CompletableFuture<RunTotals> run = CompletableFuture.supplyAsync(
                () -> new Feed(console, new InputOptions(), rule, new RepairOptions()).run(report, null),
                task -> new Thread(task).start());

        send("k,t\na,2025-05-01T09:00:00Z\n");

        assertThat(expired.join()).isEqualTo("a");
        input.sink().close();
        assertThat(run.join().keysHeld()).isZero();
        assertThat(Instant.parse(run.join().watermark())).isAfter("2025-05-01T09:00:00.004Z");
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

        assertThat(run.join().succeeds().err()).contains("middle of a record", "1 row: 1 passed");
        assertThat(Run.of("v\n4\n6\n", "filter --order v --state {}", state).out())
                .isEqualTo("v\n6\n");
    }

    static Stream<Arguments> brokenOffInputs() throws IOException {
        String open = "v,n\n1,x\n2,\"two\n";
        return Stream.of(
                arguments(open.getBytes(UTF_8), "v,n\n1,x\n".getBytes(UTF_8), true),
                arguments("v,n\n,x\n2,\"two\n".getBytes(UTF_8), "v,n\n,x\n".getBytes(UTF_8), true),
                arguments("v,n\n,x\n".getBytes(UTF_16LE), "v,n\n,x\n".getBytes(UTF_16LE), false),
                arguments("v\n1\n".getBytes(UTF_16LE), "v\n1\n".getBytes(UTF_16LE), false),
                arguments(open.getBytes(UTF_16LE), "v,n\n1,x\n".getBytes(UTF_16LE), true),
                arguments("{\"v\":null}\n{\"v\":".getBytes(UTF_8), "{\"v\":null}\n".getBytes(UTF_8), true),
                arguments("{\"v\":".getBytes(UTF_8), new byte[0], true),
                arguments("v,n".getBytes(UTF_8), new byte[0], true),
                arguments(gzip("v\n1\n"), "v\n1\n".getBytes(UTF_8), false),
                arguments(gzip(open), "v,n\n1,x\n".getBytes(UTF_8), true));
    }

    @ParameterizedTest
    @MethodSource("brokenOffInputs")
    void signalKeepsEveryWholeRecord(byte[] sent, byte[] kept, boolean warns) {
        Path out = folder.resolve("out");
        signal.complete(true);

        Run run = Run.of(
                new ByteArrayInputStream(sent), OutputStream.nullOutputStream(), signal, "filter --order v -o {}", out);

        assertThat(run.succeeds().err().contains("middle of a record"))
                .as(run.err())
                .isEqualTo(warns);
        assertThat(out).hasBinaryContent(kept);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void signalBeforeAnyInputEndsTheRun() {
        signal.complete(true);

        assertThat(start("filter --order v").join().succeeds().err()).startsWith("0 rows");
    }

    @Test
    void signalEndsAnEndlessFeedAtTheEndOfALine() {
        byte[] line = "1234567\n".getBytes(UTF_8);
        InputStream endless = new InputStream() {
            private long sent;

            @Override
            public int read() {
                return line[(int) (sent++ % line.length)];
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return super.read(bytes, offset, Math.min(length, available()));
            }

            @Override
            public int available() {
                return 101;
            }
        };
        signal.complete(true);

        Run run = Run.of(endless, OutputStream.nullOutputStream(), signal, "filter --order 1234567");

        assertThat(run.succeeds().err()).matches("([1-9][0-9,]+) rows: \\1 passed; 1 key held\n");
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
