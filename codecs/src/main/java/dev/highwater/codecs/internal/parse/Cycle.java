package dev.highwater.codecs.internal.parse;

import static dev.highwater.codecs.internal.parse.TimeParser.SECONDS_PER_DAY;

import java.time.Instant;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The span after which times that leave out their date, or their year, start over. */
public enum Cycle {
    /** The first is 1 January 1970. */
    DAY(SECONDS_PER_DAY),

    /** The first is 2000. Any of them may be a leap year, so each has room for 29 February. */
    YEAR(366L * SECONDS_PER_DAY);

    static final Year FIRST_YEAR = Year.of(2000);

    private static final long FIRST_YEAR_START = FIRST_YEAR.atDay(1).toEpochDay() * SECONDS_PER_DAY;

    final long seconds;

    Cycle(long seconds) {
        this.seconds = seconds;
    }

    /** Whether times this far apart would be nearer if one were in another cycle. */
    public boolean isOverHalf(long secondsApart) {
        return Math.abs(secondsApart) > seconds / 2;
    }

    /** As in {@code 00:00:01+1d}, or with years that count from 1. */
    String format(Instant time) {
        if (this == DAY) {
            long days = Math.floorDiv(time.getEpochSecond(), seconds);
            return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofInstant(time, ZoneOffset.UTC))
                    + (days == 0 ? "" : String.format(Locale.ROOT, "%+dd", days));
        }
        long years = Math.floorDiv(time.getEpochSecond() - FIRST_YEAR_START, seconds);
        return String.format(Locale.ROOT, "%04d", years + 1)
                + time.minusSeconds(years * seconds).toString().substring("2000".length());
    }
}
