package dev.highwater;

import dev.highwater.internal.core.Command;
import dev.highwater.internal.core.SnapshotRequest;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Times;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The in-band commands of an {@link OrderFilter} or a {@link Publisher}. Each takes effect after the rows before it and
 * before the rows after it. A publisher's commands wait for room in the ring, and fail as its {@code publish} does.
 * None allocates, apart from a snapshot and a partition that joins.
 */
public abstract sealed class Commands permits OrderFilter, Publisher {
    final Rule rule;

    /** Null unless rows need a stamp. */
    final @Nullable LongSupplier clock;

    private final Entry command;

    Commands(Rule rule, @Nullable LongSupplier clock) {
        this.rule = rule;
        this.clock = clock;
        command = rule.plan().newEntry();
    }

    /** Forgets one key, so that its next row passes. Only the row's key columns need be set; the row is emptied. */
    public final void forget(Row key) {
        key.moveKeyTo(prepare(Command.FORGET, 0), rule);
        submit(command, null);
    }

    /** Forgets every key, and keeps the watermark. Takes time in proportion to their number. */
    public final void forgetAll() {
        send(Command.FORGET_ALL);
    }

    /** Raises the watermark of a stream without partitions, under any policy. A lower value does nothing. */
    public final void announceWatermark(long watermark) {
        require(rule.usesEventTime(), "the rule does not use event time. Give it a watermark policy.");
        require(!rule.isPartitioned(), "the rule has partitions. Say whose watermark this is.");
        announce(0, watermark);
    }

    /** Raises a partition's watermark. The partition joins or wakes up, as it would for a row. */
    public final void announceWatermark(int partition, long watermark) {
        announce(requirePartition(partition), watermark);
    }

    /** Adds a partition, which holds the watermark back until it speaks. Does nothing for a member. */
    public final void declarePartition(int partition) {
        send(Command.DECLARE, requirePartition(partition));
    }

    /** Stops a partition from holding the watermark back, until it next speaks. Does nothing for a stranger. */
    public final void markIdle(int partition) {
        send(Command.MARK_IDLE, requirePartition(partition));
    }

    /** Drops a partition and its policy. A later row of it joins afresh. */
    public final void removePartition(int partition) {
        send(Command.REMOVE, requirePartition(partition));
    }

    /** Supplies a reading without a row, for a rule with its {@linkplain Rule.Builder#clockInRows clock in rows}. */
    public final void advanceClock(long reading) {
        require(rule.hasClockInRows(), "the rule does not take its clock from rows. Build it with clockInRows().");
        prepare(Command.ADVANCE_CLOCK, 0).clock(reading);
        submit(command, null);
    }

    /**
     * Forgets every key, the watermark and the highest clock reading, and goes back to the rule's declared partitions.
     * This is the way back from a watermark that a bad clock has pushed years ahead.
     */
    public final void reset() {
        send(Command.RESET);
    }

    /**
     * Moves the watermark to {@link Long#MAX_VALUE}, which closes every window and expires every key that can expire.
     * Rows and commands after it, from any publisher, throw {@link IllegalStateException}. Closing does not imply it.
     */
    public final void endOfInput() {
        send(Command.END_OF_INPUT);
    }

    /**
     * Copies the state left by exactly the rows before this call, after reporting the keys that are due. A publisher
     * waits for it. The filter pauses for the copy, but not for {@link Snapshot#writeTo}.
     *
     * @param position your place in the input, kept as opaque bytes
     * @throws StateException if the watermark policy cannot be saved or the heap is too small; the filter goes on
     */
    public final Snapshot snapshot(byte[] position) {
        var request = new SnapshotRequest(position);
        submit(prepare(Command.SNAPSHOT, 0), request);
        return new Snapshot(request.result());
    }

    /** Throws if input is refused. Called before anything is overwritten that a call in progress may be using. */
    abstract void requireReady();

    /** Takes a command, and for a snapshot returns only once the request is done. */
    abstract void submit(Entry command, @Nullable SnapshotRequest request);

    /** Reads the clock into the entry, if the rule needs that. */
    final Entry stamp(Entry entry) {
        if (clock != null) {
            entry.clock(clock.getAsLong());
        }
        return entry;
    }

    private void announce(int partition, long watermark) {
        prepare(Command.ANNOUNCE, partition).eventTime(watermark);
        submit(command, null);
    }

    private void send(Command kind) {
        send(kind, 0);
    }

    private void send(Command kind, int partition) {
        submit(prepare(kind, partition), null);
    }

    private Entry prepare(Command kind, int partition) {
        requireReady();
        command.begin(kind.code);
        command.partition(partition);
        command.clock(Times.NONE);
        // The last key to be forgotten may have spilled, and must not travel with this command.
        command.words[Entry.KEY] = 0;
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
