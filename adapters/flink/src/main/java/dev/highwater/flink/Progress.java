package dev.highwater.flink;

import dev.highwater.WatermarkPolicy;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.state.KeyGroupRange;

/** A subtask's watermark, which Flink itself forgets on recovery. It never falls. */
final class Progress {
    // Every subtask saves one entry, and on recovery is shown them all. It takes the highest watermark of those whose
    // keys it inherits: its own at the same parallelism, and after a rescale one that revives no dead key.
    private static final String STATE_NAME = "highwater-progress-v1";
    private static final int FIRST_KEY_GROUP = 0;
    private static final int LAST_KEY_GROUP = 1;
    private static final int WATERMARK = 2;
    private static final int HAS_TIMERS = 3;

    private final ListState<long[]> entries;
    private final KeyGroupRange keyGroups;

    private long watermark = WatermarkPolicy.NONE;
    private long watermarkToSave;
    private boolean lacksTimers;

    Progress(OperatorStateStore store, KeyGroupRange keyGroups) throws Exception {
        this.keyGroups = keyGroups;
        entries = store.getUnionListState(new ListStateDescriptor<>(STATE_NAME, LongPrimitiveArraySerializer.INSTANCE));
        for (long[] entry : entries.get()) {
            if (entry[FIRST_KEY_GROUP] <= keyGroups.getEndKeyGroup()
                    && entry[LAST_KEY_GROUP] >= keyGroups.getStartKeyGroup()) {
                watermark = Math.max(watermark, entry[WATERMARK]);
                lacksTimers |= entry[HAS_TIMERS] == 0;
            }
        }
        watermarkToSave = watermark;
    }

    long watermark() {
        return watermark;
    }

    /** Whether some restored keys were saved by a rule with no expiry. */
    boolean lacksTimers() {
        return lacksTimers;
    }

    /** The end of time is not saved: a drained job that is started again would find every row late and key dead. */
    void advance(long candidate) {
        watermark = Math.max(watermark, candidate);
        if (watermark != Long.MAX_VALUE) {
            watermarkToSave = watermark;
        }
    }

    void save(boolean hasTimers) throws Exception {
        long[] entry = {keyGroups.getStartKeyGroup(), keyGroups.getEndKeyGroup(), watermarkToSave, hasTimers ? 1 : 0};
        entries.update(List.of(entry));
    }
}
