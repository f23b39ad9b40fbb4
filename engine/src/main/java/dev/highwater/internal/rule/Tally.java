package dev.highwater.internal.rule;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The figures behind a filter's counters. The filter's thread writes them, and any thread may read. */
public final class Tally {
    // One array with a cache line of padding at each end. The writes are plain, because any ordered write would make
    // the compiler reload every field on the hot path. A fence after each sweep, one in every few dozen rows, keeps
    // them from being put off.

    private static final VarHandle VALUES = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int PADDING = 8;

    /** Add an {@link Outcome} for the rows that had it. */
    public static final int OUTCOMES = PADDING;

    public static final int LATE_KEPT = OUTCOMES + Outcome.COUNT;
    public static final int WATERMARK = LATE_KEPT + 1;
    public static final int KEYS_HELD = LATE_KEPT + 2;
    public static final int KEYS_EXPIRED = LATE_KEPT + 3;
    public static final int KEYS_FORGOTTEN = LATE_KEPT + 4;
    public static final int ANNOUNCEMENTS = LATE_KEPT + 5;
    public static final int RESETS = LATE_KEPT + 6;
    public static final int PARTITIONS = LATE_KEPT + 7;
    public static final int IDLE_PARTITIONS = LATE_KEPT + 8;
    public static final int OFF_HEAP_BYTES = LATE_KEPT + 9;

    private final long[] values = new long[OFF_HEAP_BYTES + 1 + PADDING];

    public Tally() {
        set(WATERMARK, Times.NONE);
    }

    /** Returns the new figure. */
    public long increment(int figure) {
        return ++values[figure];
    }

    public void set(int figure, long value) {
        values[figure] = value;
    }

    /** For the filter's own thread. */
    public long peek(int figure) {
        return values[figure];
    }

    public void publish() {
        VarHandle.releaseFence();
    }

    public long get(int figure) {
        return (long) VALUES.getAcquire(values, figure);
    }

    public long rows() {
        long sum = 0;
        for (int outcome = 0; outcome < Outcome.COUNT; outcome++) {
            sum += get(OUTCOMES + outcome);
        }
        return sum;
    }
}
