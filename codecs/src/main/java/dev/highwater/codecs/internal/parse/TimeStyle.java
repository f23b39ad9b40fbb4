package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.parse.TextTimeParser.DateOrder;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How a column writes its times.
 *
 * @param detail the pattern, or the name of the epoch unit; otherwise empty
 * @param cycle when the times start over, or null if they never do
 * @param rolls whether they are followed from one cycle into the next
 */
public record TimeStyle(Kind kind, String detail, @Nullable Cycle cycle, boolean rolls) {
    public static final TimeStyle ISO = new TimeStyle(Kind.ISO, "");
    public static final TimeStyle TIME_OF_DAY = new TimeStyle(Kind.TIME_OF_DAY, "");

    private static final String ROLLING = "ROLLOVER:";

    /** The names are stored with the state, so they stay as they are. */
    public enum Kind {
        ISO,
        DAY_FIRST,
        MONTH_FIRST,
        TIME_OF_DAY,
        PATTERN,
        STATED_EPOCH,
        INFERRED_EPOCH
    }

    public TimeStyle(Kind kind, String detail) {
        this(kind, detail, cycleOf(kind, detail), false);
    }

    private static @Nullable Cycle cycleOf(Kind kind, String detail) {
        return kind == Kind.PATTERN ? PatternParser.cycleOf(detail) : kind == Kind.TIME_OF_DAY ? Cycle.DAY : null;
    }

    /** The same with rollover, if it has a cycle. */
    public TimeStyle rolling() {
        return new TimeStyle(kind, detail, cycle, cycle != null);
    }

    static TimeStyle decode(String encoded) {
        if (encoded.startsWith(ROLLING)) {
            return decode(encoded.substring(ROLLING.length())).rolling();
        }
        int colon = encoded.indexOf(':');
        TimeStyle style =
                new TimeStyle(Kind.valueOf(encoded.substring(0, Math.max(colon, 0))), encoded.substring(colon + 1));
        TimeUnit unit = style.epochUnit();
        if (unit != null && !EpochParser.UNITS.contains(unit)) {
            throw new IllegalArgumentException("not a unit of epoch times: " + unit);
        }
        return style;
    }

    public String encode() {
        return (rolls ? ROLLING : "") + kind.name() + ':' + detail;
    }

    /** Shows no date or year that the input did not have, but for the day in 1970 of a pattern's time of day. */
    public String format(Instant time) {
        return cycle == null || (cycle == Cycle.DAY && kind == Kind.PATTERN) ? time.toString() : cycle.format(time);
    }

    public @Nullable TimeUnit epochUnit() {
        return kind == Kind.STATED_EPOCH || kind == Kind.INFERRED_EPOCH ? TimeUnit.valueOf(detail) : null;
    }

    public TimeParser newParser(NumberParser number, ZoneId zone) {
        return switch (kind) {
            case ISO -> new TextTimeParser(DateOrder.UNKNOWN, zone);
            case DAY_FIRST -> new TextTimeParser(DateOrder.DAY_FIRST, zone);
            case MONTH_FIRST -> new TextTimeParser(DateOrder.MONTH_FIRST, zone);
            case TIME_OF_DAY -> new TextTimeParser(DateOrder.NO_DATE, zone);
            case PATTERN -> new PatternParser(detail, zone);
            case STATED_EPOCH, INFERRED_EPOCH ->
                new EpochParser(number, TimeUnit.valueOf(detail), kind == Kind.INFERRED_EPOCH);
        };
    }

    /** What the user should be told was assumed, or null if nothing was. */
    public @Nullable String assumption() {
        return switch (kind) {
            case DAY_FIRST -> "read as day-first dates";
            case MONTH_FIRST -> "read as month-first dates";
            case INFERRED_EPOCH -> "read as epoch " + EpochParser.nameOf(TimeUnit.valueOf(detail));
            case ISO, TIME_OF_DAY, PATTERN, STATED_EPOCH -> null;
        };
    }
}
