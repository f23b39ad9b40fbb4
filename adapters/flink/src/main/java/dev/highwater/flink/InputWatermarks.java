package dev.highwater.flink;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;

/** What a generator makes of the records of one input, and whether that input is to be waited for. */
final class InputWatermarks<T> implements WatermarkOutput {
    private final WatermarkGenerator<T> generator;

    private long watermark = Long.MIN_VALUE;
    private boolean idleUpstream;
    private boolean idleByGenerator;

    InputWatermarks(WatermarkGenerator<T> generator) {
        this.generator = generator;
    }

    /** In Flink's terms. */
    long watermark() {
        return watermark;
    }

    boolean isIdle() {
        return idleUpstream || idleByGenerator;
    }

    /** A record ends idleness by itself, because a source says that it is active only when its own watermark rises. */
    void onRecord(T record, long timestamp) {
        idleUpstream = false;
        idleByGenerator = false;
        generator.onEvent(record, timestamp, this);
    }

    void setIdleUpstream(boolean idle) {
        idleUpstream = idle;
    }

    void poll() {
        generator.onPeriodicEmit(this);
    }

    /** Stops one short of Flink's last watermark, which a filter reads as a sign that no other will come. */
    @Override
    public void emitWatermark(Watermark mark) {
        watermark = Math.max(watermark, Math.min(mark.getTimestamp(), Long.MAX_VALUE - 1));
    }

    @Override
    public void markIdle() {
        idleByGenerator = true;
    }

    @Override
    public void markActive() {
        idleByGenerator = false;
    }
}
