package dev.highwater.model;

import java.util.SplittableRandom;
import java.util.function.LongConsumer;

/**
 * Runs a property over fixed seeds, and names the one that fails. {@code -Dseed=N} runs that seed alone, and {@code
 * -Dseeds.percent=1000} runs ten times as many.
 */
public final class Seeds {
    private Seeds() {}

    public static void check(int count, LongConsumer property) {
        Long only = Long.getLong("seed");
        long runs = count * Long.getLong("seeds.percent", 100) / 100;
        long[] seeds = only != null
                ? new long[] {only}
                : new SplittableRandom(count).longs(Math.max(1, runs)).toArray();
        for (long seed : seeds) {
            run(seed, property);
        }
    }

    public static void run(long seed, LongConsumer property) {
        try {
            property.accept(seed);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("failed with -Dseed=" + seed + ": " + e, e);
        }
    }
}
