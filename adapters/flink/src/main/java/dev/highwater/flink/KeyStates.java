package dev.highwater.flink;

import dev.highwater.Judge;
import dev.highwater.Verdict;
import java.io.IOException;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.InternalTimerService;

/** Keeps the state of Flink's current key, and frees it once the key is dead. */
final class KeyStates {
    // No verdict waits for a timer, because the judge tests expiry itself. So a key has one timer, which a row that
    // renews it leaves alone: a timer that fires early is registered again.
    private final Judge judge;
    private final boolean expires;

    /** The heap backend hands out the state itself, first copied if a checkpoint needs it, so it can change in place. */
    private final boolean onHeap;

    private final ValueState<long[]> state;
    private final InternalTimerService<VoidNamespace> timers;

    KeyStates(
            Judge judge,
            boolean expires,
            boolean onHeap,
            ValueState<long[]> state,
            InternalTimerService<VoidNamespace> timers) {
        this.judge = judge;
        this.expires = expires;
        this.onHeap = onHeap;
        this.state = state;
        this.timers = timers;
    }

    /** Judges the judge's current row. */
    Verdict judge(long watermark, long clock) throws IOException {
        long[] stored = state.value();
        long[] updated = judge.judge(stored, watermark, clock);
        if (updated != null && !(onHeap && updated == stored)) {
            state.update(updated);
            if (stored == null && expires) {
                schedule(updated);
            }
        }
        return judge.verdict();
    }

    /** Frees the key if it is dead, and returns whether it did. */
    boolean onTimer(long watermark) throws IOException {
        long[] stored = state.value();
        if (stored == null) {
            return false;
        }
        if (judge.hasExpired(stored, watermark)) {
            state.clear();
            return true;
        }
        // A timer registered at the end of time would fire at once, and for ever.
        if (expires && watermark != Long.MAX_VALUE) {
            schedule(stored);
        }
        return false;
    }

    /** Registers a timer for the watermark at which this state is dead. */
    void schedule(long[] stored) {
        timers.registerEventTimeTimer(VoidNamespace.INSTANCE, FlinkTime.toFlink(judge.deadline(stored)));
    }
}
