package dev.highwater.internal.rule;

import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The units in which flags, messages and reports spell a duration, from the shortest. */
public enum DurationUnit {
    NANOS("ns", ChronoUnit.NANOS),
    MICROS("us", ChronoUnit.MICROS),
    MILLIS("ms", ChronoUnit.MILLIS),
    SECONDS("s", ChronoUnit.SECONDS),
    MINUTES("m", ChronoUnit.MINUTES),
    HOURS("h", ChronoUnit.HOURS),
    DAYS("d", ChronoUnit.DAYS),
    WEEKS("w", ChronoUnit.WEEKS);

    public final String suffix;
    public final long nanos;

    DurationUnit(String suffix, ChronoUnit unit) {
        this.suffix = suffix;
        nanos = unit.getDuration().toNanos();
    }

    public static Optional<DurationUnit> withSuffix(String suffix) {
        for (DurationUnit unit : values()) {
            if (unit.suffix.equals(suffix)) {
                return Optional.of(unit);
            }
        }
        return Optional.empty();
    }
}
