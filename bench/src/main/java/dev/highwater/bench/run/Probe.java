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
    LATENCY,
    MEMORY,
    STALLS,
    SNAPSHOT;

    /** The child JVM: takes a probe, a subject and a size, and prints the numbers. */
    public static void main(String[] args) {
        double[] figures = valueOf(args[0]).here(args[1], Integer.parseInt(args[2]));
        System.out.println(Arrays.stream(figures).mapToObj(Double::toString).collect(Collectors.joining(" ")));
    }

    /** Measures the subjects in turn, round after round. The result is indexed by subject, then by figure. */
    List<List<Samples>> rounds(Effort effort, int size, String... subjects) throws IOException, InterruptedException {
        List<List<Samples>> all = Stream.<List<Samples>>generate(ArrayList::new)
                .limit(subjects.length)
                .toList();
        // A hand-off depends on which cores the host gives out, which changes from run to run.
        int rounds = this == LATENCY ? effort.rounds() * effort.rounds() : effort.rounds();
        for (int round = 0; round < rounds; round++) {
            for (int subject = 0; subject < subjects.length; subject++) {
                double[] figures = once(effort, subjects[subject], size);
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

    double[] once(Effort effort, String subject, int size) throws IOException, InterruptedException {
        if (effort == Effort.BRIEF) {
            return here(subject, effort.scale(size));
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        Process child = new ProcessBuilder(java, "-cp", classPath, Probe.class.getName(), name(), subject, "" + size)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (child.waitFor() != 0) {
            throw new IOException(this + " of " + subject + " failed");
        }
        return Arrays.stream(output.strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private double[] here(String subject, int size) {
        return switch (this) {
            case LATENCY -> Latency.probe(subject, size);
            case MEMORY -> MemoryPerKey.probe(size);
            case STALLS -> Pauses.probeStalls(subject, size);
            case SNAPSHOT -> Pauses.probeSnapshot(size);
        };
    }
}
