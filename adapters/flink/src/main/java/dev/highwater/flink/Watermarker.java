package dev.highwater.flink;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.metrics.groups.TaskIOMetricGroup;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.operators.util.PausableRelativeClock;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.clock.RelativeClock;

/** Replaces the watermarks of a subtask's inputs with the lowest that a strategy makes of them. One thread only. */
final class Watermarker<T> implements AutoCloseable {
    // Flink's own operator for this ignores the idleness of its input, and passes on the last watermark of one that
    // has finished. Once the other inputs are idle, that one is the lowest, and Flink never delivers another. Here a
    // finished input is merely idle, and the filter supplies the end of time when all its input has ended.
    private static final long NO_INPUT = Long.MAX_VALUE;

    private final List<InputWatermarks<T>> inputs = new ArrayList<>();
    private final Output<StreamRecord<T>> output;
    private final ProcessingTimeService time;
    private final TaskIOMetricGroup io;
    private final long interval;

    /** Stands still under back pressure, which is no sign of an idle input. */
    private final PausableRelativeClock activity;

    private long emitted = Long.MIN_VALUE;
    private boolean idle;

    Watermarker(
            WatermarkStrategy<T> strategy,
            int inputCount,
            StreamTask<?, ?> task,
            ProcessingTimeService time,
            MetricGroup metrics,
            Output<StreamRecord<T>> output) {
        this.output = output;
        this.time = time;
        interval = task.getExecutionConfig().getAutoWatermarkInterval();
        activity = new PausableRelativeClock(time.getClock());
        io = task.getEnvironment().getMetricGroup().getIOMetricGroup();
        io.registerBackPressureListener(activity);
        for (int i = 0; i < inputCount; i++) {
            inputs.add(new InputWatermarks<>(strategy.createWatermarkGenerator(new Context(metrics, activity))));
        }
        if (interval > 0) {
            schedulePoll();
        }
    }

    /** Every record leaves with a timestamp, if only {@link FlinkTime#NO_TIMESTAMP}, as from any Flink assigner. */
    void onRecord(int input, StreamRecord<T> record) {
        record.setTimestamp(record.getTimestamp());
        inputs.get(input).onRecord(record.getValue(), record.getTimestamp());
        setIdle(false);
        output.collect(record);
    }

    void onWatermark(int input, Watermark mark) {
        if (mark.getTimestamp() == Long.MAX_VALUE) {
            onStatus(input, WatermarkStatus.IDLE);
        }
    }

    /** An input's last records count before it goes idle. */
    void onStatus(int input, WatermarkStatus status) {
        if (status.isIdle()) {
            poll();
        }
        inputs.get(input).setIdleUpstream(status.isIdle());
        emit();
    }

    /** For an input that sends this subtask no records. It may be called before the output is ready. */
    void ignore(int input) {
        inputs.get(input).setIdleUpstream(true);
    }

    @Override
    public void close() {
        io.unregisterBackPressureListener(activity);
    }

    private void schedulePoll() {
        var unused = time.registerTimer(time.getCurrentProcessingTime() + interval, now -> {
            poll();
            schedulePoll();
        });
    }

    private void poll() {
        inputs.forEach(InputWatermarks::poll);
        emit();
    }

    /** A policy that follows the clock rises while its input is idle, and Flink hears only an active subtask. */
    private void emit() {
        long lowestActive = NO_INPUT;
        long lowestKnown = NO_INPUT;
        for (InputWatermarks<T> input : inputs) {
            if (!input.isIdle()) {
                lowestActive = Math.min(lowestActive, input.watermark());
            }
            if (input.watermark() != Long.MIN_VALUE) {
                lowestKnown = Math.min(lowestKnown, input.watermark());
            }
        }
        long lowest = lowestActive == NO_INPUT ? lowestKnown : lowestActive;
        if (lowest != NO_INPUT && lowest > emitted) {
            setIdle(false);
            emitted = lowest;
            output.emitWatermark(new Watermark(lowest));
        }
        setIdle(lowestActive == NO_INPUT);
    }

    private void setIdle(boolean now) {
        if (idle != now) {
            idle = now;
            output.emitWatermarkStatus(now ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
        }
    }

    private record Context(MetricGroup metrics, RelativeClock activity) implements WatermarkGeneratorSupplier.Context {
        @Override
        public MetricGroup getMetricGroup() {
            return metrics;
        }

        @Override
        public RelativeClock getInputActivityClock() {
            return activity;
        }
    }
}
