package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.table.KeyTable;
import java.nio.LongBuffer;

/** Begins and renews the lives of keys, for all but the usual row. What it begins, it stores. */
final class Lives {
    private final Shape shape;
    private final Decision decision;
    private final KeyTable table;
    private final Sweeper sweeper;
    private final Reporter reporter;

    Lives(Plan plan, KeyTable table, Sweeper sweeper, Reporter reporter) {
        this.table = table;
        this.sweeper = sweeper;
        this.reporter = reporter;
        shape = plan.shape();
        decision = plan.decision();
    }

    /** Step 6, for a key that is absent. At the limit it takes the place of a dead one, or else returns false. */
    boolean admit(Entry row, long hash, int free, long seen) {
        boolean atLimit = decision.isFull(table.size());
        if (atLimit && !sweeper.freeOneDead()) {
            reporter.storeProgress();
            return false;
        }
        table.insert(hash, atLimit ? ~table.find(table.wordsOf(hash), hash, row) : free, row, seen);
        sweeper.watch(hash, seen);
        reporter.store(row, row, seen);
        if (atLimit) {
            reporter.expired();
        }
        return true;
    }

    /** Step 6, for a key that is dead. The new life takes over its slot, and its entries in the wheels. */
    void revive(Entry row, LongBuffer words, int slot, long seen) {
        reporter.noteEnded(words, slot);
        table.replaceMaximum(words, slot, row);
        renew(words, slot, seen);
        table.format.flags(words, slot, 0);
        reporter.store(row, row, seen);
        reporter.expiredInPlace();
    }

    /** Step 8, for a row with this outcome. Returns whether that ended a silence, which is yet to be reported. */
    boolean renew(int outcome, LongBuffer words, int slot, long seen) {
        return Decision.renews(shape, outcome) && renew(words, slot, seen);
    }

    private boolean renew(LongBuffer words, int slot, long seen) {
        long before = table.format.seen(words, slot);
        if (seen > before) {
            table.format.seen(words, slot, seen);
            table.ages.renewed(words, slot, before);
        }
        return sweeper.endSilence(words, slot);
    }
}
