package dev.highwater.internal.time;

import dev.highwater.WatermarkPolicy;
import dev.highwater.internal.rule.Times;
import java.nio.ByteBuffer;
import java.util.function.LongSupplier;

/** Trails the clock. It pays no attention to rows, and so has nothing to save. */
public final class RealTimePolicy implements WatermarkPolicy, ClockFollower {
    private final long lag;
    private final LongSupplier clock;

    public RealTimePolicy(long lag, LongSupplier clock) {
        this.lag = lag;
        this.clock = clock;
    }

    @Override
    public long reportEvent(long timestamp) {
        return getCurrentWatermark();
    }

    @Override
    public long getCurrentWatermark() {
        return Times.minus(clock.getAsLong(), lag);
    }

    @Override
    public long offset() {
        return lag < MAX_OFFSET ? -lag : UNKNOWN;
    }

    @Override
    public void save(ByteBuffer state) {}

    @Override
    public void restore(ByteBuffer state, boolean clockContinues) {}
}
