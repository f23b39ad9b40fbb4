package dev.highwater;

import dev.highwater.internal.Words;

/** Every boundary of the rule, each written once. It holds no state, so the filter and every adapter share it. */
final class Decision {
    private final long longestSilence;
    private final long maxAhead;
    private final boolean dropsLate;
    private final boolean renewsOnPassOnly;
    private final int tie;

    /** Unsigned: the furthest that a row can be behind and still be merely out of order. */
    private final long longestFall;

    /** The bits of a serial first column, or 0. */
    private final long serialMask;

    /** Whether there is a reset fall on a decimal column, whose words rank as its values do but do not subtract. */
    private final boolean fallsAsDecimal;

    private final long firstFlip;

    Decision(Rule rule) {
        longestSilence = rule.longestSilence("expiry", rule.expiry);
        maxAhead = rule.maxAhead == null ? Times.FOREVER : Times.count("max ahead", rule.maxAhead, rule.timeUnit());
        dropsLate = rule.dropsLate;
        renewsOnPassOnly = rule.renewsOnPassOnly;
        tie = rule.dropsTies ? Outcome.DUPLICATE : Outcome.IN_ORDER;
        longestFall = rule.resetFall - 1;
        serialMask = (1L << rule.layout.order.columns[0].serialBits()) - 1;
        fallsAsDecimal = rule.resetFall != 0 && rule.layout.order.columns[0].type() == Column.Type.DECIMAL;
        firstFlip = rule.layout.order.flips[0];
    }

    /** A row exactly on the watermark is on time. */
    static boolean isLate(long eventTime, long watermark) {
        return eventTime < watermark;
    }

    /** A key is seen no earlier than the watermark, so a stale row renews it and a slow key is still filtered. */
    static long firstSeen(long eventTime, long watermark) {
        return Math.max(eventTime, watermark);
    }

    /** A row exactly the limit ahead of the clock is allowed. */
    boolean isFuture(long eventTime, long clock) {
        return Times.exceeds(clock, eventTime, maxAhead);
    }

    boolean dropsAsLate(long eventTime, long watermark) {
        return dropsLate && isLate(eventTime, watermark);
    }

    /** Inclusive: a key silent for exactly the expiry is already forgotten. */
    boolean hasExpired(long seen, long watermark) {
        return Times.exceeds(seen, watermark, longestSilence);
    }

    boolean expires() {
        return longestSilence != Times.FOREVER;
    }

    /** The expiry in the rule's unit, if it {@link #expires}. */
    long expiry() {
        return longestSilence + 1;
    }

    static long renewed(long seen, long eventTime, long watermark) {
        return Math.max(seen, firstSeen(eventTime, watermark));
    }

    long seenAfter(int outcome, long seen, long eventTime, long watermark) {
        return renewsOnPassOnly && !Outcome.passed(outcome) ? seen : renewed(seen, eventTime, watermark);
    }

    /** Ranks a row's order values against its key's live maximum. */
    int rank(Words order, Words maximum) {
        int index = Encoding.mismatch(order, maximum);
        if (index < 0) {
            return tie;
        }
        if (fallsAsDecimal && order.get(index) < maximum.get(index)) {
            return behindBy(DecimalEncoding.fall(order, maximum, firstFlip));
        }
        if (index == 0 && !Encoding.isNull(order, 0) && !Encoding.isNull(maximum, 0)) {
            return rank(order.first(), maximum.first());
        }
        return order.get(index) > maximum.get(index) ? Outcome.IN_ORDER : Outcome.OUT_OF_ORDER;
    }

    /** The same where the first words settle it and neither is null. Only here can a counter wrap. */
    int rank(long order, long maximum) {
        if (order == maximum) {
            return tie;
        }
        if (isAhead(order, maximum)) {
            return Outcome.IN_ORDER;
        }
        if (serialMask != 0) {
            return behindBy((maximum - order) & serialMask);
        }
        return behindBy(fall(order, maximum));
    }

    private long fall(long order, long maximum) {
        return fallsAsDecimal ? DecimalEncoding.fall(order, maximum, firstFlip) : maximum - order;
    }

    /** Whether one such word ranks strictly higher. For a serial column, exactly half the range away is behind. */
    boolean isAhead(long order, long maximum) {
        return serialMask == 0 ? order > maximum : ((order - maximum - 1) & serialMask) < serialMask >>> 1;
    }

    private int behindBy(long fall) {
        return Times.isLonger(fall, longestFall) ? Outcome.RESTART : Outcome.OUT_OF_ORDER;
    }
}
