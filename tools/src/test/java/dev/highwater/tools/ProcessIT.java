package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process shows: the jar, the launcher, signals, redirection and a small heap. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessIT {
    private static final Path JAR = Path.of("target/highwater.jar").toAbsolutePath();
    private static final String JAVA_HOME = System.getProperty("java.home");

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
    void launcherWorksThroughALinkFromAPathWithSpacesAndBuildsOnlyWhatIsStale() throws Exception {
        Path root = folder.resolve("my checkout");
        for (String module : List.of("engine", "codecs", "tools")) {
            Files.createDirectories(root.resolve(module + "/src/main"));
            Files.createFile(root.resolve(module + "/pom.xml"));
        }
        Path pom = Files.createFile(root.resolve("pom.xml"));
        Files.copy(Path.of("highwater"), root.resolve("tools/highwater"), StandardCopyOption.COPY_ATTRIBUTES);
        Path link = Files.createSymbolicLink(folder.resolve("hw"), Path.of("my checkout/tools/highwater"));
        Path maven = Files.writeString(folder.resolve("mvn"), "#!/bin/sh\necho \"mvn $*\"\ncp \"$JAR\" tools/target\n");
        assertThat(maven.toFile().setExecutable(true)).isTrue();
        ProcessBuilder launcher = new ProcessBuilder(link.toString(), "--version");
        launcher.environment().put("PATH", folder + ":" + System.getenv("PATH"));
        launcher.environment().put("JAVA_HOME", JAVA_HOME);
        launcher.environment().put("JAR", JAR.toString());

        Run first = finish(launcher.start()).succeeds();
        Run second = finish(launcher.start()).succeeds();
        Files.setLastModifiedTime(pom, FileTime.from(Instant.now()));
        Run third = finish(launcher.start()).succeeds();

        assertThat(first.out()).matches("highwater \\d\\S*\n").isEqualTo(second.out());
        assertThat(first.err()).contains("mvn ", "-pl tools -am").isEqualTo(third.err());
        assertThat(second.err()).isEmpty();
    }

    private static ProcessBuilder jar(String command, Object... values) {
        List<String> words = new ArrayList<>(List.of(JAVA_HOME + "/bin/java", "-Xmx256m", "-jar", JAR.toString()));
        words.addAll(Run.words(command, values));
        return new ProcessBuilder(words);
    }

    private static void send(Process process, String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    private static Run finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }
}
