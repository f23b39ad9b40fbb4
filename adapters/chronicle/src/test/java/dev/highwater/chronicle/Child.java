package dev.highwater.chronicle;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another JVM with this one's class path. */
final class Child {
    private Child() {}

    /** This JVM's flags for Chronicle, without the properties that turn reporting off: the store must set those. */
    static List<String> flags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .toList();
    }

    static ProcessBuilder of(List<String> flags, Class<?> main, Path directory) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName(), directory.toString()));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** Runs it to its end and returns what it printed. */
    static String output(List<String> flags, Class<?> main, Path directory) throws IOException, InterruptedException {
        Process process = of(flags, main, directory).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.waitFor();
        return output;
    }
}
