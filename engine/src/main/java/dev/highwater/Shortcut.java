package dev.highwater;

import dev.highwater.internal.Cell;
import dev.highwater.internal.KeyTable;
import dev.highwater.internal.NarrowTable;
import java.nio.LongBuffer;

/**
 * The commonest row in the fewest instructions: a key and an order of one word each, under a plain lagging watermark,
 * with no store. It takes the same {@link Decision}s as the {@link Pipeline}. Anything unusual it answers with
 * {@link Outcome#UNDECIDED}, and the pipeline takes that row from the start.
 */
final class Shortcut {
    // A row's speed is set by its count of instructions. So tryPass takes only the row that simply passes, which leaves
    // it no call to make and few enough values to keep in registers. Any other row goes on from where that stopped.

    /** What {@link #tryPass} returns for a row that it passed. */
    static final int PASSED = Integer.MIN_VALUE;

    private final Decision decision;
    private final Timeline timeline;
    private final KeyTable table;
    private final Sweeper sweeper;
    private final long maxKeys;

    /** The maximum that the last row was compared with. */
    long compared;

    Shortcut(Rule rule, Decision decision, Timeline timeline, KeyTable table, Sweeper sweeper) {
        this.decision = decision;
        this.timeline = timeline;
        this.table = table;
        this.sweeper = sweeper;
        maxKeys = rule.maxKeys;
    }

    /**
     * Passes a row that is on time and in order, of a key that is alive, and cannot fail. For any other row it returns
     * the place where the search for the key ended.
     */
    int tryPass(long hash, long key, long order, long eventTime) {
        LongBuffer segment = table.wordsOf(hash);
        int place = NarrowTable.search(segment, hash, key);
        if (place < 0 || !fits(key, order)) {
            return place;
        }
        long watermark = timeline.reportPlain(eventTime);
        long seen = NarrowTable.seen(segment, place);
        if (Decision.isLate(eventTime, watermark) || decision.hasExpired(seen, watermark)) {
            return place;
        }
        long maximum = NarrowTable.maximum(segment, place);
        if (!Cell.isInline(maximum) || !decision.isAhead(order, maximum)) {
            return place;
        }
        compared = maximum;
        NarrowTable.update(segment, place, order, Decision.renewed(seen, eventTime, watermark));
        return PASSED;
    }

    /** Gives the outcome of the row for which {@link #tryPass} has just returned this. */
    int judge(int place, long hash, long key, long order, long eventTime) {
        if (place == PASSED) {
            return Outcome.IN_ORDER;
        }
        if (!fits(key, order) || decision.dropsAsLate(eventTime, timeline.reportPlain(eventTime))) {
            return Outcome.UNDECIDED;
        }
        return place < 0
                ? admit(hash, ~place, key, order, eventTime)
                : update(table.wordsOf(hash), place, order, eventTime);
    }

    private boolean fits(long key, long order) {
        return Cell.isInline(key) && Cell.isInline(order) && timeline.isPlain();
    }

    private int update(LongBuffer segment, int slot, long order, long eventTime) {
        long watermark = timeline.watermark();
        long seen = NarrowTable.seen(segment, slot);
        compared = NarrowTable.maximum(segment, slot);
        if (!Cell.isInline(compared) || decision.hasExpired(seen, watermark)) {
            return Outcome.UNDECIDED;
        }
        int outcome = decision.rank(order, compared);
        long maximum = Outcome.passed(outcome) ? order : compared;
        NarrowTable.update(segment, slot, maximum, decision.seenAfter(outcome, seen, eventTime, watermark));
        return outcome;
    }

    private int admit(long hash, int free, long key, long order, long eventTime) {
        long seen = Decision.firstSeen(eventTime, timeline.watermark());
        if (table.size() >= maxKeys || !NarrowTable.tryInsert(table, hash, free, key, order, seen)) {
            return Outcome.UNDECIDED;
        }
        sweeper.watch(hash, seen);
        return Outcome.FIRST;
    }
}
