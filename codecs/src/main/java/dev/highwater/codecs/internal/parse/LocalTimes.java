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
    private final ZoneId zone;

    // From one local second until another, the offset is this.
    private long from;
    private long until;
    private int offset;

    LocalTimes(ZoneId zone) {
        this.zone = zone;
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
            return (change.isGap() ? "never happened in " : "happened twice in ") + zone
                    + ", where the clocks changed. Write times with their offset, or pass a fixed one, such as --zone "
                    + change.getOffsetBefore() + ".";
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
}
