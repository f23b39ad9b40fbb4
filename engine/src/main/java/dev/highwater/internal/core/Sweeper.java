package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Memory;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Frees the slots of keys whose lives have ended, after any silence of theirs has been reported. */
final class Sweeper extends Watch {
    // A probe tests expiry itself, so no verdict waits for this class.

    /** How many entries a new key at the limit looks through, before it asks the table's ages instead. */
    private static final int PATIENCE = 1024;

    private final Reporter reporter;
    private final Tally tally;
    private final @Nullable Silences silences;
    private final KeyTable.SlotVisitor freeEarly = this::freeEarly;

    Sweeper(Decision decision, KeyTable table, Memory memory, Reporter reporter, Tally tally) {
        super(decision.expiry(), table, memory);
        this.reporter = reporter;
        this.tally = tally;
        silences =
                decision.silence().isFinite() ? new Silences(decision.silence(), table, memory, reporter, tally) : null;
    }

    /** Starts timing a key that has just been added to the table. */
    void watch(long hash, long seen) {
        if (span.isFinite()) {
            wheel.file(hash, seen);
        }
        if (silences != null) {
            silences.wheel.file(hash, seen);
        }
        tally.set(Tally.KEYS_HELD, table.size());
    }

    /** Reports a bounded number of the keys that are silent or dead, and returns how many entries it looked at. */
    int sweep(boolean exact) {
        int done = (silences == null ? 0 : silences.sweep(exact)) + visitDue(tally.watermark(), exact);
        tally.publish();
        return done;
    }

    /** Frees one dead key for the caller to report, or returns false if every key is alive. */
    boolean freeOneDead() {
        long watermark = tally.watermark();
        if (!canBeDue(watermark)) {
            return false;
        }
        for (int work = 0; work < PATIENCE || !table.ages.areKept(); work++) {
            if (isRefilling()) {
                work += refill();
            } else if (poll(watermark, true, 1) == 0) {
                return false;
            } else if (settle(prefetcher.hashes[0], watermark)) {
                return true;
            }
        }
        return table.ages.visitOne(span.horizon(watermark), freeEarly);
    }

    /** For a row dropped before step 5: a key's silence and expiry come before any later row of it, even such a one. */
    void catchUpOn(Entry row, long hash) {
        if (span.isFinite() || silences != null) {
            LongBuffer words = table.wordsOf(hash);
            int slot = table.find(words, hash, row);
            if (slot >= 0) {
                catchUpOn(words, slot);
            }
        }
    }

    /** Reports whatever is due of the slot's key, and frees it if it is dead. */
    void catchUpOn(LongBuffer words, int slot) {
        noticeSilence(words, slot);
        if (isDead(words, slot, tally.watermark())) {
            freeEarly(words, slot);
            reporter.expired();
        }
    }

    void noticeSilence(LongBuffer words, int slot) {
        if (silences != null) {
            silences.notice(words, slot);
        }
    }

    /** Ends the silence of a key that has just been renewed, and returns whether it had one. */
    boolean endSilence(LongBuffer words, int slot) {
        return silences != null && silences.end(words, slot);
    }

    /** Ends a key's life on command, unless it is over already. */
    void forget(Entry key) {
        long hash = table.hash(key);
        catchUpOn(key, hash);
        LongBuffer words = table.wordsOf(hash);
        int slot = table.find(words, hash, key);
        if (slot >= 0) {
            freeEarly(words, slot);
            reporter.forgotten();
        }
    }

    /** A key that holds rows never is. */
    boolean isDead(LongBuffer words, int slot, long present) {
        return span.hasExpired(table.format.seen(words, slot), present)
                && !table.format.has(words, slot, Notes.BACKLOG);
    }

    @Override
    void visit(long hash, long watermark) {
        if (settle(hash, watermark)) {
            reporter.expired();
        }
    }

    @Override
    void clear() {
        super.clear();
        table.clear();
        if (silences != null) {
            silences.clear();
        }
        tally.set(Tally.KEYS_HELD, 0);
    }

    @Override
    void reserve(long keys) {
        super.reserve(keys);
        if (silences != null) {
            silences.reserve(keys);
        }
    }

    /** Frees the entry's key if it is dead, and otherwise files the entry again. */
    private boolean settle(long hash, long watermark) {
        LongBuffer words = table.wordsOf(hash);
        int slot = table.findOldest(words, hash, span.horizon(watermark), Notes.BACKLOG);
        if (slot < 0) {
            return false;
        }
        long seen = table.format.seen(words, slot);
        if (!span.hasExpired(seen, watermark)) {
            wheel.file(hash, seen);
        } else if (table.format.has(words, slot, Notes.BACKLOG)) {
            // It dies as its last row leaves, unless it has been seen again by then, which is no earlier than this.
            wheel.file(hash, watermark);
        } else {
            free(hash, slot);
            return true;
        }
        return false;
    }

    private void freeEarly(LongBuffer words, int slot) {
        free(table.hashAt(words, slot), slot);
        noteLeftover();
    }

    private void free(long hash, int slot) {
        reporter.noteEnded(table.wordsOf(hash), slot);
        table.remove(hash, slot);
        tally.set(Tally.KEYS_HELD, table.size());
        if (silences != null) {
            silences.noteLeftover();
        }
    }
}
