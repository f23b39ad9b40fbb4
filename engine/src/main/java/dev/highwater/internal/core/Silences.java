package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Memory;
import java.nio.LongBuffer;

/** Reports each key that falls silent, once. */
final class Silences extends Watch {
    // A silent key has no entry in the wheel once that has come up, and gets a new one when it resumes.

    private final Reporter reporter;
    private final Tally tally;

    Silences(Expiry silence, KeyTable table, Memory memory, Reporter reporter, Tally tally) {
        super(silence, table, memory);
        this.reporter = reporter;
        this.tally = tally;
    }

    /** Reports the slot's key if that is due. Nothing else about a key may be reported first. */
    void notice(LongBuffer words, int slot) {
        if (reporter.owesSilence(words, slot)) {
            table.format.raise(words, slot, Notes.SILENT);
            reporter.silent(words, slot);
        }
    }

    /** Ends the silence of a key that has just been renewed, and returns whether it had one. */
    boolean end(LongBuffer words, int slot) {
        boolean wasSilent = table.format.has(words, slot, Notes.SILENT);
        boolean unwatched = table.format.has(words, slot, Notes.UNWATCHED);
        table.format.lower(words, slot, Notes.SILENT | Notes.UNWATCHED);
        if (unwatched) {
            refile(words, slot);
        }
        return wasSilent;
    }

    int sweep(boolean exact) {
        return visitDue(tally.watermark(), exact);
    }

    @Override
    void visit(long hash, long watermark) {
        LongBuffer words = table.wordsOf(hash);
        int slot = table.findOldest(words, hash, span.horizon(watermark), Notes.UNWATCHED);
        if (slot < 0 || table.format.has(words, slot, Notes.UNWATCHED)) {
            return;
        }
        long seen = table.format.seen(words, slot);
        if (span.hasExpired(seen, watermark)) {
            table.format.raise(words, slot, Notes.UNWATCHED);
            notice(words, slot);
        } else {
            wheel.file(hash, seen);
        }
    }

    @Override
    void refile(LongBuffer words, int slot) {
        if (!table.format.has(words, slot, Notes.UNWATCHED)) {
            super.refile(words, slot);
        }
    }
}
