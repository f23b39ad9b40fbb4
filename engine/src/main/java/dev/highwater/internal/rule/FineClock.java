package dev.highwater.internal.rule;

import java.time.Instant;
import java.time.InstantSource;
import java.util.function.LongSupplier;

/** The wall clock in nanoseconds since the epoch. For any thread; allocates only when the wall clock has shifted. */
final class FineClock {
    // The JDK gives the fine time only as a new Instant. So a reading is the monotonic timer plus an offset, and the
    // offset is measured again whenever a reading falls outside the wall clock's millisecond, which is free to ask for.
    // Threads may race to do so, since any of their offsets will serve.

    private static final long MILLISECOND = 1_000_000;

    /** How long a check holds, and how far outside the millisecond a reading may be. */
    private static final long SLACK = 10_000;

    private static final int SAMPLES = 8;

    private final InstantSource wall;
    private final LongSupplier timer;
    private volatile long offset;
    private volatile long checkedAt;

    FineClock(InstantSource wall, LongSupplier timer) {
        this.wall = wall;
        this.timer = timer;
        offset = measureOffset();
        checkedAt = timer.getAsLong();
    }

    long nanos() {
        long now = timer.getAsLong();
        return now - checkedAt < SLACK ? now + offset : check(now);
    }

    /** The wall clock is read between two readings of the timer, so that a pause is not taken for a shift. */
    private long check(long before) {
        long start = wall.millis() * MILLISECOND;
        long after = timer.getAsLong();
        if (after + offset < start - SLACK || before + offset > start + MILLISECOND + SLACK) {
            offset = measureOffset();
        }
        checkedAt = after;
        return after + offset;
    }

    /** Each sample is too high by the time that it took, so the lowest is the best. */
    private long measureOffset() {
        long best = 0;
        for (int i = 0; i < SAMPLES; i++) {
            long before = timer.getAsLong();
            Instant now = wall.instant();
            long sample = now.getEpochSecond() * 1000 * MILLISECOND + now.getNano() - before;
            best = i == 0 || sample - best < 0 ? sample : best;
        }
        return best;
    }
}
