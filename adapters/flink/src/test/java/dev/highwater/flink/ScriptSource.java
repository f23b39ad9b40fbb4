package dev.highwater.flink;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;

/** Plays a script's rows and watermarks in order, from its checkpointed position. */
@SuppressWarnings("deprecation")
final class ScriptSource implements SourceFunction<Tick>, CheckpointedFunction {
    static final int NEVER = -1;

    private static final long serialVersionUID = 1;

    private final Shared<Plan> plan;
    private transient ListState<Integer> saved;
    private int position;
    private volatile boolean cancelled;

    /** Where the source waits for the test, and where it fails once. */
    static final class Plan {
        final CompletableFuture<Void> paused = new CompletableFuture<>();
        final CompletableFuture<Void> resumed = new CompletableFuture<>();
        final CompletableFuture<Void> failed = new CompletableFuture<>();
        final List<Object> steps;
        final int pauseAt;
        final int failAt;
        volatile int startedAt;

        Plan(List<Object> steps, int pauseAt, int failAt) {
            this.steps = steps;
            this.pauseAt = pauseAt;
            this.failAt = failAt;
        }
    }

    ScriptSource(Plan plan) {
        this.plan = new Shared<>(plan);
    }

    @Override
    public void run(SourceContext<Tick> context) {
        Plan script = plan.get();
        script.startedAt = position;
        while (position < script.steps.size()) {
            if (position == script.pauseAt) {
                script.paused.complete(null);
                script.resumed.join();
            }
            if (cancelled) {
                return;
            }
            if (position == script.failAt && script.failed.complete(null)) {
                throw new IllegalStateException("the planned failure");
            }
            synchronized (context.getCheckpointLock()) {
                Object step = script.steps.get(position++);
                if (step instanceof Tick tick) {
                    context.collectWithTimestamp(tick, tick.time());
                } else {
                    context.emitWatermark(new Watermark((Long) step));
                }
            }
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
        plan.get().resumed.complete(null);
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        saved = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("position", Types.INT));
        saved.get().forEach(restored -> position = restored);
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
        saved.update(List.of(position));
    }
}
