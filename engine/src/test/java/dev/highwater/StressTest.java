package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.openjdk.jcstress.Main;

/** Runs the classes named {@code *Stress} under jcstress, which leaves its log and report in target/jcstress. */
@Tag("long")
class StressTest {
    /** Left to itself, jcstress forks for each mix of compilers, which takes far longer. */
    private static final String OPTIONS = "-f 1 -iters 5 -time 500 -sc false -af NONE -jvmArgs -XX:+UseParallelGC";

    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void noRaceHasAForbiddenOutcome() throws IOException, InterruptedException {
        Path directory = Files.createDirectories(Path.of("target", "jcstress"));
        Path log = directory.resolve("jcstress.log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djcstress.link.address=127.0.0.1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "-v"));
        command.addAll(List.of(System.getProperty("jcstress.options", OPTIONS).split(" +")));

        Process jcstress = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jcstress.waitFor()).as("the exit code; see %s", log).isZero();
        } finally {
            jcstress.destroy();
        }

        // It also exits with 0 if it has found no test, or has too few cores for one.
        assertThat(log).content().containsPattern("Results: ([1-9]\\d*) planned; \\1 passed");
    }
}
