package dev.highwater;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.StringJoiner;
import java.util.function.LongSupplier;

/**
 * A live view of what a filter has done since it was made. Any thread may read it, also after the filter is closed,
 * without allocating or slowing the filter with a lock. Each figure is read on its own, so two of them agree only while
 * the filter is at rest, as after a flush.
 */
public final class Counters {
    // One array with a cache line of padding at each end, written by the filter's thread alone. The writes are plain,
    // because any ordered write would make the compiler reload every field on the hot path. A fence after each sweep,
    // one in every few dozen rows, keeps them from being put off.

    private static final VarHandle VALUES = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int PADDING = 8;
    private static final int OUTCOMES = PADDING;

    static final int LATE_KEPT = OUTCOMES + Outcome.COUNT;
    static final int WATERMARK = LATE_KEPT + 1;
    static final int KEYS_HELD = LATE_KEPT + 2;
    static final int KEYS_EXPIRED = LATE_KEPT + 3;
    static final int KEYS_FORGOTTEN = LATE_KEPT + 4;
    static final int ANNOUNCEMENTS = LATE_KEPT + 5;
    static final int RESETS = LATE_KEPT + 6;
    static final int PARTITIONS = LATE_KEPT + 7;
    static final int IDLE_PARTITIONS = LATE_KEPT + 8;
    static final int OFF_HEAP_BYTES = LATE_KEPT + 9;

    private final long[] values = new long[OFF_HEAP_BYTES + 1 + PADDING];
    private final LongSupplier backlog;
    private final LongSupplier undelivered;

    Counters(LongSupplier backlog, LongSupplier undelivered) {
        this.backlog = backlog;
        this.undelivered = undelivered;
        set(WATERMARK, Times.NONE);
    }

    /** Rows judged, whatever their verdict. */
    public long rows() {
        long sum = 0;
        for (int outcome = 0; outcome < Outcome.COUNT; outcome++) {
            sum += get(OUTCOMES + outcome);
        }
        return sum;
    }

    /** Rows with this verdict. */
    public long rows(Verdict verdict) {
        long sum = 0;
        for (int outcome = 0; outcome < Outcome.COUNT; outcome++) {
            sum += Outcome.verdict(outcome) == verdict ? get(OUTCOMES + outcome) : 0;
        }
        return sum;
    }

    /** Rows that were behind the watermark and were judged like any other. */
    public long lateKept() {
        return get(LATE_KEPT);
    }

    /** Rows that passed as a restarted counter. */
    public long restarts() {
        return get(OUTCOMES + Outcome.RESTART);
    }

    /** The watermark, never throttled, or {@link WatermarkPolicy#NONE}. */
    public long watermark() {
        return get(WATERMARK);
    }

    /** Keys in memory. Until the next flush this includes dead keys that have not been reclaimed. */
    public long keysHeld() {
        return get(KEYS_HELD);
    }

    /** Keys reported as expired. */
    public long keysExpired() {
        return get(KEYS_EXPIRED);
    }

    /** Live keys forgotten on command, by a reset too. */
    public long keysForgotten() {
        return get(KEYS_FORGOTTEN);
    }

    /** Watermarks announced by command. */
    public long announcements() {
        return get(ANNOUNCEMENTS);
    }

    /** Full resets. */
    public long resets() {
        return get(RESETS);
    }

    /** Partitions declared or joined, idle ones included. A stream without partitions is one, once it has a row. */
    public long partitions() {
        return get(PARTITIONS);
    }

    /** Partitions that are idle now. */
    public long idlePartitions() {
        return get(IDLE_PARTITIONS);
    }

    /** Direct memory held for the table and the wheel. */
    public long offHeapBytes() {
        return get(OFF_HEAP_BYTES);
    }

    /** Rows and commands waiting in an engine's ring. */
    public long backlog() {
        return backlog.getAsLong();
    }

    /** Rows that an engine accepted and will never deliver, because it stopped. */
    public long undelivered() {
        return undelivered.getAsLong();
    }

    /** The main figures, for a log. The wording may change. */
    @Override
    public String toString() {
        var text = new StringJoiner(", ");
        for (Verdict verdict : Verdict.values()) {
            text.add(verdict + "=" + rows(verdict));
        }
        long watermark = watermark();
        return text + ", keysHeld=" + keysHeld() + ", keysExpired=" + keysExpired() + ", backlog=" + backlog()
                + ", watermark=" + (watermark == Times.NONE ? "none" : watermark);
    }

    void countRow(int outcome, long eventTime, long watermark) {
        if (Outcome.isLate(outcome, eventTime, watermark) && outcome != Outcome.LATE) {
            increment(LATE_KEPT);
        }
        countRows(outcome, 1, watermark);
    }

    /** Leaves out the count of late rows kept. */
    void countRows(int outcome, int rows, long watermark) {
        values[WATERMARK] = watermark;
        values[OUTCOMES + outcome] += rows;
    }

    void increment(int counter) {
        values[counter]++;
    }

    void set(int counter, long value) {
        values[counter] = value;
    }

    void publish() {
        VarHandle.releaseFence();
    }

    private long get(int counter) {
        return (long) VALUES.getAcquire(values, counter);
    }
}
