package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.parse.DateShapes;
import dev.highwater.codecs.internal.parse.Decisions;
import dev.highwater.codecs.internal.parse.Decisions.Topic;
import dev.highwater.codecs.internal.parse.EpochParser;
import dev.highwater.codecs.internal.parse.NumberParser;
import dev.highwater.codecs.internal.parse.NumberShapes;
import dev.highwater.codecs.internal.parse.PatternParser;
import dev.highwater.codecs.internal.parse.Ranking;
import dev.highwater.codecs.internal.parse.Rollover;
import dev.highwater.codecs.internal.parse.TextTimeParser;
import dev.highwater.codecs.internal.parse.TextTimeParser.DateOrder;
import dev.highwater.codecs.internal.parse.TimeStyle;
import dev.highwater.codecs.internal.parse.TimeStyle.Kind;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What is known of one column of an input: what was stated, what was remembered, and what its first value shows. */
final class Guess {
    /** How many values that are no time at all a time column may start with, before each is simply unreadable. */
    private static final int MAX_STRAY_VALUES = 16;

    private final String name;
    private final int field;
    private final Notation options;
    private final NumberParser number;
    private final StatedType stated;

    private @Nullable String inferredType;
    private @Nullable TimeStyle style;
    private @Nullable TimeStyle rememberedStyle;
    private @Nullable Ranking rememberedRanking;
    private long lastSecond = Rollover.NONE;
    private boolean isOrdered;
    private boolean isClock;
    private boolean hasFraction;
    private int strayValues;
    private @Nullable String firstText;

    Guess(String name, int field, Notation options, NumberParser number) {
        this.name = name;
        this.field = field;
        this.options = options;
        this.number = number;
        this.stated = new StatedType(name);
    }

    String name() {
        return name;
    }

    int field() {
        return field;
    }

    StatedType stated() {
        return stated;
    }

    /** Comes after any type or ranking has been stated. */
    void statePattern(String pattern) {
        style = new TimeStyle(Kind.PATTERN, pattern);
        stated.defaultToTimestamp();
    }

    void keepRanking() {
        stated.keep(rememberedRanking);
    }

    void useAsOrder() {
        isOrdered = true;
    }

    void useAsTime() {
        isClock = true;
    }

    void recall(Decisions decisions) {
        inferredType = decisions.get(Topic.TYPE, name);
        rememberedRanking = decisions.ranking(name);
        lastSecond = decisions.lastSecond(name);
        TimeStyle remembered = decisions.style(name);
        if (remembered != null) {
            TimeUnit unit = options.unit();
            rememberedStyle = remembered.epochUnit() != null && unit != null ? statedEpoch(unit) : remembered;
            style = options.pattern() == null ? rememberedStyle : null;
        }
    }

    void record(Decisions decisions) {
        if (isOrdered && isDecided()) {
            decisions.put(Topic.TYPE, name, orderType());
        }
        Ranking ranking = stated.ranking();
        if (ranking != null) {
            decisions.put(name, ranking);
        }
        if (style != null || rememberedStyle != null) {
            decisions.put(Topic.TIME, name, style().encode());
        }
        if (rememberedStyle != null && rememberedStyle.cycle() == style().cycle()) {
            decisions.putLastSecond(name, lastSecond);
        }
    }

    /** Whether no further value could change what is known. */
    boolean isSettled() {
        boolean needsType = isOrdered && stated.type() == null && inferredType == null;
        return style != null || !(needsType || holdsTimes() || TypeNames.TIMESTAMP.equals(inferredType));
    }

    boolean isDecided() {
        return isSettled() || rememberedStyle != null;
    }

    /** Whether all that has been seen are whole numbers in a stated unit, so that the rule can count in it. */
    boolean countsInStatedUnit() {
        return style().kind() == Kind.STATED_EPOCH && !stated.isFraction() && !hasFraction;
    }

    /** What the user should be told was assumed, or null if nothing was. */
    @Nullable
    String assumption() {
        return firstText == null
                ? style().assumption()
                : "ranked as text, since its first value is " + Messages.quote(firstText)
                        + ". Pass Schema.Builder.type to choose.";
    }

    Mapping asKey(String as) {
        return mapping(as, Objects.requireNonNullElse(stated.type(), TypeNames.STRING));
    }

    Mapping asOrder(String as) {
        return mapping(as, orderType());
    }

    Mapping asTime(String as) {
        return mapping(Column.timestamp(as), null);
    }

    private Mapping mapping(String as, String type) {
        Ranking ranking = stated.ranking();
        return mapping(ranking != null ? Column.binary(as) : TypeNames.column(as, type), ranking);
    }

    private Mapping mapping(Column column, @Nullable Ranking ranked) {
        boolean mayBeRounded = !stated.isFraction() && !stated.isText();
        return new Mapping(column, name, style(), ranked, stated.isFraction(), mayBeRounded);
    }

    private boolean holdsTimes() {
        return isClock || stated.isTime();
    }

    private String orderType() {
        String known = stated.type() != null ? stated.type() : inferredType;
        if (known != null) {
            return known;
        }
        boolean isText = (holdsTimes() || style != null) && style().epochUnit() == null;
        return isText ? TypeNames.TIMESTAMP : TypeNames.DECIMAL;
    }

    TimeStyle style() {
        boolean rolls = options.rollover() || (rememberedStyle != null && rememberedStyle.rolls());
        return rolls ? writtenStyle().rolling() : writtenStyle();
    }

    private TimeStyle writtenStyle() {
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
        if (!isSettled() && !NumberShapes.isPlaceholder(cell.toString())) {
            decide(reader, cell);
        }
        if (style != null && countsInStatedUnit() && number.parse(cell) == null) {
            hasFraction = number.scale() > 0 && !number.rescale(0);
        }
    }

    private void decide(RecordReader reader, Slice cell) {
        String pattern = options.pattern();
        boolean mustBeTime = holdsTimes() || inferredType != null;
        if (pattern != null && new PatternParser(pattern, ZoneOffset.UTC).fits(cell)) {
            style = new TimeStyle(Kind.PATTERN, pattern);
        } else if (!(stated.isDate() && cell.length() == 8) && !NumberParser.NOT_A_NUMBER.equals(number.parse(cell))) {
            if (mustBeTime) {
                style = epochStyle(reader, cell);
            } else {
                inferredType = TypeNames.DECIMAL;
            }
        } else {
            style = textStyle(reader, cell);
            if (style == null && reader.isJoined(field) && pattern == null) {
                throw new SchemaException(subject(reader, cell) + "is not a time in a known form."
                        + " If it is one, pass Schema.Builder.timeFormat." + StatedType.NAME_APART);
            } else if (style == null && !mustBeTime) {
                refuseGroupedNumber(reader, cell);
                inferredType = TypeNames.STRING;
                firstText = cell.toString();
            } else if (style == null && ++strayValues == MAX_STRAY_VALUES) {
                style = style();
            }
        }
    }

    private @Nullable TimeStyle textStyle(RecordReader reader, Slice cell) {
        if (TextTimeParser.fits(DateOrder.UNKNOWN, cell)) {
            return TimeStyle.ISO;
        }
        return TextTimeParser.fits(DateOrder.NO_DATE, cell)
                ? TimeStyle.TIME_OF_DAY
                : DateShapes.styleOf(cell.toString(), options.pattern(), subject(reader, cell));
    }

    private TimeStyle epochStyle(RecordReader reader, Slice cell) {
        TimeUnit given = options.unit();
        if (given != null) {
            return statedEpoch(given);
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
        String spelled = DateShapes.patternOfDigits(cell);
        if (spelled != null) {
            throw new SchemaException(subject(reader, cell) + "looks like a date in digits."
                    + " Pass Schema.Builder.timeFormat " + Messages.quote(spelled) + ".");
        }
        throw new SchemaException(subject(reader, cell) + "is not between the years 1990 and 2100 in any unit."
                + " Pass Schema.Builder.epochUnit s, ms, us or ns; or Schema.Builder.timeFormat,"
                + " if it is not a count since 1970.");
    }

    private void refuseGroupedNumber(RecordReader reader, Slice cell) {
        if (NumberShapes.hasThousandsSeparators(cell.toString())) {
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
}
