package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.SchemaException;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses times by a {@link DateTimeFormatter} pattern, strictly and in English. Allocates for each value. */
public final class PatternParser extends TimeParser {
    private static final String ADVICE = " Use the letters of Java's DateTimeFormatter, as in \"dd/MM/yyyy HH:mm:ss\".";

    private final DateTimeFormatter formatter;
    private final LocalTimes localTimes;
    private final String mismatch;

    public PatternParser(String pattern, ZoneId zone) {
        this.localTimes = new LocalTimes(zone);
        this.mismatch = "is not a time in the format " + Messages.quote(pattern) + ".";
        this.formatter = compile(pattern);
    }

    public static DateTimeFormatter compile(String pattern) {
        String subject = "the time format " + Messages.quote(pattern);
        try {
            // Strict resolution refuses 31 February, but wants an era to go with "yyyy".
            DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
            ZonedDateTime sample = ZonedDateTime.of(2024, 11, 23, 14, 35, 46, 0, ZoneId.of("Europe/Paris"));
            if (!isWhole(formatter.parse(formatter.format(sample)))) {
                throw new DateTimeException("it gives only part of a date or of a time of day");
            }
            return formatter;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new SchemaException(
                    subject + " cannot be used: " + Messages.escape(String.valueOf(e.getMessage())) + "." + ADVICE);
        }
    }

    @Override
    public @Nullable String parse(Slice cell) {
        TemporalAccessor parsed;
        try {
            parsed = formatter.parse(cell.toUtf8().toString());
        } catch (DateTimeException e) {
            return mismatch;
        }
        if (!isWhole(parsed)) {
            return mismatch;
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (date != null && Math.abs(date.getYear()) > 9999) {
            return mismatch;
        }
        long nanoOfDay = time == null ? 0 : time.toNanoOfDay();
        epochSecond = (date == null ? 0 : date.toEpochDay()) * SECONDS_PER_DAY + nanoOfDay / NANOS_PER_SECOND;
        nano = (int) (nanoOfDay % NANOS_PER_SECOND);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        ZoneId zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
        return (zone == null ? localTimes : new LocalTimes(zone)).place(this);
    }

    /** Whether every field went into a date or a time. "hh" without "a", for one, would be dropped unseen. */
    private static boolean isWhole(TemporalAccessor parsed) {
        boolean hasDate = parsed.query(TemporalQueries.localDate()) != null;
        boolean hasTime = parsed.query(TemporalQueries.localTime()) != null;
        for (ChronoField field : ChronoField.values()) {
            boolean isUnused = field.isDateBased() ? !hasDate : field.isTimeBased() && !hasTime;
            if (isUnused && field != ChronoField.ERA && parsed.isSupported(field)) {
                return false;
            }
        }
        return hasDate || hasTime;
    }
}
