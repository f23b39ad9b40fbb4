package dev.highwater.flink;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.source.legacy.RichParallelSourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;

/** A source whose subtasks each take the steps that the test sends them: ticks, Flink watermarks, signals and actions. */
@SuppressWarnings("deprecation")
final class Feed extends RichParallelSourceFunction<Tick> {
    private static final long serialVersionUID = 1;

    enum Signal {
        IDLE,
        END
    }

    final int parallelism;

    private final Shared<List<BlockingQueue<Object>>> steps;

    Feed(int parallelism) {
        this.parallelism = parallelism;
        steps = new Shared<>(Stream.<BlockingQueue<Object>>generate(LinkedBlockingQueue::new)
                .limit(parallelism)
                .toList());
    }

    DataStreamSource<Tick> in(StreamExecutionEnvironment env) {
        return env.addSource(this, TypeInformation.of(Tick.class)).setParallelism(parallelism);
    }

    void send(int subtask, Object... more) {
        steps.get().get(subtask).addAll(List.of(more));
    }

    void end() {
        steps.get().forEach(queue -> queue.add(Signal.END));
    }

    @Override
    public void run(SourceContext<Tick> context) throws InterruptedException {
        BlockingQueue<Object> own =
                steps.get().get(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
        for (Object step = own.take(); step != Signal.END; step = own.take()) {
            synchronized (context.getCheckpointLock()) {
                if (step instanceof Tick tick) {
                    context.collectWithTimestamp(tick, tick.time());
                } else if (step instanceof Long watermark) {
                    context.emitWatermark(new Watermark(watermark));
                } else if (step instanceof Runnable action) {
                    action.run();
                } else {
                    context.markAsTemporarilyIdle();
                }
            }
        }
    }

    @Override
    public void cancel() {
        end();
    }
}
