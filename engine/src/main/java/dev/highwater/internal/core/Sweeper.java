package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Memory;
import dev.highwater.internal.table.Prefetcher;
import dev.highwater.internal.table.TimerWheel;
import java.nio.LongBuffer;

/** Frees the slots of keys whose lives have ended. One thread only; allocates nothing. */
final class Sweeper {
    // A probe tests expiry itself, so no verdict waits for this class. The wheel holds one entry per key, its hash,
    // filed under the time it was seen. A row that renews a key leaves the wheel alone: the entry comes back early and
    // is filed again. A key forgotten on command leaves its entry behind, to be dropped when it finds nothing.

    /** The rows between two sweeps. */
    static final int INTERVAL = 64;

    /** The same after a sweep that found nothing due. */
    static final int QUIET_INTERVAL = 4 * INTERVAL;

    /** A row leaves at most one entry, which cascades a few times at most, so four looks a row keep pace with any load. */
    private static final int BUDGET = 4 * INTERVAL;

    /** How many entries a new key at the limit looks through, before it asks the table's ages instead. */
    private static final int PATIENCE = 1024;

    private static final int NOT_REFILLING = -1;

    final TimerWheel wheel;

    private final Expiry expiry;
    private final KeyTable table;
    private final Reporter reporter;
    private final Tally tally;
    private final Prefetcher prefetcher;
    private final KeyTable.SlotVisitor refile = this::refile;
    private final KeyTable.SlotVisitor freeEarly = this::freeEarly;

    /** The next part of the table to file in a wheel that is being filled afresh. It is not polled meanwhile. */
    private int refillPart = NOT_REFILLING;

    Sweeper(Expiry expiry, KeyTable table, Memory memory, Reporter reporter, Tally tally) {
        this.expiry = expiry;
        this.table = table;
        this.reporter = reporter;
        this.tally = tally;
        wheel = new TimerWheel(memory, expiry.span());
        prefetcher = new Prefetcher(table);
    }

    /** Starts timing a key that has just been added to the table. */
    void watch(long hash, long seen) {
        if (expiry.isFinite()) {
            wheel.file(hash, seen);
        }
        tally.set(Tally.KEYS_HELD, table.size());
    }

    /**
     * Looks at a bounded number of entries that are due, reports each key that it frees, and returns how many it looked
     * at. Unless it is exact, it leaves keys that died in the last sixteenth of an expiry.
     */
    int sweep(boolean exact) {
        long watermark = tally.watermark();
        int done = isRefilling() ? refill() : 0;
        for (int count; done < BUDGET && (count = poll(watermark, exact, Prefetcher.BLOCK)) > 0; done += count) {
            prefetcher.touch(count);
            for (int i = 0; i < count; i++) {
                if (settle(prefetcher.hashes[i], watermark)) {
                    reporter.expired();
                }
            }
        }
        tally.publish();
        return done;
    }

    /** Frees one dead key for the caller to report, or returns false if every key is alive. */
    boolean freeOneDead() {
        long watermark = tally.watermark();
        if (!canBeDead(watermark)) {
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
        return table.ages.visitOne(expiry.horizon(watermark), freeEarly);
    }

    /** For a row dropped before step 5: a key's expiry is reported before any later row of it, even such a one. */
    void freeIfDead(Entry row, long hash) {
        if (expiry.isFinite()) {
            LongBuffer words = table.wordsOf(hash);
            int slot = table.find(words, hash, row);
            if (slot >= 0 && isDead(words, slot)) {
                freeEarly(words, slot);
                reporter.expired();
            }
        }
    }

    /** Ends a key's life on command, unless it is over already. */
    void forget(Entry key) {
        long hash = table.hash(key);
        freeIfDead(key, hash);
        LongBuffer words = table.wordsOf(hash);
        int slot = table.find(words, hash, key);
        if (slot >= 0) {
            freeEarly(words, slot);
            reporter.forgotten();
        }
    }

    boolean isDead(LongBuffer words, int slot) {
        return expiry.hasExpired(table.format.seen(words, slot), tally.watermark());
    }

    void clear() {
        table.clear();
        wheel.clear();
        refillPart = NOT_REFILLING;
        tally.set(Tally.KEYS_HELD, 0);
    }

    /** Allocates all that the wheel can need for this many keys in a table of its present size. */
    void reserve(long keys) {
        if (expiry.isFinite() && keys > 0) {
            wheel.reserve(keys + table.capacity() / 4 + 1);
        }
    }

    boolean isRefilling() {
        return refillPart != NOT_REFILLING;
    }

    private boolean canBeDead(long watermark) {
        return expiry.hasExpired(Long.MIN_VALUE, watermark);
    }

    private int poll(long watermark, boolean exact, int limit) {
        return canBeDead(watermark) ? wheel.poll(expiry.horizon(watermark), exact, prefetcher.hashes, limit) : 0;
    }

    /** Frees the entry's key if it is dead, and otherwise files the entry again. */
    private boolean settle(long hash, long watermark) {
        LongBuffer words = table.wordsOf(hash);
        int slot = table.findOldest(words, hash, expiry.horizon(watermark));
        if (slot < 0) {
            return false;
        }
        long seen = table.format.seen(words, slot);
        if (!expiry.hasExpired(seen, watermark)) {
            wheel.file(hash, seen);
            return false;
        }
        free(hash, slot);
        return true;
    }

    private void freeEarly(LongBuffer words, int slot) {
        free(table.hashAt(words, slot), slot);
        // If the key returns, its old entry passes for the new one's twin and never leaves. So once such entries
        // outnumber a quarter of the slots, which pays for the scan, the wheel is filled afresh.
        if (!isRefilling() && wheel.size() - table.size() > table.capacity() / 4) {
            wheel.clear();
            refillPart = 0;
            refill();
        }
    }

    /** Files one part of the table, which counts as a whole sweep. A key added meanwhile may get a twin entry. */
    private int refill() {
        table.forEachIn(refillPart, refile);
        refillPart = refillPart + 1 < table.parts() ? refillPart + 1 : NOT_REFILLING;
        return BUDGET;
    }

    private void free(long hash, int slot) {
        reporter.noteEnded(table.wordsOf(hash), slot);
        table.remove(hash, slot);
        tally.set(Tally.KEYS_HELD, table.size());
    }

    private void refile(LongBuffer words, int slot) {
        wheel.file(table.hashAt(words, slot), table.format.seen(words, slot));
    }
}
