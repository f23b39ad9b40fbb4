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
        return output(List.of(), flags, main, directory);
    }

    /** The same, under a command that sets the JVM's surroundings and then runs it. */
    static String output(List<String> wrapper, List<String> flags, Class<?> main, Path directory)
            throws IOException, InterruptedException {
        ProcessBuilder builder = of(flags, main, directory);
        builder.command().addAll(0, wrapper);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.waitFor();
        return output;
    }

    /** Whether this system has the wrapper and lets it run. */
    static boolean canRunUnder(List<String> wrapper) throws InterruptedException {
        var builder = new ProcessBuilder(new ArrayList<>(wrapper));
        builder.command().add("true");
        try {
            return builder.start().waitFor() == 0;
        } catch (IOException absent) {
            return false;
        }
    }
}
