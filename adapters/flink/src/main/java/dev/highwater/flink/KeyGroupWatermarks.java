package dev.highwater.flink;

import dev.highwater.WatermarkPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/** The watermark of each of a subtask's key groups, which Flink itself forgets on recovery. None ever falls. */
final class KeyGroupWatermarks {
    // A rescale can bring together key groups from a subtask that was ahead and one that was behind. A lower watermark
    // would revive the dead keys of the first, and a higher one would make the second's rows in flight late. So each
    // group keeps its own until the stream passes it. A subtask saves one entry for each run of groups that agree, and
    // on recovery is shown those of every subtask.
    static final long NO_TIMERS = 0;

    private static final String STATE_NAME = "highwater-progress-v1";
    private static final int FIRST_KEY_GROUP = 0;
    private static final int LAST_KEY_GROUP = 1;
    private static final int WATERMARK = 2;
    private static final int TIMER_STAMP = 3;

    private final ListState<long[]> entries;
    private final int firstGroup;
    private final int groupsInJob;
    private final long timerStamp;
    private final long[] restored;
    private final long highestRestored;

    private long current = WatermarkPolicy.NONE;
    private long currentToSave = WatermarkPolicy.NONE;
    private boolean lacksTimers;

    KeyGroupWatermarks(OperatorStateStore store, KeyGroupRange own, int groupsInJob, long timerStamp) throws Exception {
        this.timerStamp = timerStamp;
        this.groupsInJob = groupsInJob;
        firstGroup = own.getStartKeyGroup();
        restored = new long[own.getNumberOfKeyGroups()];
        Arrays.fill(restored, WatermarkPolicy.NONE);
        entries = store.getUnionListState(new ListStateDescriptor<>(STATE_NAME, LongPrimitiveArraySerializer.INSTANCE));
        for (long[] entry : entries.get()) {
            for (int group :
                    own.getIntersection(KeyGroupRange.of((int) entry[FIRST_KEY_GROUP], (int) entry[LAST_KEY_GROUP]))) {
                restored[group - firstGroup] = entry[WATERMARK];
                lacksTimers |= timerStamp != NO_TIMERS && entry[TIMER_STAMP] != timerStamp;
            }
        }
        highestRestored = Arrays.stream(restored).max().orElse(WatermarkPolicy.NONE);
    }

    long watermarkOf(Key key) {
        return current >= highestRestored ? current : Math.max(current, restoredFor(key));
    }

    /** Whether some restored keys were saved by a rule with other timers than this one needs. */
    boolean lacksTimers() {
        return lacksTimers;
    }

    /** The end of time is not saved: a drained job that is started again would find every row late and key dead. */
    void advance(long candidate) {
        current = Math.max(current, candidate);
        if (current != Long.MAX_VALUE) {
            currentToSave = current;
        }
    }

    void save() throws Exception {
        List<long[]> runs = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < restored.length; i++) {
            if (i + 1 == restored.length || toSave(i + 1) != toSave(i)) {
                runs.add(new long[] {firstGroup + start, firstGroup + i, toSave(i), timerStamp});
                start = i + 1;
            }
        }
        entries.update(runs);
    }

    private long restoredFor(Key key) {
        return restored[KeyGroupRangeAssignment.assignToKeyGroup(key, groupsInJob) - firstGroup];
    }

    private long toSave(int index) {
        return Math.max(currentToSave, restored[index]);
    }
}
