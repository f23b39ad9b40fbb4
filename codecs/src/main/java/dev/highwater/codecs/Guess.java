package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.parse.DateShapes;
import dev.highwater.codecs.internal.parse.EpochParser;
import dev.highwater.codecs.internal.parse.NumberParser;
import dev.highwater.codecs.internal.parse.PatternParser;
import dev.highwater.codecs.internal.parse.TextTimeParser;
import dev.highwater.codecs.internal.parse.TextTimeParser.DateOrder;
import dev.highwater.codecs.internal.parse.TimeStyle;
import dev.highwater.codecs.internal.parse.TimeStyle.Kind;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What is known of one column of an input: what was stated, what was remembered, and what its first value shows. */
final class Guess {
    /** What tools write for a missing value. Were one to decide, a column of numbers would be ranked as text. */
    private static final List<String> PLACEHOLDERS = List.of("na", "n/a", "#n/a", "nan", "null", "none", "\\n", "-");

    /** How many values that are no time at all a time column may start with, before each is simply unreadable. */
    private static final int MAX_STRAY_VALUES = 16;

    private final String name;
    private final int field;
    private final ValueOptions options;
    private final NumberParser number;

    private @Nullable String statedType;
    private @Nullable String inferredType;
    private @Nullable TimeStyle style;
    private @Nullable TimeStyle rememberedStyle;
    private boolean isOrdered;
    private boolean holdsTimes;
    private boolean isDate;
    private boolean isFractionStated;
    private boolean hasFraction;
    private int strayValues;
    private @Nullable String firstText;

    Guess(String name, int field, ValueOptions options, NumberParser number) {
        this.name = name;
        this.field = field;
        this.options = options;
        this.number = number;
    }

    String name() {
        return name;
    }

    int field() {
        return field;
    }

    void state(String type) {
        Column column = TypeNames.column(name, type);
        statedType = type;
        isDate = column instanceof Column.OfDate;
        holdsTimes |= isDate || column instanceof Column.OfTimestamp;
        isFractionStated = column instanceof Column.OfDecimal || column instanceof Column.OfDouble;
    }

    void useAsOrder() {
        isOrdered = true;
    }

    void useAsTime() {
        holdsTimes = true;
    }

    void recall(Map<String, String> decisions) {
        inferredType = decisions.get("type:" + name);
        String encoded = decisions.get("time:" + name);
        if (encoded != null) {
            TimeStyle remembered = TimeStyle.decode(encoded);
            TimeUnit unit = options.unit();
            rememberedStyle = remembered.epochUnit() != null && unit != null ? statedEpoch(unit) : remembered;
            style = options.pattern() == null ? rememberedStyle : null;
        }
    }

    void record(Map<String, String> decisions) {
        if (isOrdered && isDecided()) {
            decisions.put("type:" + name, orderType());
        }
        if (style != null || rememberedStyle != null) {
            decisions.put("time:" + name, style().encode());
        }
    }

    /** Whether no further value could change what is known. */
    boolean isSettled() {
        boolean needsType = isOrdered && statedType == null && inferredType == null;
        return style != null || !(needsType || holdsTimes || TypeNames.TIMESTAMP.equals(inferredType));
    }

    boolean isDecided() {
        return isSettled() || rememberedStyle != null;
    }

    /** Whether all that has been seen are whole numbers in a stated unit, so that the rule can count in it. */
    boolean countsInStatedUnit() {
        return style().kind() == Kind.STATED_EPOCH && !isFractionStated && !hasFraction;
    }

    boolean isFractionStated() {
        return isFractionStated;
    }

    /** What the user should be told was assumed, or null if nothing was. */
    @Nullable
    String assumption() {
        return firstText == null
                ? style().assumption()
                : "ranked as text, since its first value is " + Messages.quote(firstText) + ". Pass --type to choose.";
    }

    String keyType() {
        return statedType != null ? statedType : TypeNames.STRING;
    }

    String orderType() {
        if (statedType != null || inferredType != null) {
            return statedType != null ? statedType : String.valueOf(inferredType);
        }
        boolean isText = (holdsTimes || style != null) && style().epochUnit() == null;
        return isText ? TypeNames.TIMESTAMP : TypeNames.DECIMAL;
    }

    TimeStyle style() {
        TimeStyle known = style != null ? style : rememberedStyle;
        if (known != null) {
            return known;
        }
        String pattern = options.pattern();
        TimeUnit unit = options.unit();
        return pattern != null
                ? new TimeStyle(Kind.PATTERN, pattern)
                : unit != null ? statedEpoch(unit) : TimeStyle.ISO;
    }

    /** Learns from the reader's current record. */
    void see(RecordReader reader) {
        Slice cell = reader.rawCell(field).toUtf8().trim();
        if (cell.isNull()) {
            return;
        }
        if (!isSettled() && !isPlaceholder(cell)) {
            decide(reader, cell);
        }
        if (style != null && countsInStatedUnit() && number.parse(cell) == null) {
            hasFraction = number.scale() > 0 && !number.rescale(0);
        }
    }

    private void decide(RecordReader reader, Slice cell) {
        String pattern = options.pattern();
        boolean mustBeTime = holdsTimes || inferredType != null;
        if (pattern != null && new PatternParser(pattern, ZoneOffset.UTC).parse(cell) == null) {
            style = new TimeStyle(Kind.PATTERN, pattern);
        } else if (!(isDate && cell.length() == 8) && !NumberParser.NOT_A_NUMBER.equals(number.parse(cell))) {
            if (mustBeTime) {
                style = epochStyle(reader, cell);
            } else {
                inferredType = TypeNames.DECIMAL;
            }
        } else {
            style = new TextTimeParser(DateOrder.UNKNOWN, ZoneOffset.UTC).parse(cell) == null
                    ? TimeStyle.ISO
                    : DateShapes.styleOf(cell.toString(), pattern, subject(reader, cell));
            if (style == null && !mustBeTime) {
                refuseGroupedNumber(reader, cell);
                inferredType = TypeNames.STRING;
                firstText = cell.toString();
            } else if (style == null && ++strayValues == MAX_STRAY_VALUES) {
                style = style();
            }
        }
    }

    private TimeStyle epochStyle(RecordReader reader, Slice cell) {
        TimeUnit stated = options.unit();
        if (stated != null) {
            return statedEpoch(stated);
        }
        // The years span less than a factor of a thousand, so at most one unit fits.
        for (TimeUnit unit : EpochParser.UNITS) {
            if (new EpochParser(number, unit, true).parse(cell) == null) {
                return new TimeStyle(Kind.INFERRED_EPOCH, unit.name());
            }
        }
        if (options.pattern() != null) {
            return style();
        }
        throw new SchemaException(subject(reader, cell) + "is not between the years 1990 and 2100 in any unit."
                + " Pass --time-unit s, ms, us or ns; or --time-format, if it is not a count since 1970.");
    }

    private void refuseGroupedNumber(RecordReader reader, Slice cell) {
        String value = cell.toString();
        // Two points with no comma could as well be a version or an address.
        if (value.matches("[-+]?[1-9]\\d{0,2}(([,' \u00A0\u202F]\\d{3}){1,9}([.,]\\d+)?|(\\.\\d{3}){1,9},\\d+)")) {
            throw new SchemaException(subject(reader, cell) + "looks like a number with thousands separators."
                    + " Remove them, or state the type string if it is text.");
        }
    }

    private String subject(RecordReader reader, Slice cell) {
        return Messages.place(reader.source(), reader.line()) + "column " + Messages.quote(name) + ": "
                + Messages.quote(cell.toString()) + " ";
    }

    private static TimeStyle statedEpoch(TimeUnit unit) {
        return new TimeStyle(Kind.STATED_EPOCH, unit.name());
    }

    private static boolean isPlaceholder(Slice cell) {
        for (String placeholder : PLACEHOLDERS) {
            if (cell.is(placeholder)) {
                return true;
            }
        }
        return false;
    }
}
