package dev.highwater.examples;

import dev.highwater.WatermarkPolicy;
import java.nio.ByteBuffer;

/** Believes a time only once two rows running have reached it, so that a lone wild one moves nothing. */
public final class ConfirmedTime implements WatermarkPolicy {
    private long previous = NONE;
    private long watermark = NONE;

    @Override
    public long reportEvent(long timestamp) {
        watermark = Math.max(watermark, Math.min(previous, timestamp));
        previous = timestamp;
        return watermark;
    }

    @Override
    public long getCurrentWatermark() {
        return watermark;
    }

    @Override
    public void save(ByteBuffer state) {
        state.putLong(previous).putLong(watermark);
    }

    @Override
    public void restore(ByteBuffer state, boolean clockContinues) {
        previous = state.getLong();
        watermark = state.getLong();
    }
}
