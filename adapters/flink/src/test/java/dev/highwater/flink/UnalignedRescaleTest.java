package dev.highwater.flink;

import static dev.highwater.flink.Subtask.keyIn;
import static dev.highwater.flink.Tick.bySymbol;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Cluster.class)
@Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UnalignedRescaleTest {
    private static final int ROWS = 3000;

    /** The last key group of the first of two subtasks. Of three, the second has it and the next. */
    private static final int SLOW_GROUP = 3;

    @TempDir
    Path directory;

    /** Holds up the subtask that passes the first row until the other has taken its part of a checkpoint. */
    private static final class Brake implements MapFunction<Tick, Tick>, CheckpointedFunction {
        private static final long serialVersionUID = 1;

        final Shared<CompletableFuture<Void>> released = new Shared<>(new CompletableFuture<>());
        final Shared<CompletableFuture<Void>> overtaken = new Shared<>(new CompletableFuture<>());

        @Override
        public Tick map(Tick tick) {
            if (tick.id() == 0) {
                released.get().join();
            } else if (tick.id() == ROWS) {
                overtaken.get().complete(null);
            }
            return tick;
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) {
            released.get().complete(null);
        }

        @Override
        public void initializeState(FunctionInitializationContext context) {}
    }

    @Test
    void rowsInFlightToASlowSubtaskAreStillOnTime() {
        var feed = new Feed(1);
        var brake = new Brake();
        String slow = keyIn(SLOW_GROUP);
        for (int id = 0; id < ROWS; id++) {
            feed.send(0, new Tick(id, slow, id, id), (long) id);
        }
        feed.send(0, new Tick(ROWS, keyIn(SLOW_GROUP + 1), 0, ROWS));
        var env = environment(2, Map.of());
        build(env, feed, brake);
        JobID job = Cluster.submit(env);
        brake.overtaken.get().join();
        Cluster.awaitRunning(job);
        String checkpoint = Cluster.get().triggerCheckpoint(job).join();
        Cluster.get().cancelJob(job).join();
        Cluster.get().requestJobResult(job).join();

        for (int parallelism : new int[] {1, 3}) {
            var rescaled = environment(parallelism, Map.of("execution.state-recovery.path", checkpoint));
            var empty = new Feed(1);
            empty.end();
            Outputs<Tick> outputs = build(rescaled, empty, brake);
            Cluster.run(rescaled);

            assertThat(outputs.dropped().size()).isZero();
            assertThat(outputs.passed()).as("rows that were in flight").isNotEmpty();
        }
    }

    private StreamExecutionEnvironment environment(int parallelism, Map<String, String> extra) {
        var settings = new HashMap<>(extra);
        settings.put("execution.checkpointing.interval", "1 d");
        settings.put("execution.checkpointing.min-pause", "1 d");
        settings.put("execution.checkpointing.unaligned.enabled", "true");
        settings.put("execution.checkpointing.checkpoints-after-tasks-finish", "false");
        settings.put("execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
        settings.put("execution.checkpointing.dir", directory.toUri().toString());
        return Cluster.environment(settings).setParallelism(parallelism).setMaxParallelism(Subtask.KEY_GROUPS);
    }

    private static Outputs<Tick> build(StreamExecutionEnvironment env, Feed feed, Brake brake) {
        Filtered<Tick> filtered = Highwater.filter(
                        feed.in(env), bySymbol().dropLateRows().build(), Tick::fill)
                .uid("filter");
        filtered.passed().map(brake).uid("brake");
        return Outputs.of(filtered);
    }
}
