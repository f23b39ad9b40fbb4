package dev.highwater.codecs.internal.parse;

import static dev.highwater.codecs.internal.parse.TextCursor.NONE;

import dev.highwater.codecs.internal.parse.LocalTimes.Season;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Reads what follows a time of day, which is an offset, an abbreviation or nothing, and moves the time to UTC. */
final class ZoneSuffix {
    private static final int MAX_OFFSET_MINUTES = 18 * 60;
    private static final int LONGEST_ABBREVIATION = 5;

    private final ZoneId zone;
    private final boolean hasYear;
    private final LocalTimes localTimes;
    private @Nullable ZoneNames names;

    /** Without a year, a zone's offset is not known, so a time that states none is taken as it stands. */
    ZoneSuffix(ZoneId zone, boolean hasYear) {
        this.zone = zone;
        this.hasYear = hasYear;
        this.localTimes = new LocalTimes(hasYear ? zone : ZoneOffset.UTC);
    }

    @Nullable
    String place(TextCursor text, TimeParser time) {
        if (text.remaining() == 0) {
            return localTimes.place(time);
        }
        boolean isUtc = text.takeWholeWord("z") || text.takeWholeWord("utc") || text.takeWholeWord("gmt");
        int sign = text.take('+') ? 1 : text.take('-') ? -1 : 0;
        if (!isUtc && sign == 0) {
            return placeByName(text, time);
        }
        if (sign != 0 && !applyOffset(text, sign, time)) {
            return TextTimeParser.NOT_A_TIME;
        }
        return text.remaining() == 0 || isName(text, sign != 0) ? null : TextTimeParser.NOT_A_TIME;
    }

    private static boolean applyOffset(TextCursor text, int sign, TimeParser time) {
        int hours = text.number(2, 2);
        int minutes = text.take(':') || Character.isDigit(text.peek()) ? text.number(2, 2) : 0;
        int total = hours * 60 + minutes;
        time.epochSecond -= 60L * sign * total;
        return hours != NONE && minutes != NONE && minutes < 60 && total <= MAX_OFFSET_MINUTES;
    }

    /** Whether the rest only names the zone whose offset was given: "[Europe/Paris]", " (CET)", " CET" or " +01". */
    private static boolean isName(TextCursor text, boolean followsDigits) {
        boolean isApart = text.takeSpaces();
        if (text.restIsBetween('[', ']') || text.restIsBetween('(', ')')) {
            return true;
        }
        if (!isApart || !followsDigits || text.restIs("am") || text.restIs("pm")) {
            return false;
        }
        if (text.take('+') || text.take('-')) {
            return text.number(2, 4) != NONE && text.remaining() == 0;
        }
        int letters = text.takeLetters();
        while (letters > 0 && (text.take('/') || text.take('_') || text.take('-'))) {
            letters = text.takeLetters();
        }
        return letters > 0 && text.remaining() == 0;
    }

    private @Nullable String placeByName(TextCursor text, TimeParser time) {
        if (!text.followsSpace() || text.remaining() < 3 || text.remaining() > LONGEST_ABBREVIATION) {
            return TextTimeParser.NOT_A_TIME;
        }
        if (names == null) {
            names = new ZoneNames(zone, TimeZone.SHORT);
        }
        Season season = names.seasonOf(text);
        if (season != null) {
            return names.place(time, season, hasYear);
        }
        text.takeLetters();
        return text.remaining() == 0 ? ZoneNames.FOREIGN : TextTimeParser.NOT_A_TIME;
    }
}
