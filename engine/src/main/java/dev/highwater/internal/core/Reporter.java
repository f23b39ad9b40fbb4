package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.table.KeyTable;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Tells the store, the tally and the sink, in that order, what became of the keys. */
final class Reporter {
    private final KeyTable table;
    private final Tally tally;
    private final @Nullable Journal journal;
    private final Sink sink;
    private final boolean hasAudience;
    private final KeyTable.SlotVisitor forgetter = this::reportForgotten;

    /** The key whose life ended last, and its maximum. */
    private final Entry ended;

    Reporter(Setup setup, KeyTable table, Tally tally, @Nullable Journal journal) {
        this.table = table;
        this.tally = tally;
        this.journal = journal;
        sink = setup.sink();
        hasAudience = setup.shape().has(Shape.REPORTS | Shape.STORES);
        ended = setup.plan().newEntry();
    }

    void advanceTo(long watermark) {
        tally.watermark(watermark);
        sink.watermark(watermark);
    }

    /** Takes a restored watermark, which the listener of an earlier run has heard. */
    void resumeAt(long watermark) {
        tally.watermark(watermark);
        sink.resumeAt(watermark);
    }

    void store(Entry row, Entry maximum, long seen) {
        if (journal != null) {
            journal.put(row.key.packed(), maximum.order.packed(), seen);
        }
    }

    void storeProgress() {
        if (journal != null) {
            journal.advance();
        }
    }

    /** Copies out a key whose life is ending, for the next report of one. */
    void noteEnded(LongBuffer words, int slot) {
        if (hasAudience) {
            table.read(words, slot, ended);
        }
    }

    void expired() {
        removeEnded();
        expiredInPlace();
    }

    /** For a key that is stored again already, in a new life. The watermark that killed it comes first. */
    void expiredInPlace() {
        sink.watermark(tally.watermark());
        tally.increment(Tally.KEYS_EXPIRED);
        sink.expired(ended);
    }

    void forgotten() {
        removeEnded();
        reportForgotten();
    }

    /** Reports every key of the table, which must all be alive. */
    void allForgotten() {
        if (journal != null) {
            journal.clear();
        }
        table.forEach(forgetter);
    }

    void reset() {
        resumeAt(Times.NONE);
        tally.increment(Tally.RESETS);
        sink.reset();
    }

    private void removeEnded() {
        if (journal != null) {
            journal.remove(ended.key.packed());
        }
    }

    private void reportForgotten(LongBuffer words, int slot) {
        noteEnded(words, slot);
        reportForgotten();
    }

    private void reportForgotten() {
        tally.increment(Tally.KEYS_FORGOTTEN);
        sink.forgotten(ended);
    }
}
