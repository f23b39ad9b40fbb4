package dev.highwater;

import dev.highwater.model.RandomFeed;
import dev.highwater.model.Step;
import java.util.List;
import java.util.Random;

/** The rule and the stream of one simulated run, a stretch at a time, all fixed by a seed. */
final class Stretches {
    // Runs come in three sizes. Short ones are dense with commands and restarts, long ones warm the compiled paths and
    // turn the timer wheel, and wide ones split the table.

    private static final int SHORT = 200;
    private static final int LONG = 4000;

    final RandomFeed feed;
    final boolean takesLongs;

    private final Random random;
    private final int longest;
    private int remaining;
    private long earliestClock;

    Stretches(long seed) {
        feed = new RandomFeed(seed);
        random = feed.random;
        boolean wide = random.nextInt(200) == 0;
        takesLongs = random.nextInt(5) < 3;
        if (takesLongs) {
            feed.ofLongs();
        }
        if (wide) {
            longest = random.nextInt(20_000, 80_000);
            feed.ofManyKeys(longest);
        } else {
            longest = random.nextInt(takesLongs ? 4 : 2) == 0 ? SHORT : LONG;
        }
        remaining = random.nextInt(4, wide ? 10 : takesLongs && longest == LONG ? 100 : 30);
        earliestClock = feed.clock();
    }

    boolean isShort() {
        return longest == SHORT;
    }

    boolean hasNext() {
        return remaining > 0;
    }

    /** Rows and commands. */
    List<Step> next() {
        return next(1 + Math.min(longest, LONG) / (random.nextBoolean() ? 4 : 40));
    }

    List<Step> nextRows() {
        List<Step> rows = next(Integer.MAX_VALUE);
        rows.replaceAll(step -> step.kind() == Step.Kind.ROW ? step : step.as(Step.Kind.ROW));
        return rows;
    }

    /** Takes time back to where it began, and returns the reset that goes with that. */
    Step rewind() {
        feed.rewind();
        earliestClock = feed.clock();
        return Step.command(Step.Kind.RESET, earliestClock);
    }

    /** The clock at the start of the last stretch, so that a reading of it does not overtake a replay. */
    long earliestClock() {
        return earliestClock;
    }

    /** A ring of a few rows costs a switch of threads for each, so only short runs get one. */
    int ringSize() {
        return 1 << (isShort() ? random.nextInt(8) : random.nextInt(8, 11));
    }

    private List<Step> next(int rowsPerCommand) {
        remaining--;
        earliestClock = feed.clock();
        return feed.stretch(1 + random.nextInt(longest), rowsPerCommand);
    }
}
