package dev.highwater;

import dev.highwater.internal.core.Command;
import dev.highwater.internal.core.SnapshotRequest;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Times;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The in-band commands of an {@link OrderFilter}, a {@link Resequencer} or a {@link Publisher}. Each takes effect after
 * the rows before it and before the rows after it. A publisher's commands wait for room in the ring, and fail as its
 * {@code publish} does; each has a {@code try} form that does not wait. None allocates, apart from a snapshot and a
 * partition that joins.
 */
public abstract sealed class Commands permits OrderFilter, Resequencer, Publisher {
    final Rule rule;

    /** Null unless rows need a stamp. */
    final @Nullable LongSupplier clock;

    private final Entry command;

    Commands(Rule rule, @Nullable LongSupplier clock) {
        this.rule = rule;
        this.clock = clock;
        command = rule.plan().newEntry();
    }

    /**
     * Forgets one key, so that its next row passes. Only the row's key columns need be set; the row is emptied. The key's
     * held rows are released first, which under a sort takes time in proportion to all the rows held.
     */
    public final void forget(Row key) {
        send(Command.FORGET, key, true);
    }

    /** Releases and forgets every key, and keeps the watermark. Takes time in proportion to their number. */
    public final void forgetAll() {
        send(Command.FORGET_ALL, true);
    }

    /** Raises the watermark of a stream without partitions, under any policy. A lower value does nothing. */
    public final void announceWatermark(long watermark) {
        announce(watermark, true);
    }

    /** Raises a partition's watermark. The partition joins or wakes up, as it would for a row. */
    public final void announceWatermark(int partition, long watermark) {
        announce(partition, watermark, true);
    }

    /** Adds a partition, which holds the watermark back until it speaks. Does nothing for a member. */
    public final void declarePartition(int partition) {
        send(Command.DECLARE, partition, true);
    }

    /** Stops a partition from holding the watermark back, until it next speaks. Does nothing for a stranger. */
    public final void markIdle(int partition) {
        send(Command.MARK_IDLE, partition, true);
    }

    /** Drops a partition and its policy. A later row of it joins afresh. */
    public final void removePartition(int partition) {
        send(Command.REMOVE, partition, true);
    }

    /** Supplies a reading without a row, for a rule with its {@linkplain Rule.Builder#clockInRows clock in rows}. */
    public final void advanceClock(long reading) {
        advance(reading, true);
    }

    /**
     * A heartbeat, for a rule that waits for gaps: the sender has sent everything up to this row's sequence, so whatever
     * has not come is a hole. Fill the row as any other; it is emptied, and never reaches the listener. It renews its key
     * and is subject to the max jump, but moves no watermark.
     */
    public final void sentThrough(Row last) {
        send(Command.SENT_THROUGH, last, true);
    }

    /**
     * Says that you have everything of a key up to this row's sequence, as from a snapshot of a book. Held rows up to there
     * are dropped, and those that now follow pass. Fill the row as for {@link #sentThrough}. It never lowers a maximum,
     * and {@link Listener#onResumedAt} says whether it raised one.
     */
    public final void resumeAt(Row last) {
        send(Command.RESUME_AT, last, true);
    }

    /** Lets go of every held row as if it were due, and goes on. Under a sort the watermark rises to the last of them. */
    public final void releaseHeld() {
        send(Command.RELEASE_HELD, true);
    }

    /**
     * Releases every held row. Then forgets every key, the watermark and the highest clock reading, and goes back to the
     * rule's declared partitions.
     * This is the way back from a watermark that a bad clock has pushed years ahead.
     */
    public final void reset() {
        send(Command.RESET, true);
    }

    /**
     * Releases every held row, and moves the watermark to {@link Long#MAX_VALUE}, which closes every window and expires
     * every key that can expire.
     * Rows and commands after it, from any publisher, throw {@link IllegalStateException}. Closing does not imply it.
     */
    public final void endOfInput() {
        send(Command.END_OF_INPUT, true);
    }

    /**
     * Copies the state left by exactly the rows before this call, held rows included, after reporting the keys that
     * are due. A publisher waits for it. The filter pauses for the copy, but not for {@link Snapshot#writeTo}.
     *
     * @param position your place in the input, kept as opaque bytes
     * @throws StateException if the watermark policy cannot be saved or the heap is too small; the filter goes on
     */
    public final Snapshot snapshot(byte[] position) {
        return await(Command.SNAPSHOT, position);
    }

    /**
     * A last snapshot, which takes the held rows away: the filter that starts from it delivers them, and this one does not.
     * It ends the input as {@link #endOfInput} does, but moves no watermark.
     *
     * @throws StateException as a snapshot does; the input has ended all the same, and the rows are still held here
     */
    public final Snapshot suspend(byte[] position) {
        return await(Command.SUSPEND, position);
    }

    /** Throws if input is refused. Called before anything is overwritten that a call in progress may be using. */
    abstract void requireReady();

    /** Takes a command, or returns false if there is no room and the caller will not wait, for that or for a request. */
    abstract boolean submit(Entry command, @Nullable SnapshotRequest request, boolean wait);

    /** Reads the clock into the entry, if the rule needs that. */
    final Entry stamp(Entry entry) {
        if (clock != null) {
            entry.clock(clock.getAsLong());
        }
        return entry;
    }

    final boolean send(Command kind, boolean wait) {
        return submit(prepare(kind, 0), null, wait);
    }

    final boolean send(Command kind, int partition, boolean wait) {
        return submit(prepare(kind, requirePartition(partition)), null, wait);
    }

    /** The row is emptied, unless there was no room for the command. */
    final boolean send(Command kind, Row row, boolean wait) {
        if (kind.hasOrder()) {
            require(rule.waits, "the rule does not wait for gaps. Build it with waitForGaps().");
            copyPoint(row, prepare(kind, 0));
        } else {
            row.copyKeyTo(prepare(kind, 0), rule);
        }
        boolean keep = false;
        try {
            keep = !submit(command, null, wait);
            return !keep;
        } finally {
            if (!keep) {
                row.clear();
            }
        }
    }

    final boolean send(Command kind, SnapshotRequest request) {
        return submit(prepare(kind, 0), request, request.isAwaited);
    }

    final boolean announce(long watermark, boolean wait) {
        require(rule.usesEventTime(), "the rule does not use event time. Give it a watermark policy.");
        require(!rule.isPartitioned(), "the rule has partitions. Say whose watermark this is.");
        prepare(Command.ANNOUNCE, 0).eventTime(watermark);
        return submit(command, null, wait);
    }

    final boolean announce(int partition, long watermark, boolean wait) {
        prepare(Command.ANNOUNCE, requirePartition(partition)).eventTime(watermark);
        return submit(command, null, wait);
    }

    final boolean advance(long reading, boolean wait) {
        require(rule.hasClockInRows(), "the rule does not take its clock from rows. Build it with clockInRows().");
        prepare(Command.ADVANCE_CLOCK, 0).clock(reading);
        return submit(command, null, wait);
    }

    private Snapshot await(Command kind, byte[] position) {
        var request = new SnapshotRequest(position, /* isAwaited= */ true);
        send(kind, request);
        return new Snapshot(request.result());
    }

    private void copyPoint(Row row, Entry into) {
        Entry point = row.encode(rule);
        if (!rule.plan().decision().numbering().hasSequence(point.order.packed())) {
            throw row.refuse("the sequence is null. A heartbeat or a resumption needs a number.");
        }
        into.key.set(point.key.packed());
        into.order.set(point.order.packed());
        into.eventTime(point.eventTime());
        if (rule.hasClockInRows()) {
            into.clock(point.clock());
        }
    }

    private Entry prepare(Command kind, int partition) {
        requireReady();
        command.begin(kind.code);
        command.partition(partition);
        command.clock(Times.NONE);
        // The last command's values may have spilled, and must not travel with this one.
        command.words[command.key.offset] = 0;
        command.words[command.order.offset] = 0;
        return stamp(command);
    }

    private int requirePartition(int partition) {
        require(rule.isPartitioned(), "the rule has no partitions. Build it with partitions().");
        return Rule.requirePartition(partition);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalStateException(message);
        }
    }
}
