package dev.highwater;

import dev.highwater.internal.rule.Times;
import java.nio.ByteBuffer;

/**
 * The watermark that trails the highest event time by a fixed lateness: after 10, 8, 15 and 12 with a lateness of 5, it
 * is 10. This is the policy behind {@link WatermarkPolicy#limitingLag}, and it is usable on its own. One thread only;
 * allocates nothing.
 */
public final class BoundedOutOfOrderness implements WatermarkPolicy {
    final long lateness;

    private long top = NONE;

    /** The lateness is zero or more, in the unit of the timestamps. */
    public BoundedOutOfOrderness(long lateness) {
        this.lateness = requireLateness(lateness);
    }

    static long requireLateness(long lateness) {
        if (lateness < 0) {
            throw new IllegalArgumentException("lateness must be zero or more, not " + lateness);
        }
        return lateness;
    }

    @Override
    public long reportEvent(long timestamp) {
        top = Math.max(top, timestamp);
        return getCurrentWatermark();
    }

    @Override
    public long getCurrentWatermark() {
        return Times.minus(top, lateness);
    }

    @Override
    public void save(ByteBuffer state) {
        state.putLong(top);
    }

    @Override
    public void restore(ByteBuffer state, boolean clockContinues) {
        top = state.getLong();
    }
}
