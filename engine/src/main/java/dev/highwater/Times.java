package dev.highwater;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Time arithmetic that is exact over the whole range of long. Spans are unsigned. */
final class Times {
    /** No time: the watermark before the first row, or a clock that has not been read. */
    static final long NONE = Long.MIN_VALUE;

    /** A span that no two times are further apart than. */
    static final long FOREVER = -1;

    private static final String[] SUFFIXES = {"w", "d", "h", "m", "s", "ms", "us", "ns"};
    private static final long[] NANOS = {
        604_800_000_000_000L,
        86_400_000_000_000L,
        3_600_000_000_000L,
        60_000_000_000L,
        1_000_000_000,
        1_000_000,
        1000,
        1
    };

    private Times() {}

    /** Whether {@code to} is more than the span after {@code from}. */
    static boolean exceeds(long from, long to, long span) {
        return to > from && isLonger(to - from, span);
    }

    /** An unsigned comparison, which Java 17 compiles to fewer branches than {@link Long#compareUnsigned}. */
    static boolean isLonger(long span, long other) {
        return span + Long.MIN_VALUE > other + Long.MIN_VALUE;
    }

    /** Stops at the beginning of time. */
    static long minus(long time, long span) {
        long result = time - span;
        return result <= time ? result : Long.MIN_VALUE;
    }

    /** Stops at the end of time. */
    static long plus(long time, long span) {
        long result = time + span;
        return result >= time ? result : Long.MAX_VALUE;
    }

    /** The duration as a count of the unit, which must hold it exactly. */
    static long count(String what, Duration duration, TimeUnit unit) {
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

    static Duration requirePositive(String what, Duration duration) {
        if (duration.isNegative() || duration.isZero()) {
            throw new IllegalArgumentException(what + " must be positive, not " + format(duration));
        }
        return duration;
    }

    static Duration requireNotNegative(String what, Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException(what + " must be zero or more, not " + format(duration));
        }
        return duration;
    }

    /** The duration in the largest unit that holds it exactly, such as 90s or 2h. */
    static String format(Duration duration) {
        BigInteger nanos = nanos(duration);
        for (int i = 0; nanos.signum() != 0; i++) {
            BigInteger[] parts = nanos.divideAndRemainder(BigInteger.valueOf(NANOS[i]));
            if (parts[1].signum() == 0) {
                return parts[0] + SUFFIXES[i];
            }
        }
        return "0s";
    }

    static String name(TimeUnit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }

    static LongSupplier wallClock(TimeUnit unit) {
        return () -> unit.convert(System.currentTimeMillis(), TimeUnit.MILLISECONDS);
    }

    private static BigInteger nanos(Duration duration) {
        return BigInteger.valueOf(duration.getSeconds())
                .multiply(BigInteger.valueOf(1_000_000_000))
                .add(BigInteger.valueOf(duration.getNano()));
    }
}
