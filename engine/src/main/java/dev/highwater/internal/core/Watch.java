package dev.highwater.internal.core;

import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Memory;
import dev.highwater.internal.table.Prefetcher;
import dev.highwater.internal.table.TimerWheel;
import java.nio.LongBuffer;

/** Looks at each key of the table once it may have been silent for a span. One thread only; allocates nothing. */
abstract class Watch {
    // The wheel holds one entry per key, its hash, filed under the time it was seen. A row that renews a key leaves the
    // wheel alone: the entry comes back early and is filed again. A key that is freed ahead of the wheel leaves its
    // entry behind, to be dropped when it finds nothing.

    /** The rows between two sweeps. */
    static final int INTERVAL = 64;

    /** The same after a sweep that found nothing due. */
    static final int QUIET_INTERVAL = 4 * INTERVAL;

    /** A row leaves at most one entry, which cascades a few times at most, so four looks a row keep pace with any load. */
    private static final int BUDGET = 4 * INTERVAL;

    private static final int NOT_REFILLING = -1;

    final TimerWheel wheel;
    final Expiry span;
    final KeyTable table;
    final Prefetcher prefetcher;

    private final KeyTable.SlotVisitor refile = this::refile;

    /** The next part of the table to file in a wheel that is being filled afresh. It is not polled meanwhile. */
    private int refillPart = NOT_REFILLING;

    Watch(Expiry span, KeyTable table, Memory memory) {
        this.span = span;
        this.table = table;
        wheel = new TimerWheel(memory, span.span());
        prefetcher = Prefetcher.forSweeps(table);
    }

    /** Deals with an entry that has come out of the wheel. */
    abstract void visit(long hash, long watermark);

    /** Files a key in a wheel that is being filled afresh. */
    void refile(LongBuffer words, int slot) {
        wheel.file(table.hashAt(words, slot), table.format.seen(words, slot));
    }

    /**
     * Visits a bounded number of entries that are due, and returns how many. Unless it is exact, it leaves those that fell
     * due in the last sixteenth of the span.
     */
    final int visitDue(long watermark, boolean exact) {
        int done = isRefilling() ? refill() : 0;
        for (int count; done < BUDGET && (count = poll(watermark, exact, Prefetcher.BLOCK)) > 0; done += count) {
            prefetcher.touch(count);
            for (int i = 0; i < count; i++) {
                visit(prefetcher.hashes[i], watermark);
            }
        }
        return done;
    }

    /** To be called when a key has been freed that may have left its entry behind. */
    final void noteLeftover() {
        // If the key returns, its old entry passes for the new one's twin and never leaves. So once such entries
        // outnumber a quarter of the slots, which pays for the scan, the wheel is filled afresh.
        if (!isRefilling() && wheel.size() - table.size() > table.capacity() / 4) {
            wheel.clear();
            refillPart = 0;
            refill();
        }
    }

    void clear() {
        wheel.clear();
        refillPart = NOT_REFILLING;
    }

    /** Allocates all that the wheel can need for this many keys in a table of its present size. */
    void reserve(long keys) {
        if (span.isFinite() && keys > 0) {
            wheel.reserve(keys + table.capacity() / 4 + 1);
        }
    }

    final boolean isRefilling() {
        return refillPart != NOT_REFILLING;
    }

    final boolean canBeDue(long watermark) {
        return span.hasExpired(Long.MIN_VALUE, watermark);
    }

    /** Takes entries out of the wheel into the prefetcher, and returns how many. */
    final int poll(long watermark, boolean exact, int limit) {
        return canBeDue(watermark) ? wheel.poll(span.horizon(watermark), exact, prefetcher.hashes, limit) : 0;
    }

    /** Files one part of the table, which counts as a whole sweep. A key added meanwhile may get a twin entry. */
    final int refill() {
        table.forEachIn(refillPart, refile);
        refillPart = refillPart + 1 < table.parts() ? refillPart + 1 : NOT_REFILLING;
        return BUDGET;
    }
}
