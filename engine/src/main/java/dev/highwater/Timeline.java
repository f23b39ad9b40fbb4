package dev.highwater;

import dev.highwater.Partitions.Partition;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A stream's clock and watermark. Neither ever falls, except by a reset. */
final class Timeline {
    private final Rule rule;
    private final Counters counters;
    private final Partitions partitions;
    private final boolean usesClock;

    private long watermark = Times.NONE;
    private long clock = Times.NONE;

    /** Whether the next clock reading has work to do even if it is no later than the last. */
    private boolean awaitsClock;

    /** The lateness, once nothing but event time can move the watermark: rows then skip the partitions. Else -1. */
    private long plainLateness = -1;

    Timeline(Rule rule, Counters counters) {
        this.rule = rule;
        this.counters = counters;
        usesClock = rule.usesClock();
        partitions = new Partitions(rule, this::clock);
        reset();
    }

    /** A buffer large enough for {@link #save}. */
    static ByteBuffer newBuffer(Rule rule) {
        return ByteBuffer.allocate(18 + (rule.isPartitioned() ? Rule.MAX_PARTITIONS : 1) * Partitions.MAX_SAVED_BYTES);
    }

    /** The watermark in what {@link #save} wrote. */
    static long savedWatermark(byte[] saved) {
        return ByteBuffer.wrap(saved).getLong();
    }

    long watermark() {
        return watermark;
    }

    long clock() {
        return clock;
    }

    /** Takes a row's or a command's clock reading. */
    void observeClock(long reading) {
        if (reading > clock || awaitsClock) {
            tick(reading);
        }
    }

    /** The same, but asks the policies even if the clock stands still. */
    void tick(long reading) {
        clock = Math.max(clock, reading);
        awaitsClock = false;
        partitions.tick(clock);
        recompute();
    }

    /** Takes a row's event time and returns the watermark that comes before that row. */
    long report(int partition, long eventTime) {
        if (isPlain()) {
            return reportPlain(eventTime);
        }
        reportToPartition(partitions.declare(partition), eventTime);
        return watermark;
    }

    boolean isPlain() {
        return plainLateness >= 0;
    }

    /** The same for a timeline that {@link #isPlain}. Reporting a time twice does no harm. */
    long reportPlain(long eventTime) {
        watermark = Math.max(watermark, Times.minus(eventTime, plainLateness));
        return watermark;
    }

    /** An announcement is a sign of life too: the partition is active, and its idle timer starts again. */
    void announce(int id, long announced) {
        catchUpPlainPolicy();
        plainLateness = -1;
        Partition partition = partitions.declare(id);
        partition.raise(announced);
        partition.idle = false;
        // With the clock in rows a command carries no reading, so the timer waits for the next one.
        partition.silentSince = clock;
        partition.timerStarted = usesClock && !rule.hasClockInRows();
        changed();
    }

    void declare(int id) {
        partitions.declare(id);
        changed();
    }

    void markIdle(int id) {
        partitions.markIdle(id);
        recompute();
    }

    void remove(int id) {
        partitions.remove(id);
        recompute();
    }

    void end() {
        watermark = Long.MAX_VALUE;
    }

    void reset() {
        watermark = Times.NONE;
        clock = Times.NONE;
        plainLateness = -1;
        partitions.clear();
        for (int id : rule.declaredPartitions) {
            partitions.declare(id);
        }
        changed();
    }

    /** Fills the buffer and flips it. */
    ByteBuffer save(ByteBuffer out) {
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

    void restore(byte[] bytes, SavedRule saved) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        boolean clockContinues = saved.clockInRows() && rule.hasClockInRows();
        watermark = in.getLong();
        long savedClock = in.getLong();
        clock = clockContinues ? savedClock : Times.NONE;
        if (saved.partitioned() == rule.isPartitioned()) {
            partitions.clear();
            partitions.restore(in, saved.policyKind().equals(Policies.kindOf(rule)), clockContinues);
            // A partition that both rules declare, and that is missing here, was removed on command.
            Arrays.stream(rule.declaredPartitions)
                    .filter(id -> !saved.declaredPartitions().contains(id))
                    .forEach(partitions::declare);
            // One that is no longer declared would otherwise hold the watermark back for ever.
            saved.declaredPartitions().stream()
                    .filter(id -> Arrays.stream(rule.declaredPartitions).noneMatch(declared -> declared == id))
                    .forEach(partitions::removeIfUnheard);
        }
        changed();
    }

    private void reportToPartition(Partition partition, long eventTime) {
        // The lowest watermark can rise only through a partition that was holding it, or that was not counted.
        boolean matters = partition.watermark <= watermark || partition.idle || !partition.spoken;
        partition.raise(partition.policy.reportEvent(eventTime));
        partition.silentSince = clock;
        partition.timerStarted = usesClock;
        partition.spoken = true;
        partition.idle = false;
        if (matters) {
            recompute();
        }
        if (!usesClock && !rule.isPartitioned() && partition.policy instanceof BoundedOutOfOrderness sole) {
            plainLateness = sole.getCurrentWatermark() == watermark && isExact(sole) ? sole.lateness : -1;
        }
    }

    /** Whether the watermark tells the highest event time, which it does not where it stopped at the start of time. */
    private boolean isExact(BoundedOutOfOrderness policy) {
        return watermark != Times.NONE || policy.lateness == 0;
    }

    /** Tells the policy the highest of the event times that went past it, which is the watermark plus the lateness. */
    private void catchUpPlainPolicy() {
        if (isPlain()) {
            Partition sole = partitions.declare(0);
            sole.raise(sole.policy.reportEvent(watermark + plainLateness));
        }
    }

    private void changed() {
        awaitsClock = true;
        recompute();
    }

    private void recompute() {
        watermark = Math.max(watermark, partitions.watermark(counters));
    }
}
