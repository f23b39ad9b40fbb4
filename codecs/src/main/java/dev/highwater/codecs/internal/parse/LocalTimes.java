package dev.highwater.codecs.internal.parse;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** Places local times in a zone. Allocates only when a time lies across a clock change from the one before. */
final class LocalTimes {
    /** Which of a zone's offsets the times say that they have. */
    enum Season {
        UNSTATED,
        STANDARD,
        SUMMER
    }

    private final ZoneId zone;
    private final Season season;

    // From one local second until another, the offset is this.
    private long from;
    private long until;
    private int offset;

    LocalTimes(ZoneId zone) {
        this(zone, Season.UNSTATED);
    }

    LocalTimes(ZoneId zone, Season season) {
        this.zone = zone;
        this.season = season;
    }

    /** Moves a parser's result from local time to UTC, or says why the local time names no single instant. */
    @Nullable
    String place(TimeParser time) {
        if (time.epochSecond < from || time.epochSecond >= until) {
            String problem = lookUp(time.epochSecond);
            if (problem != null) {
                return problem;
            }
        }
        time.epochSecond -= offset;
        return null;
    }

    private @Nullable String lookUp(long localSecond) {
        if (zone instanceof ZoneOffset fixed) {
            from = Long.MIN_VALUE;
            until = Long.MAX_VALUE;
            offset = fixed.getTotalSeconds();
            return null;
        }
        ZoneRules rules = zone.getRules();
        LocalDateTime local = LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(local);
        if (change != null) {
            return lookUpWithin(change, local);
        }
        if (!isInSeason(local, rules.getOffset(local))) {
            return "names " + (season == Season.SUMMER ? "summer" : "standard") + " time, which " + zone
                    + " did not keep on that date. Write times with their offset, or correct Schema.Builder.zone.";
        }
        offset = rules.getOffset(local).getTotalSeconds();
        Instant instant = Instant.ofEpochSecond(localSecond - offset);
        ZoneOffsetTransition last = rules.previousTransition(instant.plusSeconds(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        from = last == null
                ? Long.MIN_VALUE
                : last.toEpochSecond() + Math.max(offset, last.getOffsetBefore().getTotalSeconds());
        until = next == null
                ? Long.MAX_VALUE
                : next.toEpochSecond() + Math.min(offset, next.getOffsetAfter().getTotalSeconds());
        return null;
    }

    /** A season settles a repeated hour, if the change is one of season. */
    private @Nullable String lookUpWithin(ZoneOffsetTransition change, LocalDateTime local) {
        boolean isFirst = isInSeason(local, change.getOffsetBefore());
        if (change.isGap() || isFirst == isInSeason(local, change.getOffsetAfter())) {
            return (change.isGap() ? "never happened in " : "happened twice in ") + zone
                    + ", where the clocks changed. Write times with their offset, or pass a fixed one, such as"
                    + " Schema.Builder.zone " + change.getOffsetBefore() + ".";
        }
        offset = (isFirst ? change.getOffsetBefore() : change.getOffsetAfter()).getTotalSeconds();
        from = change.getDateTimeAfter().toEpochSecond(ZoneOffset.UTC);
        until = change.getDateTimeBefore().toEpochSecond(ZoneOffset.UTC);
        return null;
    }

    private boolean isInSeason(LocalDateTime local, ZoneOffset at) {
        return season == Season.UNSTATED
                || zone.getRules().isDaylightSavings(local.toInstant(at)) == (season == Season.SUMMER);
    }
}
