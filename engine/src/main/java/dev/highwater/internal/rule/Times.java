package dev.highwater.internal.rule;

import java.math.BigInteger;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Time arithmetic that is exact over the whole range of long. Spans are unsigned. */
public final class Times {
    /** No time: the watermark before the first row, or a clock that has not been read. */
    public static final long NONE = Long.MIN_VALUE;

    /** A span that no two times are further apart than. */
    public static final long FOREVER = -1;

    private Times() {}

    /** Whether {@code to} is more than the span after {@code from}. */
    public static boolean exceeds(long from, long to, long span) {
        return to > from && isLonger(to - from, span);
    }

    /** Whether at least the span lies between two times, of which the second is no earlier. */
    public static boolean spans(long from, long to, long span) {
        return span != FOREVER && !isLonger(span, to - from);
    }

    /** An unsigned comparison, which Java 17 compiles to fewer branches than {@link Long#compareUnsigned}. */
    static boolean isLonger(long span, long other) {
        return span + Long.MIN_VALUE > other + Long.MIN_VALUE;
    }

    /** Stops at the beginning of time. */
    public static long minus(long time, long span) {
        long result = time - span;
        return result <= time ? result : Long.MIN_VALUE;
    }

    /** Stops at the end of time. */
    public static long plus(long time, long span) {
        long result = time + span;
        return result >= time ? result : Long.MAX_VALUE;
    }

    /** The duration as a count of the unit, which must hold it exactly. */
    public static long count(String what, Duration duration, TimeUnit unit) {
        BigInteger[] parts = nanos(duration).divideAndRemainder(BigInteger.valueOf(unit.toNanos(1)));
        if (parts[1].signum() != 0) {
            throw new IllegalArgumentException(what + " of " + format(duration) + " is finer than the time unit, "
                    + name(unit) + ". Round it, or use a finer unit.");
        }
        if (parts[0].bitLength() >= Long.SIZE) {
            throw new IllegalArgumentException(what + " of " + format(duration) + " is too long to count in "
                    + name(unit) + ". Shorten it, or use a coarser unit.");
        }
        return parts[0].longValue();
    }

    /** The longest silence that is still short of the limit, if there is one. */
    public static long longestSilence(String what, @Nullable Duration limit, TimeUnit unit) {
        return limit == null ? FOREVER : count(what, limit, unit) - 1;
    }

    public static Duration requirePositive(String what, Duration duration) {
        if (duration.isNegative() || duration.isZero()) {
            throw new IllegalArgumentException(what + " must be positive, not " + format(duration));
        }
        return duration;
    }

    public static Duration requireNotNegative(String what, Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException(what + " must be zero or more, not " + format(duration));
        }
        return duration;
    }

    /** The duration in the largest unit that holds it exactly, such as 90s or 2h. */
    public static String format(Duration duration) {
        BigInteger nanos = nanos(duration);
        String shortest = "0s";
        for (DurationUnit unit : DurationUnit.values()) {
            BigInteger[] parts = nanos.divideAndRemainder(BigInteger.valueOf(unit.nanos));
            if (parts[0].signum() != 0 && parts[1].signum() == 0) {
                shortest = parts[0] + unit.suffix;
            }
        }
        return shortest;
    }

    public static String name(TimeUnit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }

    /** The time since the epoch, to the millisecond. For any thread. */
    public static LongSupplier coarseClock(TimeUnit unit) {
        return () -> unit.convert(System.currentTimeMillis(), TimeUnit.MILLISECONDS);
    }

    /** The same, as finely as the unit counts it. */
    public static LongSupplier wallClock(TimeUnit unit) {
        if (unit.compareTo(TimeUnit.MILLISECONDS) >= 0) {
            return coarseClock(unit);
        }
        var fine = new FineClock(InstantSource.system(), System::nanoTime);
        return () -> unit.convert(fine.nanos(), TimeUnit.NANOSECONDS);
    }

    private static BigInteger nanos(Duration duration) {
        return BigInteger.valueOf(duration.getSeconds())
                .multiply(BigInteger.valueOf(1_000_000_000))
                .add(BigInteger.valueOf(duration.getNano()));
    }
}
