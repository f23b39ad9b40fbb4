package dev.highwater.internal.table;

import java.nio.LongBuffer;

/** Brings the slots of a block of keys into the cache together, before they are needed one by one. */
public final class Prefetcher {
    public static final int BLOCK = 64;

    /** A segment has this many lines after its slots, so that no read here can overrun it. */
    static final int MAX_LINES = 3;

    public final long[] hashes = new long[BLOCK];

    private final int[] homes = new int[BLOCK];
    private final KeyTable table;
    private final boolean readsThirdLine;

    /** Java has no prefetch instruction, so the slots are read, and their sum is kept to make the reads count. */
    @SuppressWarnings("unused")
    private long sink;

    private Prefetcher(KeyTable table, boolean readsThirdLine) {
        this.table = table;
        this.readsThirdLine = readsThirdLine;
    }

    /** Fetches the few slots in which a search nearly always ends. */
    public static Prefetcher forSearches(KeyTable table) {
        return new Prefetcher(table, table.format.slotWords() > Memory.LINE_WORDS / 2);
    }

    /** A sweep may remove its key, and a removal reads on as far as a free slot. */
    public static Prefetcher forSweeps(KeyTable table) {
        return new Prefetcher(table, true);
    }

    /** Fills the hashes from keys of one word, and touches them. In place, as only a loop with one index is vectorised. */
    public void touch(long[] keys, int from, int count) {
        System.arraycopy(keys, from, hashes, 0, count);
        for (int i = 0; i < count; i++) {
            hashes[i] = table.hasher.of(hashes[i]);
        }
        touch(count);
    }

    /** Touches them, unless the table is in the cache anyway. */
    public void touch(int count) {
        if (table.outgrewCache()) {
            touchAlways(count);
        }
    }

    /**
     * Loads the first cache lines of the search for each of the first so many {@link #hashes}. The loads do not depend
     * on one another, so their misses overlap: the more so, the fewer instructions lie between them.
     */
    public void touchAlways(int count) {
        SlotFormat format = table.format;
        for (int i = 0; i < count; i++) {
            homes[i] = format.home(hashes[i]);
        }
        LongBuffer[] segments = table.segments();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            LongBuffer words = Directory.wordsOf(segments, hashes[i]);
            int home = SlotFormat.narrow(homes[i]);
            if (readsThirdLine) {
                sum += words.get(home + (MAX_LINES - 1) * Memory.LINE_WORDS);
            }
            sum += words.get(home + Memory.LINE_WORDS) + words.get(home);
        }
        sink = sum;
    }
}
