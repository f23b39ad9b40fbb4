package dev.highwater;

import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import java.util.StringJoiner;
import java.util.function.LongSupplier;

/**
 * A live view of what a filter has done since it was made. Any thread may read it, also after the filter is closed,
 * without allocating or slowing the filter with a lock. Each figure is read on its own, so two of them agree only while
 * the filter is at rest, as after a flush.
 */
public final class Counters {
    private final Tally tally;
    private final LongSupplier backlog;
    private final LongSupplier undelivered;

    Counters(Tally tally, LongSupplier backlog, LongSupplier undelivered) {
        this.tally = tally;
        this.backlog = backlog;
        this.undelivered = undelivered;
    }

    /** Rows judged, whatever their verdict. */
    public long rows() {
        return tally.rows(null);
    }

    /** Rows with this verdict. */
    public long rows(Verdict verdict) {
        return tally.rows(verdict);
    }

    /** Rows that were behind the watermark and were judged like any other. */
    public long lateKept() {
        return tally.get(Tally.LATE_KEPT);
    }

    /** Rows that passed as a restarted counter. */
    public long restarts() {
        return tally.get(Outcome.RESTART);
    }

    /** The watermark, never throttled, or {@link WatermarkPolicy#NONE}. */
    public long watermark() {
        return tally.get(Tally.WATERMARK);
    }

    /** Keys in memory. Until the next flush this includes dead keys that have not been reclaimed. */
    public long keysHeld() {
        return tally.get(Tally.KEYS_HELD);
    }

    /** Keys reported as expired. */
    public long keysExpired() {
        return tally.get(Tally.KEYS_EXPIRED);
    }

    /** Live keys forgotten on command, by a reset too. */
    public long keysForgotten() {
        return tally.get(Tally.KEYS_FORGOTTEN);
    }

    /** Times that a key has fallen silent. */
    public long silences() {
        return tally.get(Tally.SILENCES);
    }

    /** Rows that are held back now, and so are not among those judged. */
    public long rowsHeld() {
        return tally.get(Tally.ROWS_HELD);
    }

    /** Holes whose last missing row has come. */
    public long holesFilled() {
        return tally.get(Tally.HOLES_FILLED);
    }

    /** Sequence numbers reported as lost, up to {@link Long#MAX_VALUE}, even if they came later to a stalled key. */
    public long numbersLost() {
        return tally.get(Tally.NUMBERS_LOST);
    }

    /** Watermarks announced by command. */
    public long announcements() {
        return tally.get(Tally.ANNOUNCEMENTS);
    }

    /** Full resets. */
    public long resets() {
        return tally.get(Tally.RESETS);
    }

    /** Partitions declared or joined, idle ones included. A stream without partitions is one, once it has a row. */
    public long partitions() {
        return tally.get(Tally.PARTITIONS);
    }

    /** Partitions that are idle now. */
    public long idlePartitions() {
        return tally.get(Tally.IDLE_PARTITIONS);
    }

    /** Direct memory held for the table, the wheels and held rows. */
    public long offHeapBytes() {
        return tally.get(Tally.OFF_HEAP_BYTES);
    }

    /** Rows and commands waiting in an engine's ring. */
    public long backlog() {
        return backlog.getAsLong();
    }

    /** Rows that were accepted and will never be judged, because the filter failed or their key was stalled. */
    public long undelivered() {
        return tally.get(Tally.UNDELIVERED) + undelivered.getAsLong();
    }

    /** The main figures, for a log. The wording may change. */
    @Override
    public String toString() {
        var text = new StringJoiner(", ");
        for (Verdict verdict : Verdict.values()) {
            text.add(verdict + "=" + rows(verdict));
        }
        long watermark = watermark();
        String holding = rowsHeld() == 0 && holesFilled() == 0 && numbersLost() == 0
                ? ""
                : ", rowsHeld=" + rowsHeld() + ", holesFilled=" + holesFilled() + ", numbersLost=" + numbersLost();
        return text + holding + ", keysHeld=" + keysHeld() + ", keysExpired=" + keysExpired() + ", backlog=" + backlog()
                + ", watermark=" + (watermark == Times.NONE ? "none" : watermark);
    }
}
