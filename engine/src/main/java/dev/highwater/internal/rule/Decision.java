package dev.highwater.internal.rule;

import dev.highwater.internal.encoding.DecimalEncoding;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;

/**
 * Every boundary of the rule, each written once. It holds no state, so the filter and every host share it. The hot
 * methods take the {@link Shape} and any number from their caller, who has them nearer to hand.
 *
 * @param silence when a key is silent, which is worked out as its death is
 * @param maxAhead unsigned, or {@link Times#FOREVER}
 * @param longestFall the furthest that a row can be behind and still be merely out of order, if the rule restarts keys
 */
public record Decision(
        Expiry expiry, Expiry silence, long maxAhead, long maxKeys, long longestFall, Numbering numbering) {
    /** A row exactly the limit ahead of the clock is allowed. */
    public boolean isFuture(long eventTime, long clock) {
        return Times.exceeds(clock, eventTime, maxAhead);
    }

    /** A row exactly on the watermark is on time. */
    public static boolean isLate(long eventTime, long watermark) {
        return eventTime < watermark;
    }

    public static boolean dropsAsLate(Shape shape, long eventTime, long watermark) {
        return shape.has(Shape.DROPS_LATE) && isLate(eventTime, watermark);
    }

    /** Whether there is no room for another key while this many are alive. */
    public boolean isFull(long liveKeys) {
        return liveKeys >= maxKeys;
    }

    /** Ranks a row's packed order values against its key's live maximum. */
    public int rank(Shape shape, Words order, Words maximum) {
        int index = Math.max(0, Encoding.mismatch(order, maximum));
        long word = order.get(index);
        long highest = maximum.get(index);
        if (shape.wrapsWithinSession() && word != highest && numbering.continues(maximum, order)) {
            return rankSerial(shape, word, highest);
        }
        if (shape.has(Shape.FALLS_AS_DECIMAL) && word < highest) {
            return behindBy(
                    shape,
                    DecimalEncoding.fall(order, maximum, numbering.order().flip(0)),
                    longestFall);
        }

        boolean numbersDiffer = index == 0
                && word != highest
                && !Encoding.isNull(order.array(), 0)
                && !Encoding.isNull(maximum.array(), 0);
        return numbersDiffer && counts(shape)
                ? rankCounter(shape, word, highest, longestFall)
                : rank(shape, word, highest);
    }

    /** The same under the max jump. It keeps the suspect in the key's notes up to date. */
    public int rank(Shape shape, Words order, Words maximum, Notes notes) {
        int outcome = rank(shape, order, maximum);
        if (shape.has(Shape.LIMITS_JUMPS) && outcome == Outcome.IN_ORDER && numbering.isStray(maximum, order, notes)) {
            notes.set(notes.flags | Notes.SUSPECTS, numbering.sequence(order));
            return Outcome.STRAY;
        }
        if (Outcome.passed(outcome)) {
            notes.flags &= ~Notes.SUSPECTS;
        }
        return outcome;
    }

    /** Ranks by the first words in which the two differ, or by any that are equal if there are none. */
    public static int rank(Shape shape, long order, long maximum) {
        if (order < maximum) {
            return Outcome.OUT_OF_ORDER;
        }
        return shape.has(Shape.DROPS_TIES) && order == maximum ? Outcome.DUPLICATE : Outcome.IN_ORDER;
    }

    /** Whether the first order column is a counter, which may wrap or restart. */
    public static boolean counts(Shape shape) {
        return shape.serialBits() != 0 || shape.has(Shape.RESTARTS);
    }

    /** Ranks by such a counter, where it differs and is not null. For a serial, exactly half the range away is behind. */
    public static int rankCounter(Shape shape, long order, long maximum, long longestFall) {
        long mask = -1L >>> -shape.serialBits();
        boolean ahead = shape.serialBits() == 0 ? order > maximum : ((order - maximum) & mask) <= mask >>> 1;
        return ahead ? Outcome.IN_ORDER : behindBy(shape, (maximum - order) & mask, longestFall);
    }

    /** Ranks by a serial that is the last order column, where it differs and is not null, and the session is the same. */
    public static int rankSerial(Shape shape, long order, long maximum) {
        return Numbering.ahead(shape.lastSerialBits(), maximum, order) != 0 ? Outcome.IN_ORDER : Outcome.OUT_OF_ORDER;
    }

    /** The time against which step 5 measures a key's silence, for a row that makes it seen at the given one. */
    public static long present(Shape shape, long watermark, long firstSeen) {
        return shape.has(Shape.EXPIRES_ON_KEY_TIME) ? firstSeen : watermark;
    }

    /** Whether a row with this outcome, which met a live key, goes on to step 8. */
    public static boolean renews(Shape shape, int outcome) {
        return shape.has(Shape.RENEWS_ON_PASS_ONLY)
                ? Outcome.passed(outcome)
                : !shape.has(Shape.LIMITS_JUMPS) || outcome != Outcome.STRAY;
    }

    /** A key is seen no earlier than the watermark, so a stale row renews it and a slow key is still filtered. */
    public static long firstSeen(long eventTime, long watermark) {
        return later(watermark, eventTime);
    }

    /** When a key is seen once renewed by a row that, had it been the first, would have made it seen at the last argument. */
    public static long renewed(long seen, long firstSeen) {
        return later(firstSeen, seen);
    }

    private static int behindBy(Shape shape, long fall, long longestFall) {
        return shape.has(Shape.RESTARTS) && Times.isLonger(fall, longestFall) ? Outcome.RESTART : Outcome.OUT_OF_ORDER;
    }

    /** Not Math.max, whose one branch profile serves the whole JVM. A tie goes the way of the likelier time. */
    private static long later(long likelier, long other) {
        return likelier >= other ? likelier : other;
    }
}
