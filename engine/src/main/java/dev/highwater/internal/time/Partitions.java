package dev.highwater.internal.time;

import dev.highwater.StateException;
import dev.highwater.WatermarkPolicy;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The partitions of a stream, each with its policy and its idleness, and the watermark that they agree on. */
final class Partitions {
    /** The most that {@link #save} writes for one partition. */
    static final int MAX_SAVED_BYTES = 2 + 1 + 8 + 8 + 2 + WatermarkPolicy.MAX_STATE_BYTES;

    private static final int SPOKEN = 1;
    private static final int IDLE = 2;
    private static final int TIMER_STARTED = 4;

    private final Plan plan;
    private final LongSupplier clock;
    private final long longestSilence;
    private final @Nullable Partition[] byId;
    private final List<Partition> members = new ArrayList<>();
    private final Standings standings;
    private final LongSupplier policyClock;

    /** Those whose idle timers start at the next tick. */
    private final IdQueue unstarted;

    /** Those whose idle timers are running, the longest silent first. */
    private final IdQueue silences;

    /** A policy writes here, so that nothing it does to the buffer can reach the state around its own. */
    private final ByteBuffer policyState = ByteBuffer.allocate(WatermarkPolicy.MAX_STATE_BYTES);

    private int idleCount;

    /** Whether no tick has come since the policies were restored, perhaps under other durations or another clock. */
    private boolean justRestored;

    Partitions(Plan plan, LongSupplier clock) {
        this.plan = plan;
        this.clock = clock;
        longestSilence = plan.longestIdle();
        byId = new Partition[plan.timing().partitionLimit()];
        standings = new Standings(plan, members);
        policyClock = standings.lend(clock);
        unstarted = new IdQueue(byId.length);
        silences = new IdQueue(byId.length);
    }

    /** The partition, which joins if it is not a member. */
    Partition declare(int id) {
        Partition partition = byId[id];
        return partition == null ? join(id) : partition;
    }

    /** Takes a row, which is a sign of life. */
    void report(Partition partition, long eventTime) {
        standings.report(partition, eventTime);
        partition.spoken = true;
        wake(partition, plan.usesClock());
    }

    /** Takes an event time that is no sign of life. */
    void catchUp(Partition partition, long eventTime) {
        standings.report(partition, eventTime);
        standings.file(partition, clock.getAsLong());
    }

    /** Makes the partition active. Its idle timer starts again, now or else at the next tick. */
    void wake(Partition partition, boolean startsNow) {
        long now = clock.getAsLong();
        if (partition.idle) {
            partition.idle = false;
            idleCount--;
        }
        partition.silentSince = now;
        if (startsNow) {
            startTimer(partition);
        } else if (partition.timerStarted) {
            partition.timerStarted = false;
            silences.remove(partition.id);
            unstarted.moveToBack(partition.id);
        }
        standings.file(partition, now);
    }

    void remove(int id) {
        Partition partition = byId[id];
        if (partition != null) {
            byId[id] = null;
            members.remove(partition.place);
            idleCount -= partition.idle ? 1 : 0;
            unstarted.remove(id);
            silences.remove(id);
            standings.refileAll(clock.getAsLong());
        }
    }

    /** Removes a partition that has had no row and no announcement. */
    void removeIfUnheard(int id) {
        Partition partition = byId[id];
        if (partition != null && !partition.spoken && partition.watermark == Times.NONE) {
            remove(id);
        }
    }

    void markIdle(int id) {
        Partition partition = byId[id];
        if (partition != null && !partition.idle) {
            partition.idle = true;
            idleCount++;
            standings.file(partition, clock.getAsLong());
        }
    }

    void clear() {
        members.clear();
        Arrays.fill(byId, null);
        idleCount = 0;
        unstarted.clear();
        silences.clear();
        standings.refileAll(clock.getAsLong());
    }

    /** Brings the partitions up to the clock. */
    void tick(long now) {
        while (!unstarted.isEmpty()) {
            Partition partition = declare(unstarted.first());
            partition.silentSince = now;
            startTimer(partition);
        }
        while (!silences.isEmpty() && Times.exceeds(declare(silences.first()).silentSince, now, longestSilence)) {
            markIdle(silences.first());
            silences.remove(silences.first());
        }
        standings.tick(now);
        if (justRestored) {
            justRestored = false;
            standings.settleAll(now);
            standings.refileAll(now);
        }
    }

    /** The lowest watermark of the active partitions, or the highest of all when none is active. */
    long watermark(Tally tally) {
        tally.set(Tally.PARTITIONS, members.size());
        tally.set(Tally.IDLE_PARTITIONS, idleCount);
        long now = clock.getAsLong();
        return idleCount == members.size() ? standings.highestIdle(now) : standings.lowestActive(now);
    }

    int count() {
        return members.size();
    }

    void save(ByteBuffer out) {
        standings.settleAll(clock.getAsLong());
        out.putShort((short) members.size());
        for (int i = 0; i < members.size(); i++) {
            Partition partition = members.get(i);
            int flags = (partition.spoken ? SPOKEN : 0)
                    | (partition.idle ? IDLE : 0)
                    | (partition.timerStarted ? TIMER_STARTED : 0);
            out.putShort((short) partition.id).put((byte) flags);
            out.putLong(partition.watermark).putLong(partition.silentSince);
            partition.policy.save(policyState.clear().order(ByteOrder.BIG_ENDIAN));
            out.putShort((short) policyState.position()).put(policyState.array(), 0, policyState.position());
        }
    }

    /** Policies of another kind than the saved ones start afresh, from their partition's saved watermark. */
    void restore(ByteBuffer in, boolean samePolicy, boolean clockContinues) {
        for (int count = in.getShort(); count > 0; count--) {
            Partition partition = declare(in.getShort());
            int flags = in.get();
            partition.spoken = (flags & SPOKEN) != 0;
            partition.idle = (flags & IDLE) != 0;
            idleCount += partition.idle ? 1 : 0;
            partition.timerStarted = (flags & TIMER_STARTED) != 0 && clockContinues;
            partition.watermark = in.getLong();
            partition.silentSince = in.getLong();
            int length = in.getShort();
            if (samePolicy) {
                restore(partition.policy, in.slice(in.position(), length), clockContinues);
            }
            in.position(in.position() + length);
        }
        members.stream()
                .filter(partition -> partition.timerStarted)
                .sorted(Comparator.comparingLong(partition -> partition.silentSince))
                .forEachOrdered(this::startTimer);
        standings.refileAll(clock.getAsLong());
        justRestored = true;
    }

    private Partition join(int id) {
        var partition =
                new Partition(id, plan.policy().create(plan.timing().unit(), policyClock), plan.builtInPolicy());
        byId[id] = partition;
        members.add(partition);
        unstarted.moveToBack(id);
        standings.join(partition, clock.getAsLong());
        return partition;
    }

    /** No running timer may have started later than this one. */
    private void startTimer(Partition partition) {
        partition.timerStarted = true;
        unstarted.remove(partition.id);
        if (longestSilence != Times.FOREVER) {
            silences.moveToBack(partition.id);
        }
    }

    private static void restore(WatermarkPolicy policy, ByteBuffer state, boolean clockContinues) {
        try {
            policy.restore(state, clockContinues);
        } catch (RuntimeException e) {
            throw new StateException("the watermark policy cannot read the state that it saved: " + e, e);
        }
    }
}
