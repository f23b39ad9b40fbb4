package dev.highwater.examples.peers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.highwater.examples.peers.Feed.Arrival;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.BoundedOutOfOrdernessWatermarks;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkOutputMultiplexer;
import org.apache.flink.api.common.eventtime.WatermarksWithIdleness;
import org.apache.flink.util.clock.RelativeClock;

/** Flink's own generators, one for each split and combined as a source does it, on a hand-set clock. */
final class Flink implements WatermarkOutput, RelativeClock {
    private record Split(WatermarkGenerator<Arrival> generator, WatermarkOutput output) {}

    private final WatermarkOutputMultiplexer multiplexer = new WatermarkOutputMultiplexer(this);
    private final List<Split> splits = new ArrayList<>();
    private long clock = Feed.START;
    private long watermark = Long.MIN_VALUE;

    Flink(int partitions, long lag, long idle) {
        for (int i = 0; i < partitions; i++) {
            WatermarkGenerator<Arrival> generator = new BoundedOutOfOrdernessWatermarks<>(Duration.ofMillis(lag));
            if (idle > 0) {
                generator = new WatermarksWithIdleness<>(generator, Duration.ofMillis(idle), this);
            }
            multiplexer.registerNewOutput("split " + i);
            splits.add(new Split(generator, multiplexer.getDeferredOutput("split " + i)));
        }
        emitPeriodically();
    }

    /** Fires the periodic emit around each row. Flink's idle timer starts at the second emit after a row. */
    void take(Arrival arrival) {
        clock = arrival.clock();
        emitPeriodically();
        if (arrival.isRow()) {
            Split split = splits.get(arrival.partition());
            split.generator().onEvent(arrival, arrival.eventTime(), split.output());
            emitPeriodically();
            emitPeriodically();
        }
    }

    long watermark() {
        return watermark;
    }

    private void emitPeriodically() {
        splits.forEach(split -> split.generator().onPeriodicEmit(split.output()));
        multiplexer.onPeriodicEmit();
    }

    @Override
    public void emitWatermark(Watermark emitted) {
        watermark = emitted.getTimestamp();
    }

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}

    @Override
    public long relativeTimeMillis() {
        return clock;
    }

    @Override
    public long relativeTimeNanos() {
        return MILLISECONDS.toNanos(clock);
    }
}
