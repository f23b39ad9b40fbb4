package dev.highwater;

import dev.highwater.model.Seeds;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/**
 * Drives every entrance against the model, through commands, snapshots, restores, rule changes and faults, until enough
 * rows have been checked. It is a series of runs, each fixed by a seed but for the timing of an engine's threads. A run
 * that fails names its own seed, and {@code -Dseed=N} repeats that run alone.
 */
final class Simulation {
    private final long seed;
    private final long rows;
    private final Predicate<Stretches> wanted;
    private final SplittableRandom seeds;

    private final Coverage coverage = new Coverage();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    private final long start = System.nanoTime();
    private long tenthsReported;

    /** Runs that are not wanted are skipped. */
    Simulation(long seed, long rows, Predicate<Stretches> wanted) {
        this.seed = seed;
        this.rows = rows;
        this.wanted = wanted;
        seeds = new SplittableRandom(seed);
    }

    /** Prints what it has checked, and throws the first failure. */
    Coverage run(int threads) {
        Long only = Long.getLong("seed");
        if (only != null) {
            Seeds.run(only, this::runOne);
        } else {
            Threads.runTogether(threads, unused -> work());
        }
        System.out.print(coverage);
        printProgress();
        if (failure.get() != null) {
            throw new AssertionError(failure.get().getMessage(), failure.get());
        }
        return coverage;
    }

    private void work() {
        try {
            while (failure.get() == null && coverage.rows() < rows) {
                long next = nextSeed();
                // So that a thread dump names a run that hangs.
                Thread.currentThread().setName("simulation -Dseed=" + next);
                Seeds.run(next, this::runOne);
            }
        } catch (Throwable e) {
            failure.compareAndSet(null, e);
        }
    }

    private synchronized long nextSeed() {
        long tenths = coverage.rows() * 10 / rows;
        if (tenths > tenthsReported) {
            tenthsReported = tenths;
            printProgress();
        }
        return seeds.nextLong();
    }

    private void runOne(long runSeed) {
        var stretches = new Stretches(runSeed);
        if (!wanted.test(stretches)) {
            return;
        }
        if (stretches.feed.random.nextInt(9) == 0) {
            new SimulatedJudge(stretches, coverage).run();
        } else {
            new SimulatedFilter(stretches, coverage).run();
        }
        coverage.add(Coverage.Event.RUNS);
    }

    private void printProgress() {
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(
                Locale.ROOT, "Simulation seed %d: %,d rows checked in %.1f s%n", seed, coverage.rows(), seconds);
    }
}
