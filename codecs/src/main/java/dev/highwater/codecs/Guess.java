package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.StateException;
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
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What is known of one column of an input: what was stated, what was remembered, and what its first value shows. */
final class Guess {
    /** What tools write for a missing value. Were one to decide, a column of numbers would be ranked as text. */
    private static final List<String> PLACEHOLDERS = List.of("na", "n/a", "#n/a", "nan", "null", "none", "\\n", "-");

    /** How many values that are no time at all a time column may start with, before each is simply unreadable. */
    private static final int MAX_STRAY_VALUES = 16;

    private static final String NAME_APART = " To use one column and then the next, name each by itself.";

    private final String name;
    private final int field;
    private final ValueOptions options;
    private final NumberParser number;

    private @Nullable String statedType;
    private @Nullable String inferredType;
    private @Nullable TimeStyle style;
    private @Nullable TimeStyle rememberedStyle;
    private @Nullable Ranking ranking;
    private @Nullable Ranking rememberedRanking;
    private long lastSecond = Rollover.NONE;
    private boolean isJoined;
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
        ranking = Ranking.ofType(type);
        isDate = column instanceof Column.OfDate;
        holdsTimes |= isDate || column instanceof Column.OfTimestamp;
        isFractionStated = column instanceof Column.OfDecimal || column instanceof Column.OfDouble;
    }

    /** Comes after any type has been stated. */
    void state(Ranking listed) {
        if (statedType != null) {
            throw new SchemaException(subject() + "a ranking stands in place of a type. Leave out"
                    + " Schema.Builder.type or Schema.Builder.rank.");
        }
        statedType = listed.type();
        ranking = listed;
    }

    /** Comes after any type or ranking has been stated. */
    void statePattern(String pattern) {
        style = new TimeStyle(Kind.PATTERN, pattern);
        if (statedType == null) {
            state(TypeNames.TIMESTAMP);
        }
    }

    /** Several columns make one time and nothing else: joined as text, 9 and 10 would rank wrongly. */
    void join() {
        isJoined = true;
        if (statedType == null) {
            state(TypeNames.TIMESTAMP);
        } else if (!isDate && !statedType.equalsIgnoreCase(TypeNames.TIMESTAMP)) {
            throw new SchemaException(subject() + "columns are joined only to make a time." + NAME_APART);
        }
    }

    /** Takes over the ranking of an earlier run, whose saved values mean nothing in any other. */
    void keepRanking() {
        if (statedType == null && rememberedRanking != null) {
            statedType = rememberedRanking.type();
            ranking = rememberedRanking;
        } else if (!Objects.equals(ranking, rememberedRanking)) {
            throw new StateException("the state was saved with " + describe(rememberedRanking) + " for column "
                    + Messages.quote(name) + ", and this run has " + describe(ranking)
                    + ". Keep the ranking as it was, or start afresh.");
        }
    }

    private static String describe(@Nullable Ranking ranking) {
        return ranking == null ? "another type" : ranking.toString();
    }

    void useAsOrder() {
        isOrdered = true;
    }

    void useAsTime() {
        holdsTimes = true;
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

    /** What the user should be told was assumed, or null if nothing was. */
    @Nullable
    String assumption() {
        return firstText == null
                ? style().assumption()
                : "ranked as text, since its first value is " + Messages.quote(firstText)
                        + ". Pass Schema.Builder.type to choose.";
    }

    Mapping asKey(String as) {
        return mapping(as, statedType != null ? statedType : TypeNames.STRING);
    }

    Mapping asOrder(String as) {
        return mapping(as, orderType());
    }

    Mapping asTime(String as) {
        return mapping(Column.timestamp(as), null);
    }

    private Mapping mapping(String as, String type) {
        return mapping(ranking != null ? Column.binary(as) : TypeNames.column(as, type), ranking);
    }

    private Mapping mapping(Column column, @Nullable Ranking ranked) {
        boolean isText = column instanceof Column.OfString || column instanceof Column.OfBinary;
        boolean mayBeRounded = !isFractionStated && !(isText && statedType != null);
        return new Mapping(column, name, style(), ranked, isFractionStated, mayBeRounded);
    }

    private String orderType() {
        if (statedType != null || inferredType != null) {
            return statedType != null ? statedType : String.valueOf(inferredType);
        }
        boolean isText = (holdsTimes || style != null) && style().epochUnit() == null;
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
        if (pattern != null && new PatternParser(pattern, ZoneOffset.UTC).fits(cell)) {
            style = new TimeStyle(Kind.PATTERN, pattern);
        } else if (!(isDate && cell.length() == 8) && !NumberParser.NOT_A_NUMBER.equals(number.parse(cell))) {
            if (mustBeTime) {
                style = epochStyle(reader, cell);
            } else {
                inferredType = TypeNames.DECIMAL;
            }
        } else {
            style = textStyle(reader, cell);
            if (style == null && isJoined && pattern == null) {
                throw new SchemaException(subject(reader, cell) + "is not a time in a known form."
                        + " If it is one, pass Schema.Builder.timeFormat." + NAME_APART);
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
        return Messages.place(reader.source(), reader.line()) + subject() + Messages.quote(cell.toString()) + " ";
    }

    private String subject() {
        return "column " + Messages.quote(name) + ": ";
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
