package dev.highwater.flink;

import dev.highwater.WatermarkPolicy;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;

/** Runs a policy over one split's timestamps. As in the engine, the split has no watermark before its first row. */
final class PolicyWatermarks<T> implements WatermarkGenerator<T> {
    private final WatermarkPolicy policy;
    private final RisingClock clock;
    private final boolean usesClock;

    private long watermark = WatermarkPolicy.NONE;
    private boolean spoken;

    PolicyWatermarks(WatermarkPolicy.Factory factory, RisingClock clock) {
        this.clock = clock;
        usesClock = factory.usesClock();
        policy = factory.create(TimeUnit.MILLISECONDS, clock::latest);
    }

    @Override
    public void onEvent(T event, long timestamp, WatermarkOutput output) {
        if (timestamp == FlinkTime.NO_TIMESTAMP) {
            return;
        }
        if (usesClock) {
            catchUp();
        }
        watermark = Math.max(watermark, policy.reportEvent(timestamp));
        spoken = true;
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        catchUp();
        if (watermark != WatermarkPolicy.NONE) {
            output.emitWatermark(new Watermark(FlinkTime.toFlink(watermark)));
        }
    }

    private void catchUp() {
        clock.read();
        if (spoken) {
            watermark = Math.max(watermark, policy.getCurrentWatermark());
        }
    }
}
