package dev.highwater.internal.time;

import dev.highwater.StateException;
import dev.highwater.WatermarkPolicy;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.rule.Timing;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;

/** A stream's clock and watermark. Neither ever falls, except by a reset. */
public final class Timeline {
    private final Timing timing;
    private final Tally tally;
    private final Partitions partitions;
    private final boolean usesClock;
    private final long lateness;

    private long watermark = Times.NONE;
    private long clock = Times.NONE;

    /** Whether the next clock reading has work to do even if it is no later than the last. */
    private boolean awaitsClock;

    /** Whether nothing but event time can move the watermark now. Rows then skip the partitions. */
    private boolean plain;

    public Timeline(Plan plan, Tally tally) {
        this.tally = tally;
        timing = plan.timing();
        usesClock = plan.usesClock();
        lateness = plan.lateness();
        partitions = new Partitions(plan, this::clock);
        reset();
    }

    /** A buffer large enough for {@link #save}. */
    public ByteBuffer newBuffer() {
        return bufferFor(timing.partitionLimit());
    }

    private static ByteBuffer bufferFor(int partitions) {
        return ByteBuffer.allocate(18 + partitions * Partitions.MAX_SAVED_BYTES);
    }

    /** The watermark in what {@link #save} wrote. */
    public static long savedWatermark(byte[] saved) {
        return ByteBuffer.wrap(saved).getLong();
    }

    public long watermark() {
        return watermark;
    }

    public long clock() {
        return clock;
    }

    /** Takes a row's or a command's clock reading. */
    public void observeClock(long reading) {
        if (reading > clock || awaitsClock) {
            tick(reading);
        }
    }

    /** The same, but asks the policies even if the clock stands still. */
    public void tick(long reading) {
        clock = Math.max(clock, reading);
        awaitsClock = false;
        partitions.tick(clock);
        recompute();
    }

    /** Takes a row's event time and returns the watermark that comes before that row. */
    public long report(Shape shape, Entry row, long eventTime) {
        if (shape.has(Shape.PLAIN) && isPlain()) {
            watermark = Math.max(watermark, shape.has(Shape.LAGS) ? Times.minus(eventTime, lateness) : eventTime);
        } else {
            reportToPartition(partitions.declare(row.partition()), eventTime);
        }
        return watermark;
    }

    /** Whether a row's event time now moves the watermark without asking its partition. */
    public boolean isPlain() {
        return plain;
    }

    /** An announcement is a sign of life too: the partition is active, and its idle timer starts again. */
    public void announce(int id, long announced) {
        catchUpPlainPolicy();
        plain = false;
        Partition partition = partitions.declare(id);
        partition.raise(announced);
        // With the clock in rows a command carries no reading, so the timer waits for the next one.
        partitions.wake(partition, usesClock && !timing.clockInRows());
        changed();
    }

    public void declare(int id) {
        partitions.declare(id);
        changed();
    }

    public void markIdle(int id) {
        partitions.markIdle(id);
        recompute();
    }

    public void remove(int id) {
        partitions.remove(id);
        recompute();
    }

    /** Moves the watermark ahead of the partitions', where it stays until they catch up. */
    public void raise(long raised) {
        if (raised > watermark) {
            catchUpPlainPolicy();
            plain = false;
            watermark = raised;
        }
    }

    public void end() {
        watermark = Long.MAX_VALUE;
    }

    public void reset() {
        watermark = Times.NONE;
        clock = Times.NONE;
        plain = false;
        partitions.clear();
        for (int id : timing.declaredPartitions()) {
            partitions.declare(id);
        }
        changed();
    }

    /** Saves to a new buffer, sized for the partitions that there are now. */
    public ByteBuffer save() {
        return save(bufferFor(partitions.count()));
    }

    /** Fills the buffer and flips it. */
    public ByteBuffer save(ByteBuffer out) {
        catchUpPlainPolicy();
        try {
            partitions.save(out.clear().putLong(watermark).putLong(clock));
            return out.flip();
        } catch (UnsupportedOperationException | BufferOverflowException e) {
            throw new StateException(
                    "the watermark policy cannot be saved. Implement its save and restore, in at most "
                            + WatermarkPolicy.MAX_STATE_BYTES + " bytes.",
                    e);
        }
    }

    public void restore(byte[] bytes, Timing saved) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        boolean clockContinues = timing.continuesClockOf(saved);
        watermark = in.getLong();
        long savedClock = in.getLong();
        clock = clockContinues ? savedClock : Times.NONE;
        if (saved.partitioned() == timing.partitioned()) {
            partitions.clear();
            partitions.restore(in, saved.policyKind().equals(timing.policyKind()), clockContinues);
            // A partition that both rules declare, and that is missing here, was removed on command.
            timing.declaredPartitions().stream()
                    .filter(id -> !saved.declaredPartitions().contains(id))
                    .forEach(partitions::declare);
            // One that is no longer declared would otherwise hold the watermark back for ever.
            saved.declaredPartitions().stream()
                    .filter(id -> !timing.declaredPartitions().contains(id))
                    .forEach(partitions::removeIfUnheard);
        }
        changed();
    }

    private void reportToPartition(Partition partition, long eventTime) {
        partitions.report(partition, eventTime);
        recompute();
        if (lateness >= 0 && partition.policy.getCurrentWatermark() == watermark && isExact()) {
            plain = true;
        }
    }

    /** Whether the watermark tells the highest event time, which it does not where it stopped at the start of time. */
    private boolean isExact() {
        return watermark != Times.NONE || lateness == 0;
    }

    /** Tells the policy the highest of the event times that went past it, which is the watermark plus the lateness. */
    private void catchUpPlainPolicy() {
        if (isPlain()) {
            partitions.catchUp(partitions.declare(0), watermark + lateness);
        }
    }

    private void changed() {
        awaitsClock = true;
        recompute();
    }

    private void recompute() {
        watermark = Math.max(watermark, partitions.watermark(tally));
    }
}
