package dev.highwater.internal.time;

import dev.highwater.WatermarkPolicy;
import dev.highwater.internal.rule.Times;
import java.nio.ByteBuffer;
import java.util.function.LongSupplier;

/** Trails the highest event time, and follows the clock once the partition has been quiet for longer than the lull. */
public final class LullPolicy implements WatermarkPolicy, ClockFollower {
    private final long lag;
    private final long lull;
    private final LongSupplier clock;

    private long top = NONE;
    private long watermark = NONE;
    private long quietSince;
    private boolean hasEvent;
    private boolean timerStarted;

    public LullPolicy(long lag, long lull, LongSupplier clock) {
        this.lag = lag;
        this.lull = lull;
        this.clock = clock;
    }

    @Override
    public long reportEvent(long timestamp) {
        top = Math.max(top, timestamp);
        hasEvent = true;
        timerStarted = false;
        return getCurrentWatermark();
    }

    @Override
    public long getCurrentWatermark() {
        if (!hasEvent) {
            return NONE;
        }
        long now = clock.getAsLong();
        if (!timerStarted) {
            quietSince = now;
            timerStarted = true;
        }
        long excess = Times.exceeds(quietSince, now, lull) ? now - quietSince - lull : 0;
        long current =
                Long.compareUnsigned(excess, lag) < 0 ? Times.minus(top, lag - excess) : Times.plus(top, excess - lag);
        watermark = Math.max(watermark, current);
        return watermark;
    }

    @Override
    public long offset() {
        // The sum may wrap on the way, but is exact if it ends in range.
        boolean inRange =
                Math.abs((double) top - (double) quietSince - (double) lull - (double) lag) < (double) MAX_OFFSET;
        return timerStarted && inRange ? top - quietSince - lull - lag : UNKNOWN;
    }

    @Override
    public void save(ByteBuffer state) {
        if (hasEvent) {
            state.putLong(top).putLong(watermark).putLong(quietSince).put((byte) (timerStarted ? 1 : 0));
        }
    }

    @Override
    public void restore(ByteBuffer state, boolean clockContinues) {
        hasEvent = state.hasRemaining();
        if (hasEvent) {
            top = state.getLong();
            watermark = state.getLong();
            quietSince = state.getLong();
            timerStarted = state.get() != 0 && clockContinues;
        }
    }
}
