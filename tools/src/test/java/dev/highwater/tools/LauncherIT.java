package dev.highwater.tools;

import static dev.highwater.tools.ProcessIT.finish;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the launcher in an empty checkout, whose Maven only copies the packaged jar. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherIT {
    @TempDir
    Path folder;

    private Path pom;
    private ProcessBuilder launcher;

    @BeforeEach
    void makeACheckout() throws IOException {
        Path root = folder.resolve("my checkout");
        for (String module : List.of("engine", "codecs", "tools")) {
            Files.createDirectories(root.resolve(module + "/src/main"));
            Files.createFile(root.resolve(module + "/pom.xml"));
        }
        pom = Files.createFile(root.resolve("pom.xml"));
        Files.copy(Path.of("highwater"), root.resolve("tools/highwater"), StandardCopyOption.COPY_ATTRIBUTES);
        Path link = Files.createSymbolicLink(folder.resolve("hw"), Path.of("my checkout/tools/highwater"));
        Path maven = Files.writeString(folder.resolve("mvn"), "#!/bin/sh\necho \"mvn $*\"\ncp \"$JAR\" tools/target\n");
        assertThat(maven.toFile().setExecutable(true)).isTrue();
        launcher = new ProcessBuilder(link.toString(), "--version").directory(folder.toFile());
        launcher.environment().put("PATH", folder + ":" + System.getenv("PATH"));
        launcher.environment().put("JAVA_HOME", ProcessIT.JAVA_HOME);
        launcher.environment().put("JAR", ProcessIT.JAR.toString());
    }

    @Test
    void launcherWorksThroughALinkFromAPathWithSpacesAndBuildsOnlyWhatIsStale() throws Exception {
        Run first = finish(launcher.start()).succeeds();
        Run second = finish(launcher.start()).succeeds();
        Files.setLastModifiedTime(pom, FileTime.from(Instant.now()));
        Run third = finish(launcher.start()).succeeds();

        assertThat(first.out()).matches("highwater \\d\\S*\n").isEqualTo(second.out());
        assertThat(first.err()).contains("mvn ", "-pl tools -am").isEqualTo(third.err());
        assertThat(second.err()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_OPTS, -Xmx200m, Serial",
        "JAVA_OPTS, -Xmx200m -XX:+UseG1GC, G1",
        "JAVA_OPTS, @options, Parallel",
        "JAVA_TOOL_OPTIONS, -XX:+UseParallelGC, Parallel",
        "JDK_JAVA_OPTIONS, -XX:+UseG1GC, G1",
        "_JAVA_OPTIONS, -XX:VMOptionsFile=options, Parallel"
    })
    void collectorIsSerialUnlessTheUserChoseOne(String variable, String options, String collector) throws Exception {
        Files.writeString(folder.resolve("options"), "-XX:+UseParallelGC\n");
        launcher.environment().put("JAVA_OPTS", "-Xlog:gc:stderr");
        launcher.environment().merge(variable, options, (old, more) -> old + " " + more);

        assertThat(finish(launcher.start()).succeeds().err()).contains("Using " + collector);
    }
}
