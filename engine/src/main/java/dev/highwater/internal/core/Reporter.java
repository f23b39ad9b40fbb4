package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.format.SavedState;
import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.rule.Numbering;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.table.KeyTable;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Tells the store, the tally and the sink, in that order, what became of the keys and of unusual rows. */
final class Reporter {
    private final KeyTable table;
    private final Tally tally;
    private final @Nullable Journal journal;
    private final Sink sink;
    private final boolean hasAudience;
    private final KeyTable.SlotVisitor forgetter = this::reportForgotten;

    /** The key whose life ended last, and its maximum. */
    private final Entry ended;

    /** Whether that key had fallen silent, and this has not been reported. */
    private boolean endedOwesSilence;

    private final Expiry silence;
    private final Numbering numbering;
    private final Entry shown;
    private final Notes notes = new Notes();

    Reporter(Setup setup, KeyTable table, Tally tally, @Nullable Journal journal) {
        this.table = table;
        this.tally = tally;
        this.journal = journal;
        sink = setup.sink();
        hasAudience = setup.shape().has(Shape.REPORTS | Shape.STORES);
        ended = setup.plan().newEntry();
        shown = setup.plan().newEntry();
        silence = setup.plan().decision().silence();
        numbering = setup.plan().decision().numbering();
    }

    void advanceTo(long watermark) {
        tally.watermark(watermark);
        sink.watermark(watermark);
    }

    /** Takes a restored watermark, which the listener of an earlier run has heard. */
    void startAt(long watermark) {
        tally.watermark(watermark);
        sink.startAt(watermark);
    }

    void store(Entry row, Entry maximum, long seen) {
        if (journal != null) {
            journal.put(row.key.packed(), maximum.order.packed(), seen);
        }
    }

    /** Stores a key as the table has it, with its notes. */
    void store(LongBuffer words, int slot) {
        if (journal != null) {
            table.read(words, slot, shown);
            table.format.readNotes(words, slot, notes);
            journal.put(shown.key.packed(), notes.after(shown.order.packed()), shown.eventTime());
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
        endedOwesSilence = owesSilence(words, slot);
    }

    /** Whether the slot's key is silent, and that has not been reported. */
    boolean owesSilence(LongBuffer words, int slot) {
        return silence.isFinite()
                && silence.hasExpired(table.format.seen(words, slot), tally.watermark())
                && !table.format.has(words, slot, Notes.SILENT);
    }

    /** For a key that has just been marked so. */
    void silent(LongBuffer words, int slot) {
        store(words, slot);
        table.read(words, slot, shown);
        reportSilence(shown);
    }

    void silenceEnded(Entry entry) {
        sink.watermark(tally.watermark());
        sink.silenceEnded(entry);
    }

    void resumedAt(Entry point) {
        sink.watermark(tally.watermark());
        sink.resumedAt(point);
    }

    /** Reports so many numbers before a row or a heartbeat, unless they are none. */
    void lost(Entry after, long count, boolean heartbeat) {
        if (count != 0) {
            long last = numbering.lastBefore(after.order.packed(), heartbeat);
            sink.watermark(tally.watermark());
            tally.add(Tally.NUMBERS_LOST, count);
            sink.lost(after, numbering.firstOf(count, last), last);
        }
    }

    /** Asks for so many numbers before a row or a heartbeat. */
    void gap(Entry after, long count, boolean heartbeat, long attempt) {
        long last = numbering.lastBefore(after.order.packed(), heartbeat);
        sink.gap(after, numbering.firstOf(count, last), last, attempt);
    }

    /** Reports a row of a rule that waits for gaps, and returns its outcome. */
    int row(Entry row, int outcome, Entry compared) {
        sink.watermark(tally.watermark());
        tally.countRow(outcome, row.wasHeld());
        sink.row(row, outcome, tally.watermark(), compared);
        return outcome;
    }

    /** For a held row that will never be judged. */
    void undelivered(Entry row) {
        tally.decrement(Tally.ROWS_HELD);
        tally.increment(Tally.UNDELIVERED);
        sink.undelivered(row);
    }

    void snapshot(SavedState state) {
        sink.snapshot(state);
    }

    void expired() {
        removeEnded();
        expiredInPlace();
    }

    /** For a key that is stored again already, in a new life. The watermark that killed it comes first. */
    void expiredInPlace() {
        sink.watermark(tally.watermark());
        if (endedOwesSilence) {
            reportSilence(ended);
        }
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
        startAt(Times.NONE);
        tally.increment(Tally.RESETS);
        sink.reset();
    }

    private void reportSilence(Entry life) {
        sink.watermark(tally.watermark());
        tally.increment(Tally.SILENCES);
        sink.silent(life, silence.deadline(life.eventTime()));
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
