package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.bytes.Slice;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Parses whole and fractional counts of a unit since 1970. */
public final class EpochParser extends TimeParser {
    public static final List<TimeUnit> UNITS =
            List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);

    private static final String TOO_FAR = "is too far from 1970 to be a time in ";
    private static final String UNLIKELY = "is not between the years 1990 and 2100 in epoch ";
    private static final long START_OF_1990 = 631_152_000L;
    private static final long END_OF_2100 = 4_133_980_800L;

    private final NumberParser number;
    private final TimeUnit unit;
    private final boolean isInferred;
    private final long perSecond;
    private final long nanosEach;

    /** An inferred unit is trusted only between the years 1990 and 2100. */
    public EpochParser(NumberParser number, TimeUnit unit, boolean isInferred) {
        this.number = number;
        this.unit = unit;
        this.isInferred = isInferred;
        this.perSecond = unit.convert(1, TimeUnit.SECONDS);
        this.nanosEach = unit.toNanos(1);
    }

    /** The number of decimal places by which a count of this unit reaches nanoseconds. */
    public static int placesToNanos(TimeUnit unit) {
        return 9 - 3 * UNITS.indexOf(unit);
    }

    public static String nameOf(TimeUnit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean isTooLate(String problem) {
        return problem.startsWith(TOO_FAR)
                ? number.big().signum() > 0
                : problem.startsWith(UNLIKELY) && epochSecond >= END_OF_2100;
    }

    @Override
    public @Nullable String parse(Slice cell) {
        String problem = number.parse(cell);
        if (problem != null) {
            return problem;
        }
        if (number.rescale(0)) {
            epochSecond = Math.floorDiv(number.unscaled(), perSecond);
            nano = (int) ((number.unscaled() - epochSecond * perSecond) * nanosEach);
        } else if (number.rescale(placesToNanos(unit)) || number.round(placesToNanos(unit))) {
            epochSecond = Math.floorDiv(number.unscaled(), NANOS_PER_SECOND);
            nano = Math.floorMod(number.unscaled(), NANOS_PER_SECOND);
        } else {
            return TOO_FAR + nameOf(unit) + ".";
        }
        if (isInferred && (epochSecond < START_OF_1990 || epochSecond >= END_OF_2100)) {
            return UNLIKELY + nameOf(unit)
                    + ", the unit of the first value. If it is right, pass Schema.Builder.epochUnit.";
        }
        return null;
    }
}
