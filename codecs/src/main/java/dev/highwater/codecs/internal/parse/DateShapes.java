package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.SchemaException;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.parse.TimeStyle.Kind;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises text that is meant as a date but is not plain ISO 8601, since ranking it as text would misread it. */
public final class DateShapes {
    private static final String MONTH = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
            + "|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";

    private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}([-/])\\d\\d?\\1\\d\\d?([T ]\\d\\d?:.*)?");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2\\d{4}((?:[T ,].*)?)");
    private static final Pattern OTHER = Pattern.compile(
            "\\d\\d?/\\d\\d?/\\d\\d( .*)?|\\d\\d?([-.])\\d\\d?\\2\\d\\d \\d\\d?:.*" + "|([a-z]{3,9},? )?(\\d\\d?[-/ ]?"
                    + MONTH + "[-/ ,]{0,2}\\d\\d|" + MONTH + "\\.? {1,2}\\d\\d?,? \\d\\d).*",
            Pattern.CASE_INSENSITIVE);

    private static final List<String> DIGIT_PATTERNS = List.of(
            "yyyyMMdd",
            "yyyyMMddHHmm",
            "yyMMddHHmmss",
            "yyyyMMddHHmmss",
            "yyyyMMddHHmmssSSS",
            "yyyyMMddHHmmssSSSSSS",
            "yyyyMMddHHmmssSSSSSSSSS",
            "yyyyMMddHHmmss.SSS",
            "yyyyMMddHHmmss.SSSSSS");

    private DateShapes() {}

    /** The pattern by which a number spells a date of these centuries, or null if it spells none. */
    public static @Nullable String patternOfDigits(Slice cell) {
        for (String pattern : DIGIT_PATTERNS) {
            if (pattern.length() == cell.length()
                    && (!pattern.startsWith("yyyy") || cell.toString().matches("(19|20).*"))
                    && new PatternParser(pattern, ZoneOffset.UTC).fits(cell)) {
                return pattern;
            }
        }
        return null;
    }

    /**
     * The style of a column that starts with this value, or null if it looks like no date.
     *
     * @param subject where the value is and what it is, for the message
     * @throws SchemaException if it is a date that cannot be read without a pattern
     */
    public static @Nullable TimeStyle styleOf(String value, @Nullable String pattern, String subject) {
        Matcher yearLast = YEAR_LAST.matcher(value);
        boolean isYearFirst = YEAR_FIRST.matcher(value).matches();
        if (!isYearFirst && !yearLast.matches() && !OTHER.matcher(value).matches()) {
            return null;
        }
        if (pattern != null) {
            return new TimeStyle(Kind.PATTERN, pattern);
        }
        if (isYearFirst) {
            return TimeStyle.ISO;
        }
        if (!yearLast.matches()) {
            throw new SchemaException(subject + "looks like a date, in a form that must be stated."
                    + " Pass Schema.Builder.timeFormat with its pattern, or state the type string if it is text.");
        }
        int first = Integer.parseInt(yearLast.group(1));
        if (first > 12 || Integer.parseInt(yearLast.group(3)) > 12) {
            return new TimeStyle(first > 12 ? Kind.DAY_FIRST : Kind.MONTH_FIRST, "");
        }
        String mark = yearLast.group(2);
        String rest = mark + "yyyy" + timePattern(yearLast.group(4));
        throw new SchemaException(subject + "could be day-first or month-first. Pass Schema.Builder.timeFormat "
                + Messages.quote("d" + mark + "M" + rest) + " or Schema.Builder.timeFormat "
                + Messages.quote("M" + mark + "d" + rest)
                + ".");
    }

    private static String timePattern(String time) {
        String pattern = time.replaceFirst("^T", "'T'")
                .replaceFirst("(Z|[-+]\\d\\d:\\d\\d)$", "XXX")
                .replaceFirst("[-+]\\d{4}$", "XX")
                .replaceFirst("(?i)\\d\\d?(:.*)[AP]M", "h$1a")
                .replaceFirst("\\d\\d?(:\\d\\d)", time.matches("(?i).*[AP]M.*") ? "$0" : "H$1");
        return pattern.replaceFirst(":\\d\\d", ":mm")
                .replaceFirst(":\\d\\d", ":ss")
                .replaceAll("\\d", "S");
    }
}
