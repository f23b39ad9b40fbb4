package dev.highwater.bench.run;

import dev.highwater.bench.Entrant;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs contenders on one workload in turn, each in a JVM of its own, and fails unless all pass the same rows. */
final class Race {
    final Workload workload;

    private final Heat heat;
    private final Effort effort;
    private final Map<Entrant, Samples> rates = new EnumMap<>(Entrant.class);
    private final Map<Entrant, Samples> allocations = new EnumMap<>(Entrant.class);
    private @Nullable Long expectedPasses;

    Race(Heat heat, Effort effort) {
        workload = Workload.named(heat.workload());
        this.heat = heat;
        this.effort = effort;
    }

    /** Those that ran in any of the races. */
    static List<Entrant> entrantsOf(List<Race> races) {
        return Stream.of(Entrant.values())
                .filter(entrant -> races.stream().anyMatch(race -> race.has(entrant)))
                .toList();
    }

    void round(List<Entrant> entrants) throws IOException, RunnerException {
        for (Entrant entrant : entrants) {
            run(entrant);
        }
    }

    boolean has(Entrant entrant) {
        return rates.containsKey(entrant);
    }

    /** Million rows a second. */
    Samples rate(Entrant entrant) {
        return Objects.requireNonNull(rates.get(entrant), entrant.name());
    }

    double bytesPerRow(Entrant entrant) {
        return Objects.requireNonNull(allocations.get(entrant), entrant.name()).median();
    }

    private void run(Entrant entrant) throws IOException, RunnerException {
        Path report = Files.createTempFile("highwater-passed", ".txt");
        try {
            RunResult result = new Runner(new OptionsBuilder()
                            .include(RowsBenchmark.class.getName())
                            .param("entrant", entrant.name())
                            .param("workload", workload.name())
                            .param("effort", effort.name())
                            .param("report", report.toString())
                            .warmupIterations(effort.blocks(heat.warmUpMillions()))
                            .measurementIterations(effort.blocks(heat.timedMillions()))
                            .forks(effort == Effort.FULL ? 1 : 0)
                            .jvmArgs(entrant.jvmFlags().toArray(new String[0]))
                            .addProfiler(GCProfiler.class)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .runSingle();
            checkPasses(entrant, Long.parseLong(Files.readString(report)));
            record(entrant, result);
        } finally {
            Files.delete(report);
        }
    }

    private void record(Entrant entrant, RunResult result) {
        double rate = 1000.0 * effort.blockRows() / result.getPrimaryResult().getScore();
        var allocated = result.getSecondaryResults().get("gc.alloc.rate.norm");
        double bytes = allocated == null ? Double.NaN : allocated.getScore() / effort.blockRows();
        rates.computeIfAbsent(entrant, unused -> new Samples()).add(rate);
        allocations.computeIfAbsent(entrant, unused -> new Samples()).add(bytes);
        if (effort == Effort.FULL) {
            System.err.println(workload.name() + " " + entrant + ": " + Table.number(rate) + " million rows/s");
        }
    }

    private void checkPasses(Entrant entrant, long passed) {
        if (expectedPasses != null && passed != expectedPasses) {
            throw new IllegalStateException(
                    entrant + " passed other rows of " + workload.name() + ": " + passed + ", not " + expectedPasses);
        }
        expectedPasses = passed;
    }
}
