package dev.highwater;

import dev.highwater.internal.Cell;
import dev.highwater.internal.KeyHash;
import dev.highwater.internal.KeyTable;
import dev.highwater.internal.NarrowTable;
import dev.highwater.internal.Segment;

/**
 * The commonest row in the fewest instructions: a key and an order of one word each, under a plain lagging watermark,
 * with no store. It takes the same {@link Decision}s as the {@link Pipeline}. Anything
 * unusual it answers with {@link Outcome#UNDECIDED}, and the pipeline takes that row from the start.
 */
final class Shortcut {
    // The speed of a row is set by its count of instructions, and with a large table by how many rows the processor can
    // have in flight. So the usual row has tryPass, which calls nothing rare and is small enough to be inlined.

    private final Decision decision;
    private final Timeline timeline;
    private final KeyTable table;
    private final Sweeper sweeper;
    private final KeyHash hasher;
    private final Counters counters;
    private final long maxKeys;

    /** The maximum that {@link #judge} last compared a row with. */
    long compared;

    Shortcut(Rule rule, Decision decision, Timeline timeline, KeyTable table, Sweeper sweeper, Counters counters) {
        this.counters = counters;
        hasher = table.hasher();
        this.decision = decision;
        this.timeline = timeline;
        this.table = table;
        this.sweeper = sweeper;
        maxKeys = rule.maxKeys;
    }

    int judge(long hash, long key, long order, long eventTime) {
        if (!Cell.isInline(key) || !begin(order, eventTime)) {
            return Outcome.UNDECIDED;
        }
        Segment segment = table.segmentOf(hash);
        int slot = NarrowTable.find(segment, hash, key);
        return slot == KeyTable.ABSENT ? admit(hash, key, order, eventTime) : update(segment, slot, order, eventTime);
    }

    /**
     * Passes and counts a row that is on time and in order, of a live key that is where its hash first points. For any
     * other it returns false.
     */
    boolean tryPass(long key, long order, long eventTime) {
        long hash = hasher.of(key);
        Segment segment = table.segmentOf(hash);
        int slot = NarrowTable.guess(segment, hash, key);
        return slot != KeyTable.ABSENT && Cell.isInline(key) && tryPass(segment, slot, order, eventTime);
    }

    /** The same for a key whose slot is known. */
    boolean tryPass(Segment segment, int slot, long order, long eventTime) {
        if (!timeline.isPlain()) {
            return false;
        }
        long watermark = timeline.reportPlain(eventTime);
        long seen = KeyTable.seen(segment, slot);
        long maximum = NarrowTable.maximum(segment, slot);
        if (!Cell.isInline(maximum)
                || !Cell.isInline(order)
                || Decision.isLate(eventTime, watermark)
                || decision.hasExpired(seen, watermark)
                || !decision.isAhead(order, maximum)) {
            return false;
        }
        NarrowTable.maximum(segment, slot, order);
        KeyTable.seen(segment, slot, Decision.renewed(seen, eventTime, watermark));
        counters.countOnTime(Outcome.IN_ORDER, watermark);
        return true;
    }

    /** Moves the watermark, and returns whether the row is one for this class. */
    private boolean begin(long order, long eventTime) {
        return timeline.isPlain()
                && Cell.isInline(order)
                && !decision.dropsAsLate(eventTime, timeline.reportPlain(eventTime));
    }

    private int update(Segment segment, int slot, long order, long eventTime) {
        long watermark = timeline.watermark();
        long seen = KeyTable.seen(segment, slot);
        long maximum = NarrowTable.maximum(segment, slot);
        if (!Cell.isInline(maximum) || decision.hasExpired(seen, watermark)) {
            return Outcome.UNDECIDED;
        }
        int outcome = decision.rank(order, maximum);
        if (Outcome.passed(outcome)) {
            NarrowTable.maximum(segment, slot, order);
        }
        KeyTable.seen(segment, slot, decision.seenAfter(outcome, seen, eventTime, watermark));
        compared = maximum;
        return outcome;
    }

    private int admit(long hash, long key, long order, long eventTime) {
        if (table.size() >= maxKeys) {
            return Outcome.UNDECIDED;
        }
        long seen = Decision.firstSeen(eventTime, timeline.watermark());
        NarrowTable.insert(table, hash, key, order, seen);
        sweeper.watch(hash, seen);
        return Outcome.FIRST;
    }
}
