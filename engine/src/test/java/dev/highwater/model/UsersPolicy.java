package dev.highwater.model;

import dev.highwater.WatermarkPolicy;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** A built-in policy behind a class of the user's own, which the filter can take no short cut around. */
record UsersPolicy(Spec.Policy kind, WatermarkPolicy inner, Runnable beforeEvent) implements WatermarkPolicy {
    record Maker(Spec.Policy kind, Factory inner, Runnable beforeEvent) implements Factory {
        @Override
        public WatermarkPolicy create(TimeUnit unit, LongSupplier clock) {
            return new UsersPolicy(kind, inner.create(unit, clock), beforeEvent);
        }

        @Override
        public boolean usesClock() {
            return inner.usesClock();
        }
    }

    @Override
    public long reportEvent(long timestamp) {
        beforeEvent.run();
        return inner.reportEvent(timestamp);
    }

    @Override
    public long getCurrentWatermark() {
        return inner.getCurrentWatermark();
    }

    @Override
    public void save(ByteBuffer state) {
        inner.save(state.putInt(kind.name().hashCode()));
    }

    @Override
    public void restore(ByteBuffer state, boolean clockContinues) {
        if (state.getInt() == kind.name().hashCode()) {
            inner.restore(state, clockContinues);
        }
    }
}
