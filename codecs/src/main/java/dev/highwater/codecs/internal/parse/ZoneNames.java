package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.parse.LocalTimes.Season;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The English names of one zone's standard and summer time. Many zones share an abbreviation, so only its own count. */
final class ZoneNames {
    static final String FOREIGN = "names its zone by an abbreviation, which is read only in a region that uses it."
            + " Pass Schema.Builder.zone with that region, such as Asia/Kolkata for IST.";

    private final ZoneId zone;
    private final TimeZone latest;
    private final String standardName;
    private final String summerName;
    private final LocalTimes standard;
    private final LocalTimes summer;

    /** The length is {@link TimeZone#SHORT} or {@link TimeZone#LONG}. */
    ZoneNames(ZoneId zone, int length) {
        this.zone = zone;
        latest = TimeZone.getTimeZone(zone);
        standardName = latest.getDisplayName(false, length, Locale.US);
        summerName = latest.getDisplayName(true, length, Locale.US);
        standard = new LocalTimes(zone, Season.STANDARD);
        summer = new LocalTimes(zone, Season.SUMMER);
    }

    /** The season that the rest of the text names, or null if it is no name of this zone. */
    @Nullable
    Season seasonOf(TextCursor text) {
        if (zone instanceof ZoneOffset) {
            return null;
        }
        return text.restIs(standardName) ? Season.STANDARD : text.restIs(summerName) ? Season.SUMMER : null;
    }

    /** Moves a parser's result to UTC. With no whole date to look up, the zone's latest rules give the offset. */
    @Nullable
    String place(TimeParser time, Season season, boolean hasYear) {
        if (hasYear) {
            return (season == Season.SUMMER ? summer : standard).place(time);
        }
        time.epochSecond -= (latest.getRawOffset() + (season == Season.SUMMER ? latest.getDSTSavings() : 0)) / 1000;
        return null;
    }
}
