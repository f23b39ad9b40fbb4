package dev.highwater.tools.profile.measure;

import dev.highwater.internal.rule.DurationUnit;
import dev.highwater.tools.io.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Lengths of time in nanoseconds: how to take, round and write them. */
public final class Spans {
    public static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    public static final long MINUTE = TimeUnit.MINUTES.toNanos(1);
    public static final long DAY = TimeUnit.DAYS.toNanos(1);

    /** What {@link #roundUp} gives for more than a year. */
    public static final long TOO_LONG = Long.MAX_VALUE;

    /** A unit, and the counts of it that are round. */
    private record Unit(DurationUnit of, List<Integer> steps) {
        long nanos() {
            return of.nanos;
        }

        String symbol() {
            return of == DurationUnit.MINUTES ? "min" : of.suffix;
        }
    }

    private static final List<Integer> DECADES = List.of(1, 2, 5, 10, 20, 50, 100, 200, 500);
    private static final List<Unit> UNITS = List.of(
            new Unit(DurationUnit.NANOS, DECADES),
            new Unit(DurationUnit.MICROS, DECADES),
            new Unit(DurationUnit.MILLIS, DECADES),
            new Unit(DurationUnit.SECONDS, List.of(1, 2, 5, 10, 30)),
            new Unit(DurationUnit.MINUTES, List.of(1, 2, 5, 10, 30)),
            new Unit(DurationUnit.HOURS, List.of(1, 2, 6, 12)),
            new Unit(DurationUnit.DAYS, List.of(1, 2, 7, 14, 30, 90, 365)));

    /** The durations that a person would choose, in rising order. */
    public static final long[] ROUND = UNITS.stream()
            .flatMapToLong(unit -> unit.steps().stream().mapToLong(step -> step * unit.nanos()))
            .toArray();

    /** By a length's number of bits, the rung of the shortest such length. */
    private static final int[] FIRST_RUNGS = IntStream.range(0, Long.SIZE)
            .map(bits -> (int) Arrays.stream(ROUND)
                    .filter(round -> round < 1L << bits >>> 1)
                    .count())
            .toArray();

    private Spans() {}

    /** {@code to - from}, held between 0 and {@link Long#MAX_VALUE}. */
    static long between(long from, long to) {
        if (to <= from) {
            return 0;
        }
        return to - from < 0 ? Long.MAX_VALUE : to - from;
    }

    /** The index of the first round duration that is at least this long, or their number if none is. */
    static int rung(long nanos) {
        int rung = FIRST_RUNGS[Long.SIZE - Long.numberOfLeadingZeros(Math.max(nanos, 0))];
        while (rung < ROUND.length && ROUND[rung] < nanos) {
            rung++;
        }
        return rung;
    }

    public static long roundUp(long nanos) {
        int rung = rung(nanos);
        return rung < ROUND.length ? ROUND[rung] : TOO_LONG;
    }

    /** Exactly, as a flag's value: {@code 4544ms}, {@code 2h}. */
    public static String flag(long nanos) {
        Unit unit = largest(each -> nanos % each.nanos() == 0);
        return nanos == 0 ? "0" : nanos / unit.nanos() + unit.of().suffix;
    }

    /** For reading: {@code 4,544 ms}, {@code 2 h}. It is exact to four digits, and beyond them rounded up. */
    public static String words(long nanos) {
        if (nanos == 0 || nanos == Long.MAX_VALUE) {
            return nanos == 0 ? "0" : "over 292 years";
        }
        Unit exact = largest(each -> nanos % each.nanos() == 0);
        long count = nanos / exact.nanos();
        if (count < (exact.nanos() < SECOND ? 10_000 : 600) || exact.nanos() == DAY) {
            return Text.count(count) + " " + exact.symbol();
        }
        Unit unit = largest(each -> nanos / each.nanos() >= 2);
        long whole = nanos / unit.nanos();
        String number = whole >= 1_000
                ? Text.count(whole + 1)
                : BigDecimal.valueOf(nanos)
                        .divide(
                                BigDecimal.valueOf(unit.nanos()),
                                4 - Long.toString(whole).length(),
                                RoundingMode.UP)
                        .stripTrailingZeros()
                        .toPlainString();
        return number + " " + unit.symbol();
    }

    private static Unit largest(Predicate<Unit> fits) {
        return UNITS.stream().filter(fits).reduce(UNITS.get(0), (smaller, larger) -> larger);
    }
}
