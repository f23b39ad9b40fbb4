package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.parse.LocalTimes.Season;
import java.text.ParsePosition;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Moves to UTC the times that a pattern has parsed, by their offset, their zone's name, or else the stated zone. */
final class PatternZones {
    // A formatter takes an abbreviation for any one of the zones that use it, and does not tell what it read. So the
    // name is cut out of the value, between where the pattern stops without its zone letters and with them.

    private static final Pattern QUOTE_OR_NAME = Pattern.compile("'[^']*'|(p*(?:z+|v+))");
    private static final Pattern ABBREVIATION = Pattern.compile("[A-Za-z]+");

    private final ZoneId zone;
    private final boolean hasYear;
    private final LocalTimes localTimes;
    private final List<DateTimeFormatter> aroundName;
    private final Slice name = new Slice();
    private final TextCursor cursor = new TextCursor();
    private @Nullable ZoneNames abbreviations;

    PatternZones(String pattern, ZoneId zone, @Nullable Cycle cycle) {
        this.zone = zone;
        this.hasYear = cycle == null;
        this.localTimes = new LocalTimes(cycle == Cycle.YEAR ? ZoneOffset.UTC : zone);
        this.aroundName = aroundName(pattern);
    }

    private static List<DateTimeFormatter> aroundName(String pattern) {
        Matcher found = QUOTE_OR_NAME.matcher(pattern);
        while (found.find()) {
            if (found.group(1) != null) {
                return List.of(
                        PatternParser.formatter(pattern.substring(0, found.start())),
                        PatternParser.formatter(pattern.substring(0, found.end())));
            }
        }
        return List.of();
    }

    @Nullable
    String place(TimeParser time, TemporalAccessor parsed, String value) {
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        ZoneId named = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
        if (named == null) {
            return localTimes.place(time);
        }
        if (offset != null || aroundName.isEmpty()) {
            return new LocalTimes(named).place(time);
        }
        int from = stop(aroundName.get(0), value);
        return placeByName(
                time,
                named,
                value.substring(from, Math.max(from, stop(aroundName.get(1), value)))
                        .strip());
    }

    private @Nullable String placeByName(TimeParser time, ZoneId guessed, String text) {
        name.set(text);
        if (name.is("z") || name.is("ut") || name.is("utc") || name.is("gmt")) {
            return null;
        }
        boolean isAbbreviated = ABBREVIATION.matcher(text).matches();
        ZoneNames names = isAbbreviated ? abbreviations() : new ZoneNames(guessed, TimeZone.LONG);
        cursor.start(name, 0);
        Season season = names.seasonOf(cursor);
        if (season != null) {
            return names.place(time, season, hasYear);
        }
        return isAbbreviated ? ZoneNames.FOREIGN : new LocalTimes(guessed).place(time);
    }

    private ZoneNames abbreviations() {
        if (abbreviations == null) {
            abbreviations = new ZoneNames(zone, TimeZone.SHORT);
        }
        return abbreviations;
    }

    private static int stop(DateTimeFormatter start, String value) {
        ParsePosition position = new ParsePosition(0);
        return start.parseUnresolved(value, position) == null ? 0 : position.getIndex();
    }
}
