package dev.highwater.internal.rule;

import dev.highwater.Verdict;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The figures behind a filter's counters. The filter's thread writes them, and any thread may read. */
public final class Tally {
    // The writes are plain, because any ordered write would make the compiler reload every field on the hot path. A
    // fence after each sweep, one in every few dozen rows, keeps them from being put off. The two figures that nearly
    // every row writes are fields, which need no bounds check.

    // The rows with each outcome come first, at that outcome.
    public static final int LATE_KEPT = Outcome.COUNT;
    public static final int KEYS_HELD = LATE_KEPT + 1;
    public static final int KEYS_EXPIRED = LATE_KEPT + 2;
    public static final int KEYS_FORGOTTEN = LATE_KEPT + 3;
    public static final int ANNOUNCEMENTS = LATE_KEPT + 4;
    public static final int RESETS = LATE_KEPT + 5;
    public static final int PARTITIONS = LATE_KEPT + 6;
    public static final int IDLE_PARTITIONS = LATE_KEPT + 7;
    public static final int OFF_HEAP_BYTES = LATE_KEPT + 8;
    public static final int WATERMARK = LATE_KEPT + 9;

    private final long[] figures = new long[WATERMARK];
    private long inOrder;
    private long watermark = Times.NONE;

    /** The watermark that steps 5 to 8, the sweep and the listener have reached. For the filter's own thread. */
    public long watermark() {
        return watermark;
    }

    public void watermark(long reached) {
        watermark = reached;
    }

    public void countRow(int outcome) {
        if (outcome == Outcome.IN_ORDER) {
            inOrder++;
        } else {
            increment(outcome);
        }
    }

    public void increment(int figure) {
        figures[figure]++;
    }

    public void set(int figure, long value) {
        figures[figure] = value;
    }

    public void publish() {
        VarHandle.releaseFence();
    }

    /** For any thread. The fence keeps a loop that waits for a figure from reading it only once. */
    public long get(int figure) {
        VarHandle.acquireFence();
        return figure == WATERMARK ? watermark : figure == Outcome.IN_ORDER ? inOrder : figures[figure];
    }

    /** The rows with this verdict, or with any for null. */
    public long rows(@Nullable Verdict verdict) {
        long sum = 0;
        for (int outcome = 0; outcome < Outcome.COUNT; outcome++) {
            sum += verdict == null || Outcome.verdict(outcome) == verdict ? get(outcome) : 0;
        }
        return sum;
    }
}
