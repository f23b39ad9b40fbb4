package dev.highwater.internal.rule;

import dev.highwater.internal.encoding.DecimalEncoding;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Words;

/**
 * Every boundary of the rule, each written once. It holds no state, so the filter and every host share it. Methods take
 * the rule's {@link Shape} from their caller, for whom it may be a constant.
 *
 * @param maxAhead unsigned, or {@link Times#FOREVER}
 * @param longestFall the furthest that a row can be behind and still be merely out of order, if the rule restarts keys
 * @param firstFlip that of the first order column
 */
public record Decision(Expiry expiry, long maxAhead, long maxKeys, long longestFall, long firstFlip) {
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
        int index = Encoding.mismatch(order, maximum);
        if (index < 0) {
            return tie(shape);
        }
        if (shape.has(Shape.FALLS_AS_DECIMAL) && order.get(index) < maximum.get(index)) {
            return behindBy(shape, DecimalEncoding.fall(order, maximum, firstFlip));
        }
        return index == 0 && !Encoding.isNull(order.array(), 0) && !Encoding.isNull(maximum.array(), 0)
                ? rankFirst(shape, order.first(), maximum.first())
                : rankLater(order.get(index), maximum.get(index));
    }

    /** Ranks by first words that differ and are not null. Only here can a counter wrap: half its range away is behind. */
    public int rankFirst(Shape shape, long order, long maximum) {
        if (shape.serialBits() == 0) {
            return order > maximum ? Outcome.IN_ORDER : behindBy(shape, maximum - order);
        }
        long mask = (1L << shape.serialBits()) - 1;
        return ((order - maximum) & mask) <= mask >>> 1 ? Outcome.IN_ORDER : behindBy(shape, (maximum - order) & mask);
    }

    /** Ranks by later words that differ, after all before them tied. */
    public static int rankLater(long order, long maximum) {
        return order > maximum ? Outcome.IN_ORDER : Outcome.OUT_OF_ORDER;
    }

    public static int tie(Shape shape) {
        return shape.has(Shape.DROPS_TIES) ? Outcome.DUPLICATE : Outcome.IN_ORDER;
    }

    /** A key is seen no earlier than the watermark, so a stale row renews it and a slow key is still filtered. */
    public static long firstSeen(long eventTime, long watermark) {
        return Math.max(eventTime, watermark);
    }

    /** When a key was seen, after a row that was compared with its maximum. */
    public static long seenAfter(boolean onlyPassesRenew, boolean passed, long seen, long eventTime, long watermark) {
        return onlyPassesRenew && !passed ? seen : Math.max(seen, firstSeen(eventTime, watermark));
    }

    private int behindBy(Shape shape, long fall) {
        return shape.has(Shape.RESTARTS) && Times.isLonger(fall, longestFall) ? Outcome.RESTART : Outcome.OUT_OF_ORDER;
    }
}
