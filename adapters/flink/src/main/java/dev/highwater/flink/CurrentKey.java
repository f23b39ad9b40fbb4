package dev.highwater.flink;

import dev.highwater.Keeper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.jspecify.annotations.Nullable;

/** The state, the timers and the news of Flink's current key. */
final class CurrentKey implements Keeper.Slot {
    /** The heap backend hands out the state itself, first copied if a checkpoint needs it, so it can change in place. */
    private final boolean onHeap;

    private final ValueState<long[]> state;
    private final InternalTimerService<VoidNamespace> timers;
    private final NewsSender reporter;

    private long @Nullable [] handedOut;

    CurrentKey(
            boolean onHeap, ValueState<long[]> state, InternalTimerService<VoidNamespace> timers, NewsSender reporter) {
        this.onHeap = onHeap;
        this.state = state;
        this.timers = timers;
        this.reporter = reporter;
    }

    @Override
    public long @Nullable [] state() {
        try {
            handedOut = state.value();
            return handedOut;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void store(long[] updated) {
        if (onHeap && updated == handedOut) {
            return;
        }
        try {
            state.update(updated);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void remove() {
        state.clear();
    }

    @Override
    public void schedule(long deadline) {
        timers.registerEventTimeTimer(VoidNamespace.INSTANCE, FlinkTime.toFlink(deadline));
    }

    @Override
    public void onExpired(long[] last) {
        reporter.expiry(last);
    }

    @Override
    public void onSilent(long[] silent, long since) {
        reporter.silence(silent, Silence.Kind.SILENT, since);
    }

    @Override
    public void onSilenceEnded(long eventTime) {
        reporter.silence(Objects.requireNonNull(state()), Silence.Kind.RESUMED, eventTime);
    }

    @Override
    public void onLoss(long first, long last) {
        reporter.loss(Objects.requireNonNull(state()), first, last);
    }
}
