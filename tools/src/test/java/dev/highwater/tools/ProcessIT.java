package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: the jar, signals, redirection and a small heap. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessIT {
    static final Path JAR = Path.of("target/highwater.jar").toAbsolutePath();
    static final String JAVA_HOME = System.getProperty("java.home");

    @TempDir
    Path folder;

    @Test
    void jarSaysNothingButItsSummary() throws Exception {
        Run run =
                finish(jar("filter samples/ticks.csv --key symbol --order seq").start());

        assertThat(run.succeeds().err()).isEqualTo("200 rows: 187 passed, 13 out of order; 4 keys held\n");
        assertThat(run.out()).hasLineCount(188);
    }

    @Test
    void sigtermOnALivePipeDrainsFlushesAndSaves() throws Exception {
        Path state = folder.resolve("state");
        Process process = jar("filter --order v --state {}", state).start();
        BufferedReader out = process.inputReader(UTF_8);
        send(process, "v\n1\n");
        assertThat(List.of(out.readLine(), out.readLine())).containsExactly("v", "1");
        Run.of("v\n1\n", "filter --order v --state {}", state).fails(1, "in use by another run");

        send(process, "7\n");
        process.toHandle().destroy();

        assertThat(out.readLine()).isEqualTo("7");
        finish(process).succeeds();
        assertThat(Run.of("v\n6\n", "filter --order v --state {}", state)
                        .succeeds()
                        .out())
                .isEqualTo("v\n");
    }

    @Test
    void redirectedFileCannotBeBothInputAndOutput() throws Exception {
        Path file = Files.writeString(folder.resolve("in.csv"), "v\n2\n1\n");

        finish(jar("filter --order v")
                        .redirectInput(file.toFile())
                        .redirectOutput(Redirect.appendTo(file.toFile()))
                        .start())
                .fails(2, "standard output is also an input");

        assertThat(file).content().isEqualTo("v\n2\n1\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--dropped /dev/stderr 2>log",
                "--dropped /dev/fd/2 2>log",
                "--dropped link-to-stderr 2>log",
                "--dropped /dev/fd/3 2>log 3>&2",
                "--dropped /dev/fd/1 >log 2>&1",
                "--dropped /dev/stderr >log 2>&1",
                "-o /dev/null --dropped /dev/stdout >log 2>&1"
            })
    void outputThroughADescriptorSharesItsFileWithTheSummary(String flags) throws Exception {
        Files.createSymbolicLink(folder.resolve("link-to-stderr"), Path.of("/dev/stderr"));

        shell("printf 'v\\n5\\n1\\n2\\n' | \"$@\" " + flags).succeeds();

        assertThat(folder.resolve("log")).content().endsWith("v\n1\n2\n3 rows: 1 passed, 2 out of order; 1 key held\n");
    }

    @Test
    void outputThroughADescriptorKeepsItsPlaceAmongOtherWriters() throws Exception {
        shell("{ echo before >&3; printf 'v\\n5\\n' | \"$@\" -o /dev/fd/3; echo after >&3; } 3>log")
                .succeeds();

        assertThat(folder.resolve("log")).content().isEqualTo("before\nv\n5\nafter\n");
    }

    @Test
    void outputsThatShareADescriptorKeepTheirRowsWhole() throws Exception {
        Files.writeString(folder.resolve("in"), "v\n" + "55555\n1111\n".repeat(50_000) + "1111");

        shell("\"$@\" in --dropped /dev/stderr -o /dev/fd/2 2>log").succeeds();

        assertThat(Files.readAllLines(folder.resolve("log")))
                .hasSize(100_004)
                .containsOnly("v", "55555", "1111", "100,001 rows: 50,000 passed, 50,001 out of order; 1 key held");
    }

    @Test
    void descriptorCannotLeadToAnInputOrToAFileThatIsReplaced() throws Exception {
        Path file = Files.writeString(folder.resolve("in"), "v\n2\n1\n");

        shell("\"$@\" in --dropped /dev/fd/3 3>>in").fails(2, "is also an input");
        shell("\"$@\" in -o out --dropped /dev/fd/3 3>out").fails(2, "is also named by -o");

        assertThat(file).content().isEqualTo("v\n2\n1\n");
    }

    @Test
    void gzipToANamedPipeCanBeReadAsRowsCome() throws Exception {
        Path pipe = folder.resolve("out.gz");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Process process = jar("filter --order v -o {}", pipe).start();
        send(process, "v\n2\n1\n");

        try (InputStream rows = new GZIPInputStream(new FileInputStream(pipe.toFile()))) {
            assertThat(rows.readNBytes(4)).asString(UTF_8).isEqualTo("v\n2\n");
            process.getOutputStream().close();
            assertThat(rows.read()).isEqualTo(-1);
        }
        finish(process).succeeds();
    }

    @Test
    void stateThatFillsHalfTheHeapCanBeSavedAgain() throws Exception {
        Path state = folder.resolve("state");
        for (int keys : new int[] {550_000, 1}) {
            Process process = jar("filter --key k --order v --type k=string -o /dev/null --state {}", state)
                    .start();
            try (Writer in = process.outputWriter(UTF_8)) {
                in.write("k,v\n");
                for (int i = 0; i < keys; i++) {
                    in.write("k".repeat(193) + (1_000_000 + i) + ",1\n");
                }
            }
            assertThat(finish(process).succeeds().err()).contains("550,000 keys held");
        }
    }

    @Test
    void longInputFitsASmallHeapAndAnEndlessQuoteIsRefused() throws Exception {
        Process process = jar("filter --order v --rejected /dev/null")
                .redirectOutput(Redirect.DISCARD)
                .start();
        byte[] block = ("1," + "x".repeat(3 << 20) + "\n?," + "x".repeat(1 << 20) + "\n").getBytes(UTF_8);
        try (OutputStream in = process.getOutputStream()) {
            send(process, "v,pad\n");
            for (int i = 0; i < 80; i++) {
                in.write(block);
            }
            send(process, "2,\"");
            while (process.isAlive()) {
                in.write(block);
            }
        } catch (IOException refused) {
            // The process has stopped reading.
        }

        finish(process).fails(1, "stdin:162", "quote");
    }

    @Test
    void rowsHeldBehindAHoleStayWithinASmallHeap() throws Exception {
        Process process = jar("filter --order v --gap-wait never -o /dev/null").start();
        try (Writer in = process.outputWriter(UTF_8)) {
            in.write("v,pad\n1,x\n");
            for (int i = 3; i <= 400_000; i++) {
                in.write(i + "," + "x".repeat(1000) + "\n");
            }
        }

        assertThat(finish(process).succeeds().err()).contains("399,999 passed", "1 number lost");
    }

    private static ProcessBuilder jar(String command, Object... values) {
        List<String> words = new ArrayList<>(List.of(JAVA_HOME + "/bin/java", "-Xmx256m", "-jar", JAR.toString()));
        words.addAll(Run.words(command, values));
        return new ProcessBuilder(words);
    }

    /** Runs a script in the folder, where {@code "$@"} is a filter by the column v. */
    private Run shell(String script) throws IOException, InterruptedException {
        ProcessBuilder shell = jar("filter --order v").directory(folder.toFile());
        shell.command().addAll(0, List.of("sh", "-c", script, "sh"));
        return finish(shell.start());
    }

    private static void send(Process process, String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    static Run finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }
}
