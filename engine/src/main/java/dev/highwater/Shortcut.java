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
    //
    // That is its place: the key's slot, the complement of the free slot where the key belongs, or PASSED.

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
     * Passes the row if it is on time and in order and its key is alive, and returns its place. Never throws. Any other
     * row may have moved the watermark, and must be judged next.
     */
    int tryPass(long hash, long key, long order, long eventTime) {
        LongBuffer words = table.wordsOf(hash);
        int place = NarrowTable.search(words, hash, key);
        if (place < 0 || !fits(key, order)) {
            return place;
        }
        long watermark = timeline.reportPlain(eventTime);
        long seen = NarrowTable.seen(words, place);
        if (Decision.isLate(eventTime, watermark) || decision.hasExpired(seen, watermark)) {
            return place;
        }
        long maximum = NarrowTable.maximum(words, place);
        if (!Cell.isInline(maximum) || !decision.isAhead(order, maximum)) {
            return place;
        }
        compared = maximum;
        NarrowTable.update(words, place, order, Decision.renewed(seen, eventTime, watermark));
        return PASSED;
    }

    int judge(long key, long order, long eventTime) {
        long hash = table.hasher().of(key);
        return finish(tryPass(hash, key, order, eventTime), hash, key, order, eventTime);
    }

    /** Gives the outcome of the row for which {@link #tryPass} has just returned this place. */
    int finish(int place, long hash, long key, long order, long eventTime) {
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

    private int update(LongBuffer words, int slot, long order, long eventTime) {
        long watermark = timeline.watermark();
        long seen = NarrowTable.seen(words, slot);
        compared = NarrowTable.maximum(words, slot);
        if (!Cell.isInline(compared) || decision.hasExpired(seen, watermark)) {
            return Outcome.UNDECIDED;
        }
        int outcome = decision.rank(order, compared);
        long maximum = Outcome.passed(outcome) ? order : compared;
        NarrowTable.update(words, slot, maximum, decision.seenAfter(outcome, seen, eventTime, watermark));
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
