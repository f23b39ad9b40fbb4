package dev.highwater.codecs.internal.parse;

import static dev.highwater.codecs.internal.parse.TextCursor.NONE;

import dev.highwater.codecs.internal.bytes.EightBytes;
import dev.highwater.codecs.internal.bytes.Slice;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Parses ISO 8601, FIX, numeric day-first or month-first times and times of day from bytes, without allocating. */
public final class TextTimeParser extends TimeParser {
    // Neighbouring rows mostly share "2024-03-01T12:00", which is sixteen bytes: two words to compare
    // instead of a calendar to consult.

    /** What a date that ends with its year starts with. One that starts with its year is always read. */
    public enum DateOrder {
        UNKNOWN,
        DAY_FIRST,
        MONTH_FIRST,

        /** The values are times of day, and no date is read. */
        NO_DATE
    }

    static final String NOT_A_TIME = "is not a time in a known form. If it is right, pass Schema.Builder.timeFormat.";

    private static final String NOT_A_DATE = "is not a date.";
    private static final String NOT_A_TIME_OF_DAY = "is not a time of day.";

    private static final int PREFIX = 2 * Long.BYTES;
    private static final int DAYS_BEFORE_1970 = 719_528;
    private static final int[] DAYS_BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    private static final int[] NANOS_PER_LAST_DIGIT = {
        0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1
    };

    private final TextCursor text = new TextCursor();
    private final DateOrder dateOrder;
    private final ZoneSuffix suffix;

    private long epochDay;
    private int hour;
    private int minute;
    private boolean hasTime;
    private boolean hasColons;

    // The prefix from which the five fields above were read, if they were.
    private boolean hasPrefix;
    private long prefixHead;
    private long prefixTail;

    public TextTimeParser(DateOrder dateOrder, ZoneId zone) {
        this.dateOrder = dateOrder;
        this.suffix = new ZoneSuffix(zone, dateOrder != DateOrder.NO_DATE);
    }

    /** Whether a value has a form that is read, even if its zone leaves the instant open. */
    public static boolean fits(DateOrder dateOrder, Slice cell) {
        String problem = new TextTimeParser(dateOrder, ZoneOffset.UTC).parse(cell);
        return problem == null || problem.equals(ZoneNames.FOREIGN);
    }

    @Override
    public @Nullable String parse(Slice cell) {
        if (hasPrefix && cell.length() >= PREFIX && head(cell) == prefixHead && tail(cell) == prefixTail) {
            text.start(cell, PREFIX);
            return parseFromSeconds();
        }
        hasPrefix = false;
        text.start(cell, 0);
        String problem = dateOrder == DateOrder.NO_DATE ? parseBareHourAndMinute() : parseUpToMinute();
        if (problem != null) {
            return problem;
        }
        if (hasTime && cell.length() - text.remaining() == PREFIX) {
            hasPrefix = true;
            prefixHead = head(cell);
            prefixTail = tail(cell);
        }
        return parseFromSeconds();
    }

    private static long head(Slice cell) {
        return EightBytes.read(cell.bytes(), cell.offset());
    }

    private static long tail(Slice cell) {
        return EightBytes.read(cell.bytes(), cell.offset() + Long.BYTES);
    }

    private @Nullable String parseUpToMinute() {
        String problem = parseDate();
        return problem != null ? problem : parseHourAndMinute();
    }

    /** The hour may pass 23, as in a timetable whose day ends after midnight. */
    private @Nullable String parseBareHourAndMinute() {
        hasTime = true;
        hour = text.number(1, 2);
        hasColons = text.take(':');
        minute = text.number(2, 2);
        return hour == NONE || !hasColons || minute == NONE || minute > 59 ? NOT_A_TIME_OF_DAY : null;
    }

    private @Nullable String parseDate() {
        int before = text.remaining();
        int first = text.number(1, 8);
        int digits = before - text.remaining();
        if (digits == 8) {
            return setDate(first / 10_000, first / 100 % 100, first % 100);
        }
        int separator = text.peek();
        if ((separator != '-' && separator != '/' && separator != '.') || !text.take(separator)) {
            return NOT_A_TIME;
        }
        int second = text.number(1, 2);
        if (first == NONE || second == NONE || !text.take(separator)) {
            return NOT_A_TIME;
        }
        int third = digits == 4 ? text.number(1, 2) : text.number(4, 4);
        if (third == NONE || (digits != 4 && (digits > 2 || dateOrder == DateOrder.UNKNOWN))) {
            return NOT_A_TIME;
        }
        if (digits == 4) {
            return setDate(first, second, third);
        }
        return dateOrder == DateOrder.DAY_FIRST ? setDate(third, second, first) : setDate(third, first, second);
    }

    private @Nullable String setDate(int year, int month, int day) {
        if (month < 1 || month > 12 || day < 1) {
            return NOT_A_DATE;
        }
        int leapDay = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 1 : 0;
        int dayOfYear = DAYS_BEFORE_MONTH[month - 1] + (month > 2 ? leapDay : 0) + day;
        if (dayOfYear > DAYS_BEFORE_MONTH[month] + (month >= 2 ? leapDay : 0)) {
            return NOT_A_DATE;
        }
        int earlierLeapDays = (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
        epochDay = 365L * year + earlierLeapDays + dayOfYear - 1 - DAYS_BEFORE_1970;
        return null;
    }

    private @Nullable String parseHourAndMinute() {
        hour = 0;
        minute = 0;
        hasTime = text.remaining() > 0;
        if (!hasTime) {
            return null;
        }
        boolean isIso = text.takeWord("t");
        if (!isIso && !text.take('-')) {
            text.take(',');
            if (!text.takeSpaces()) {
                return NOT_A_TIME;
            }
        }
        hour = text.number(1, 2);
        hasColons = text.take(':');
        minute = text.number(2, 2);
        if (hour == NONE || minute == NONE || !(hasColons || isIso)) {
            return NOT_A_TIME;
        }
        return hour > 23 || minute > 59 ? NOT_A_TIME_OF_DAY : null;
    }

    private @Nullable String parseFromSeconds() {
        int second = 0;
        nano = 0;
        if (hasTime && (hasColons ? text.take(':') : Character.isDigit(text.peek()))) {
            second = text.number(2, 2);
            if (second == NONE || ((text.take('.') || text.take(',')) && !parseFraction())) {
                return NOT_A_TIME;
            }
            if (second > 60) {
                return NOT_A_TIME_OF_DAY;
            }
            if (second == 60) {
                // A leap second ranks after the second before it, and before the next minute.
                second = 59;
                nano = NANOS_PER_SECOND - 1;
            }
        }
        epochSecond = epochDay * SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
        return text.remaining() == 1 && text.peek() == 'Z' ? null : parseSuffix();
    }

    private boolean parseFraction() {
        int before = text.remaining();
        int digits = text.number(1, 9);
        nano = digits * NANOS_PER_LAST_DIGIT[before - text.remaining()];
        return digits != NONE;
    }

    private @Nullable String parseSuffix() {
        text.takeSpaces();
        boolean isAfternoon = text.takeWholeWord("pm");
        if (isAfternoon || text.takeWholeWord("am")) {
            if (hour < 1 || hour > 12) {
                return NOT_A_TIME_OF_DAY;
            }
            epochSecond += (hour % 12 + (isAfternoon ? 12 : 0) - hour) * 3600L;
            text.takeSpaces();
        }
        return suffix.place(text, this);
    }
}
