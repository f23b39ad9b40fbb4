package dev.highwater.codecs.internal.parse;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;

import dev.highwater.codecs.SchemaException;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses times by a {@link DateTimeFormatter} pattern, strictly and in English. Allocates for each value. */
public final class PatternParser extends TimeParser {
    private static final String ADVICE = " Use the letters of Java's DateTimeFormatter, as in \"dd/MM/yyyy HH:mm:ss\".";
    private static final String PARTIAL = "it gives only part of a date or of a time of day";

    private final DateTimeFormatter formatter;
    private final @Nullable Cycle cycle;
    private final PatternZones zones;
    private final String mismatch;

    public PatternParser(String pattern, ZoneId zone) {
        this.cycle = cycleOf(pattern);
        this.formatter = formatter(pattern);
        this.zones = new PatternZones(pattern, zone, cycle);
        this.mismatch = "is not a time in the format " + Messages.quote(pattern) + ".";
    }

    /**
     * When this pattern's times start over, or null if they have a whole date.
     *
     * @throws SchemaException if the pattern cannot be used
     */
    public static @Nullable Cycle cycleOf(String pattern) {
        try {
            DateTimeFormatter formatter = formatter(pattern);
            ZonedDateTime sample = ZonedDateTime.of(2024, 11, 23, 14, 35, 46, 0, ZoneId.of("Europe/Paris"));
            TemporalAccessor parsed = formatter.parse(formatter.format(sample));
            if (dateOf(parsed, true) == null) {
                return Cycle.DAY;
            }
            return parsed.query(TemporalQueries.localDate()) == null ? Cycle.YEAR : null;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new SchemaException("the time format " + Messages.quote(pattern) + " cannot be used: "
                    + Messages.escape(String.valueOf(e.getMessage())) + "." + ADVICE);
        }
    }

    static DateTimeFormatter formatter(String pattern) {
        // Strict resolution refuses 31 February, but wants an era to go with "yyyy".
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ERA, 1)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /** Whether the value has the pattern's form, even if its zone leaves the instant open. */
    public boolean fits(Slice cell) {
        return !mismatch.equals(parse(cell));
    }

    @Override
    public @Nullable String parse(Slice cell) {
        String value = cell.toUtf8().toString();
        TemporalAccessor parsed;
        LocalDate date;
        try {
            parsed = formatter.parse(value);
            date = dateOf(parsed, cycle == Cycle.YEAR);
        } catch (DateTimeException e) {
            return mismatch;
        }
        if (date != null && Math.abs(date.getYear()) > 9999) {
            return mismatch;
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        long nanoOfDay = time == null ? 0 : time.toNanoOfDay();
        epochSecond = (date == null ? 0 : date.toEpochDay()) * SECONDS_PER_DAY + nanoOfDay / NANOS_PER_SECOND;
        nano = (int) (nanoOfDay % NANOS_PER_SECOND);
        return zones.place(this, parsed, value);
    }

    /**
     * Null for a bare time of day.
     *
     * @throws DateTimeException if a field would be dropped unseen, as "hh" is without "a"
     */
    private static @Nullable LocalDate dateOf(TemporalAccessor parsed, boolean mayLackYear) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        boolean hasTime = parsed.query(TemporalQueries.localTime()) != null;
        Set<ChronoField> unused = EnumSet.noneOf(ChronoField.class);
        for (ChronoField field : ChronoField.values()) {
            boolean isUnused = field.isDateBased() ? date == null : field.isTimeBased() && !hasTime;
            if (isUnused && field != ERA && parsed.isSupported(field)) {
                unused.add(field);
            }
        }
        if (unused.isEmpty() && (date != null || hasTime)) {
            return date;
        }
        // "YYYY" is the year of a week, and no part of a date without that week.
        if (mayLackYear && !parsed.isSupported(WeekFields.SUNDAY_START.weekBasedYear())) {
            unused.remove(DAY_OF_WEEK);
            if (unused.equals(Set.of(MONTH_OF_YEAR, DAY_OF_MONTH))) {
                return Cycle.FIRST_YEAR.atMonthDay(MonthDay.from(parsed));
            }
            if (unused.equals(Set.of(DAY_OF_YEAR))) {
                return Cycle.FIRST_YEAR.atDay(parsed.get(DAY_OF_YEAR));
            }
        }
        throw new DateTimeException(PARTIAL);
    }
}
