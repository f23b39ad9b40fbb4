package dev.highwater;

import dev.highwater.internal.KeyTable;
import dev.highwater.internal.Memory;
import dev.highwater.internal.Segment;
import dev.highwater.internal.TimerWheel;
import dev.highwater.internal.Words;

/** Ends the lives of keys and frees their slots. One thread only; allocates nothing. */
final class Sweeper {
    // A probe tests expiry itself, so no verdict waits for this class. The wheel holds one entry per key, its hash,
    // filed under the time it was seen. A row that renews a key leaves the wheel alone: the entry comes back early and
    // is filed again. A key forgotten on command leaves its entry behind, to be dropped when it finds nothing.

    /** The key whose life ended last, and its maximum. */
    final Words endedKey = new Words();

    final Words endedMaximum = new Words();

    private final Decision decision;
    private final KeyTable table;
    private final TimerWheel wheel;
    private final Counters counters;
    private final Prefetcher prefetcher;
    private final KeyTable.Visitor refile = this::refile;

    Sweeper(Decision decision, KeyTable table, Memory memory, Counters counters) {
        this.decision = decision;
        this.table = table;
        this.counters = counters;
        wheel = new TimerWheel(memory, decision.expiry());
        prefetcher = new Prefetcher(table);
    }

    /** Starts timing a key that has just been added to the table. */
    void watch(long hash, long seen) {
        if (decision.expires()) {
            wheel.file(hash, seen);
        }
        counters.set(Counters.KEYS_HELD, table.size());
    }

    /**
     * Looks at up to about {@code budget} entries that are due, runs the callback for each key it frees, and returns how
     * many it looked at. Unless it is exact, it leaves keys that died in the last sixteenth of an expiry.
     */
    int sweep(long watermark, int budget, boolean exact, Runnable onExpired) {
        int done = 0;
        while (done < budget) {
            int count = poll(watermark, exact, Prefetcher.BLOCK);
            if (count == 0) {
                break;
            }
            prefetcher.touch(count);
            for (int i = 0; i < count; i++) {
                if (settle(prefetcher.hashes[i], watermark)) {
                    onExpired.run();
                }
            }
            done += count;
        }
        return done;
    }

    /** Frees one dead key, or returns false if every key is alive. */
    boolean reclaimOne(long watermark) {
        while (poll(watermark, true, 1) > 0) {
            if (settle(prefetcher.hashes[0], watermark)) {
                return true;
            }
        }
        return false;
    }

    void noteEnded(Segment segment, int slot) {
        table.keys().read(segment, slot, endedKey);
        table.maxima().read(segment, slot, endedMaximum);
    }

    /** Frees a key ahead of its time. */
    void forget(Segment segment, int slot) {
        free(segment, slot);
        // If the key returns, its old entry passes for the new one's twin and never leaves. So once such entries
        // outnumber a quarter of the slots, which pays for the scan, the wheel is filled afresh.
        if (wheel.size() - table.size() > table.capacity() / 4) {
            wheel.clear();
            table.forEach(refile);
        }
    }

    void clear() {
        table.clear();
        wheel.clear();
        counters.set(Counters.KEYS_HELD, 0);
    }

    /** Allocates all that the wheel can need for this many keys in a table of its present size. */
    void reserve(long keys) {
        if (decision.expires()) {
            wheel.reserve(keys + table.capacity() / 4 + 1);
        }
    }

    long wheelEntries() {
        return wheel.size();
    }

    private int poll(long watermark, boolean exact, int limit) {
        if (!decision.hasExpired(Long.MIN_VALUE, watermark)) {
            return 0;
        }
        return wheel.poll(horizon(watermark), exact, prefetcher.hashes, limit);
    }

    /** The latest time at which a key that is now dead can have been seen. */
    private long horizon(long watermark) {
        return watermark - decision.expiry();
    }

    /** Frees the entry's key if it is dead, and otherwise files the entry again. */
    private boolean settle(long hash, long watermark) {
        Segment segment = table.segmentOf(hash);
        int slot = table.findOldest(segment, hash, horizon(watermark));
        if (slot == KeyTable.ABSENT) {
            return false;
        }
        long seen = KeyTable.seen(segment, slot);
        if (!decision.hasExpired(seen, watermark)) {
            wheel.file(hash, seen);
            return false;
        }
        free(segment, slot);
        return true;
    }

    private void free(Segment segment, int slot) {
        noteEnded(segment, slot);
        table.remove(segment, slot);
        counters.set(Counters.KEYS_HELD, table.size());
    }

    private void refile(Segment segment, int slot) {
        wheel.file(table.hashAt(segment, slot), KeyTable.seen(segment, slot));
    }
}
