package dev.highwater.bench.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A measurement that wants a fresh JVM with default settings, and yields a few numbers. */
public enum Probe {
    SHARED_JVM,
    LATENCY,
    MEMORY,
    STALLS,
    SNAPSHOT;

    /** The child JVM: takes a probe and a subject, and prints the numbers. */
    public static void main(String[] args) {
        double[] figures = valueOf(args[0]).here(Effort.FULL, args[1]);
        System.out.println(Arrays.stream(figures).mapToObj(Double::toString).collect(Collectors.joining(" ")));
    }

    /** Measures the subjects in turn, round after round. The result is indexed by subject, then by figure. */
    List<List<Samples>> rounds(Effort effort, int rounds, String... subjects) throws IOException, InterruptedException {
        List<List<Samples>> all = Stream.<List<Samples>>generate(ArrayList::new)
                .limit(subjects.length)
                .toList();
        for (int round = 0; round < effort.rounds(rounds); round++) {
            for (int subject = 0; subject < subjects.length; subject++) {
                double[] figures = once(effort, subjects[subject]);
                for (int i = 0; i < figures.length; i++) {
                    if (round == 0) {
                        all.get(subject).add(new Samples());
                    }
                    all.get(subject).get(i).add(figures[i]);
                }
            }
        }
        return all;
    }

    double[] once(Effort effort, String subject) throws IOException, InterruptedException {
        return effort == Effort.BRIEF ? here(effort, subject) : fork(Probe.class, name(), subject);
    }

    /** Runs a class in a fresh JVM, and returns the numbers that it prints. */
    static double[] fork(Class<?> main, String... args) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(args));
        Process child = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (child.waitFor() != 0) {
            throw new IOException(main.getSimpleName() + " failed on " + List.of(args));
        }
        return Arrays.stream(output.strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }

    private double[] here(Effort effort, String subject) {
        return switch (this) {
            case SHARED_JVM -> SharedJvm.probe(effort, subject);
            case LATENCY -> Latency.probe(effort, subject);
            case MEMORY -> MemoryPerKey.probe(effort);
            case STALLS -> Pauses.probeStalls(effort, subject);
            case SNAPSHOT -> Pauses.probeSnapshot(effort);
        };
    }
}
