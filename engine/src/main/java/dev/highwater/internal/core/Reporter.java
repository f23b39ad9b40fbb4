package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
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
    private final @Nullable Sink sink;
    private final KeyTable.Visitor forgetter = this::reportForgotten;

    /** The key whose life ended last, and its maximum. */
    private final Entry ended;

    Reporter(Setup setup, KeyTable table, Tally tally, @Nullable Journal journal) {
        this.table = table;
        this.tally = tally;
        this.journal = journal;
        sink = setup.sink();
        ended = setup.plan().newEntry();
    }

    /** The watermark that steps 5 to 8, the sweep and the sink have reached. */
    long watermark() {
        return tally.peek(Tally.WATERMARK);
    }

    void advanceTo(long watermark) {
        tally.set(Tally.WATERMARK, watermark);
        if (sink != null) {
            sink.watermark(watermark);
        }
    }

    /** Takes a restored watermark, which the listener of an earlier run has heard. */
    void resumeAt(long watermark) {
        tally.set(Tally.WATERMARK, watermark);
        if (sink != null) {
            sink.resumeAt(watermark);
        }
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

    void row(Entry row, int outcome, long watermark, Entry compared) {
        if (sink != null) {
            sink.row(row, outcome, watermark, compared);
        }
    }

    /** Copies out a key whose life is ending, for the next report of one. */
    void noteEnded(LongBuffer words, int slot) {
        if (sink != null || journal != null) {
            table.read(words, slot, ended);
        }
    }

    /** The watermark that killed the key comes before the report. */
    void expired(long watermark) {
        removeEnded();
        expiredInPlace(watermark);
    }

    /** The same for a key that is stored again already, in a new life. */
    void expiredInPlace(long watermark) {
        advanceTo(watermark);
        tally.increment(Tally.KEYS_EXPIRED);
        if (sink != null) {
            sink.expired(ended);
        }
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
        if (sink != null) {
            sink.reset();
        }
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
        if (sink != null) {
            sink.forgotten(ended);
        }
    }
}
