package dev.highwater.internal.rule;

import dev.highwater.Verdict;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The figures behind a filter's counters. The filter's thread writes them, and any thread may read. */
public final class Tally {
    // The writes are plain, because any ordered write would make the compiler reload every field on the hot path. A
    // fence after each sweep, one in every few dozen rows, keeps them from being put off. The three figures that nearly
    // every row can write are fields, which need no bounds check.

    // The rows with each outcome come first, at that outcome.
    public static final int KEYS_HELD = Outcome.COUNT;
    public static final int KEYS_EXPIRED = KEYS_HELD + 1;
    public static final int KEYS_FORGOTTEN = KEYS_HELD + 2;
    public static final int ANNOUNCEMENTS = KEYS_HELD + 3;
    public static final int RESETS = KEYS_HELD + 4;
    public static final int PARTITIONS = KEYS_HELD + 5;
    public static final int IDLE_PARTITIONS = KEYS_HELD + 6;
    public static final int OFF_HEAP_BYTES = KEYS_HELD + 7;
    public static final int SILENCES = KEYS_HELD + 8;
    public static final int ROWS_HELD = KEYS_HELD + 9;
    public static final int HOLES_FILLED = KEYS_HELD + 10;
    public static final int NUMBERS_LOST = KEYS_HELD + 11;
    public static final int UNDELIVERED = KEYS_HELD + 12;
    public static final int WATERMARK = KEYS_HELD + 13;
    public static final int LATE_KEPT = KEYS_HELD + 14;

    private final long[] figures = new long[WATERMARK];
    private long inOrder;
    private long lateKept;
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

    /** The same for one that may have been held until now. */
    public void countRow(int outcome, boolean wasHeld) {
        countRow(outcome);
        if (wasHeld) {
            decrement(ROWS_HELD);
        }
    }

    public void countLateKept() {
        lateKept++;
    }

    public void increment(int figure) {
        figures[figure]++;
    }

    public void decrement(int figure) {
        figures[figure]--;
    }

    /** The count is unsigned, and the sum stops at the highest long. */
    public void add(int figure, long count) {
        figures[figure] = Times.plus(figures[figure], count);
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
        return switch (figure) {
            case Outcome.IN_ORDER -> inOrder;
            case WATERMARK -> watermark;
            case LATE_KEPT -> lateKept;
            default -> figures[figure];
        };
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
