package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a class's main method in a JVM of its own, on the tests' class path. */
final class ChildJvm {
    private ChildJvm() {}

    static Process start(List<String> flags, Class<?> main, String... arguments) throws IOException {
        List<String> all = new ArrayList<>(flags);
        all.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        all.addAll(List.of(arguments));
        return start(all);
    }

    /** Starts a JVM with no class path of ours. The child's two output streams are joined. */
    static Process start(List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
        command.addAll(arguments);
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        // Has glibc unmap each large block that is freed, so that touching one is a crash and not a matter of luck.
        builder.environment().put("MALLOC_MMAP_THRESHOLD_", "65536");
        return builder.start();
    }

    static String run(List<String> flags, Class<?> main) throws IOException, InterruptedException {
        return outputOf(start(flags, main));
    }

    /** Waits for the child, and returns what it printed. It must exit normally. */
    static String outputOf(Process child) throws IOException, InterruptedException {
        try {
            assertThat(child.waitFor(2, TimeUnit.MINUTES)).as("the child ended").isTrue();
            String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(child.exitValue()).as("%s", output).isZero();
            return output;
        } finally {
            child.destroyForcibly();
        }
    }
}
