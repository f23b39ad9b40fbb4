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

    /** A policy writes here, so that nothing it does to the buffer can reach the state around its own. */
    private final ByteBuffer policyState = ByteBuffer.allocate(WatermarkPolicy.MAX_STATE_BYTES);

    Partitions(Plan plan, LongSupplier clock) {
        this.plan = plan;
        this.clock = clock;
        longestSilence = plan.longestIdle();
        byId = new Partition[plan.timing().partitionLimit()];
    }

    static final class Partition {
        final int id;
        final WatermarkPolicy policy;
        long watermark = Times.NONE;
        long silentSince;
        boolean timerStarted;
        boolean spoken;
        boolean idle;

        private Partition(int id, WatermarkPolicy policy) {
            this.id = id;
            this.policy = policy;
        }

        void raise(long candidate) {
            watermark = Math.max(watermark, candidate);
        }
    }

    /** The partition, which joins if it is not a member. */
    Partition declare(int id) {
        Partition partition = byId[id];
        if (partition == null) {
            partition = new Partition(id, plan.policy().create(plan.timing().unit(), clock));
            byId[id] = partition;
            members.add(partition);
        }
        return partition;
    }

    void remove(int id) {
        members.remove(byId[id]);
        byId[id] = null;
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
        if (partition != null) {
            partition.idle = true;
        }
    }

    void clear() {
        members.clear();
        Arrays.fill(byId, null);
    }

    /** Brings every partition up to the clock. */
    void tick(long now) {
        for (int i = 0; i < members.size(); i++) {
            Partition partition = members.get(i);
            if (!partition.timerStarted) {
                partition.silentSince = now;
                partition.timerStarted = true;
            }
            partition.idle |= Times.exceeds(partition.silentSince, now, longestSilence);
            if (partition.spoken) {
                partition.raise(partition.policy.getCurrentWatermark());
            }
        }
    }

    /** The lowest watermark of the active partitions, or the highest of all when none is active. */
    long watermark(Tally tally) {
        long lowestActive = Long.MAX_VALUE;
        long highest = Times.NONE;
        int idle = 0;
        for (int i = 0; i < members.size(); i++) {
            Partition partition = members.get(i);
            highest = Math.max(highest, partition.watermark);
            if (partition.idle) {
                idle++;
            } else {
                lowestActive = Math.min(lowestActive, partition.watermark);
            }
        }
        tally.set(Tally.PARTITIONS, members.size());
        tally.set(Tally.IDLE_PARTITIONS, idle);
        return idle == members.size() ? highest : lowestActive;
    }

    int count() {
        return members.size();
    }

    void save(ByteBuffer out) {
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
            partition.timerStarted = (flags & TIMER_STARTED) != 0 && clockContinues;
            partition.watermark = in.getLong();
            partition.silentSince = in.getLong();
            int length = in.getShort();
            if (samePolicy) {
                restore(partition.policy, in.slice(in.position(), length), clockContinues);
            }
            in.position(in.position() + length);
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
