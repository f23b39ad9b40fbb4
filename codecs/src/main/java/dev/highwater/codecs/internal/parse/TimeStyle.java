package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.parse.TextTimeParser.DateOrder;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How a column writes its times.
 *
 * @param detail the pattern, or the name of the epoch unit; otherwise empty
 */
public record TimeStyle(Kind kind, String detail) {
    public static final TimeStyle ISO = new TimeStyle(Kind.ISO, "");

    /** The names are stored with the state, so they stay as they are. */
    public enum Kind {
        ISO,
        DAY_FIRST,
        MONTH_FIRST,
        PATTERN,
        STATED_EPOCH,
        INFERRED_EPOCH
    }

    public static TimeStyle decode(String encoded) {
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
        return kind.name() + ':' + detail;
    }

    public @Nullable TimeUnit epochUnit() {
        return kind == Kind.STATED_EPOCH || kind == Kind.INFERRED_EPOCH ? TimeUnit.valueOf(detail) : null;
    }

    public TimeParser newParser(NumberParser number, ZoneId zone) {
        return switch (kind) {
            case ISO -> new TextTimeParser(DateOrder.UNKNOWN, zone);
            case DAY_FIRST -> new TextTimeParser(DateOrder.DAY_FIRST, zone);
            case MONTH_FIRST -> new TextTimeParser(DateOrder.MONTH_FIRST, zone);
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
            case ISO, PATTERN, STATED_EPOCH -> null;
        };
    }
}
