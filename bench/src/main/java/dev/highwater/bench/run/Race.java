package dev.highwater.bench.run;

import dev.highwater.bench.Contenders;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs contenders on one workload in turn, each in a JVM of its own, and fails unless all pass the same rows. */
final class Race {
    final Workload workload;

    private final Effort effort;
    private final Map<String, Samples> rates = new HashMap<>();
    private final Map<String, Samples> allocations = new HashMap<>();
    private long expectedPasses = -1;

    Race(String workload, Effort effort) {
        this.workload = Workload.named(workload);
        this.effort = effort;
    }

    /** Runs each contender that this build has, once. */
    void round(List<String> contenders) throws IOException, RunnerException {
        for (String contender : contenders) {
            if (Contenders.isAvailable(contender)) {
                run(contender);
            }
        }
    }

    Race rounds(List<String> contenders) throws IOException, RunnerException {
        for (int round = 0; round < effort.rounds(); round++) {
            round(contenders);
        }
        return this;
    }

    boolean has(String contender) {
        return rates.containsKey(contender);
    }

    /** Million rows a second. */
    Samples rate(String contender) {
        return Objects.requireNonNull(rates.get(contender), contender);
    }

    Samples bytesPerRow(String contender) {
        return Objects.requireNonNull(allocations.get(contender), contender);
    }

    private void run(String contender) throws IOException, RunnerException {
        Path report = Files.createTempFile("highwater-passed", ".txt");
        try {
            RunResult result = new Runner(new OptionsBuilder()
                            .include(RowsBenchmark.class.getName())
                            .param("contender", contender)
                            .param("workload", workload.name())
                            .param("effort", effort.name())
                            .param("report", report.toString())
                            .warmupIterations(effort.warmUpBlocks(workload))
                            .measurementIterations(effort.timedBlocks(workload))
                            .forks(effort == Effort.FULL ? 1 : 0)
                            .jvmArgs(Contenders.jvmFlags(contender).toArray(new String[0]))
                            .addProfiler(GCProfiler.class)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .runSingle();
            checkPasses(contender, Long.parseLong(Files.readString(report)));
            record(contender, result);
        } finally {
            Files.delete(report);
        }
    }

    private void record(String contender, RunResult result) {
        double rate = 1000.0 * effort.blockRows() / result.getPrimaryResult().getScore();
        var allocated = result.getSecondaryResults().get("gc.alloc.rate.norm");
        double bytes = allocated == null ? Double.NaN : allocated.getScore() / effort.blockRows();
        rates.computeIfAbsent(contender, unused -> new Samples()).add(rate);
        allocations.computeIfAbsent(contender, unused -> new Samples()).add(bytes);
        if (effort == Effort.FULL) {
            System.err.println(workload.name() + " " + contender + ": " + Table.number(rate) + " million rows/s");
        }
    }

    private void checkPasses(String contender, long passed) {
        if (contender.equals("floor")) {
            return;
        }
        if (expectedPasses >= 0 && passed != expectedPasses) {
            throw new IllegalStateException(
                    contender + " passed " + passed + " rows of " + workload.name() + ", the others " + expectedPasses);
        }
        expectedPasses = passed;
    }
}
