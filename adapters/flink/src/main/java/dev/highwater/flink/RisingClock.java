package dev.highwater.flink;

import dev.highwater.WatermarkPolicy;
import java.util.function.LongSupplier;

/** Wall time as a running maximum, which stands still between readings. */
final class RisingClock {
    private final LongSupplier wall;
    private long latest = WatermarkPolicy.NONE;

    RisingClock(LongSupplier wall) {
        this.wall = wall;
    }

    long read() {
        latest = Math.max(latest, wall.getAsLong());
        return latest;
    }

    long latest() {
        return latest;
    }
}
