package dev.highwater;

import dev.highwater.internal.rule.Times;
import dev.highwater.internal.time.LullPolicy;
import dev.highwater.internal.time.RealTimePolicy;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The factories of the built-in watermark policies. Their names are part of a serialized rule. */
final class Policies {
    private Policies() {}

    /** Names the layout of a policy's saved state. State is handed only to a policy of the kind that saved it. */
    static String kindOf(WatermarkPolicy policy) {
        if (policy instanceof BoundedOutOfOrderness) {
            return "lag";
        }
        if (policy instanceof LullPolicy) {
            return "lull";
        }
        return policy instanceof RealTimePolicy || policy instanceof Unmoved
                ? "stateless"
                : "custom:" + policy.getClass().getName();
    }

    /** The lateness of every policy that the factory makes, or -1 unless it is sure to make such policies. */
    static long latenessOf(WatermarkPolicy.Factory factory, WatermarkPolicy sample) {
        return isBuiltIn(factory) && sample instanceof BoundedOutOfOrderness lagging ? lagging.lateness : -1;
    }

    static String describe(WatermarkPolicy.Factory factory) {
        return isBuiltIn(factory) ? factory.toString() : "custom watermark";
    }

    static boolean isBuiltIn(WatermarkPolicy.Factory factory) {
        return factory.getClass().getEnclosingClass() == Policies.class;
    }

    interface Clockless extends WatermarkPolicy.Factory {
        @Override
        default boolean usesClock() {
            return false;
        }
    }

    record LimitingLagCount(long lag) implements Clockless {
        LimitingLagCount {
            BoundedOutOfOrderness.requireLateness(lag);
        }

        @Override
        public WatermarkPolicy create(TimeUnit unit, LongSupplier clock) {
            return new BoundedOutOfOrderness(lag);
        }

        @Override
        public String toString() {
            return "lateness " + lag;
        }
    }

    record LimitingLag(Duration lag) implements Clockless {
        LimitingLag {
            Times.requireNotNegative("lateness", lag);
        }

        @Override
        public WatermarkPolicy create(TimeUnit unit, LongSupplier clock) {
            return new BoundedOutOfOrderness(Times.count("lateness", lag, unit));
        }

        @Override
        public String toString() {
            return "lateness " + Times.format(lag);
        }
    }

    record LagAndLull(Duration lag, Duration lull) implements WatermarkPolicy.Factory {
        LagAndLull {
            Times.requireNotNegative("lateness", lag);
            Times.requireNotNegative("lull", lull);
        }

        @Override
        public WatermarkPolicy create(TimeUnit unit, LongSupplier clock) {
            return new LullPolicy(Times.count("lateness", lag, unit), Times.count("lull", lull, unit), clock);
        }

        @Override
        public String toString() {
            return "lateness " + Times.format(lag) + ", lull " + Times.format(lull);
        }
    }

    record RealTimeLag(Duration lag) implements WatermarkPolicy.Factory {
        RealTimeLag {
            Times.requireNotNegative("lag", lag);
        }

        @Override
        public WatermarkPolicy create(TimeUnit unit, LongSupplier clock) {
            return new RealTimePolicy(Times.count("lag", lag, unit), clock);
        }

        @Override
        public String toString() {
            return "watermark " + Times.format(lag) + " behind the clock";
        }
    }

    record External() implements Clockless {
        @Override
        public WatermarkPolicy create(TimeUnit unit, LongSupplier clock) {
            return new Unmoved();
        }

        @Override
        public String toString() {
            return "external watermark";
        }
    }

    /** A policy that never has a watermark, and so has nothing to save. */
    private static final class Unmoved implements WatermarkPolicy {
        @Override
        public long reportEvent(long timestamp) {
            return NONE;
        }

        @Override
        public long getCurrentWatermark() {
            return NONE;
        }

        @Override
        public void save(ByteBuffer state) {}

        @Override
        public void restore(ByteBuffer state, boolean clockContinues) {}
    }
}
