package dev.highwater.internal.table;

import java.nio.LongBuffer;

/** Brings the slots of a block of keys into the cache together, before they are needed one by one. */
public final class Prefetcher {
    public static final int BLOCK = 64;

    static final int MAX_LINES = 3;

    public final long[] hashes = new long[BLOCK];

    private final KeyTable table;

    /** Enough for the few slots in which a search nearly always ends. */
    private final int lines;

    /** Java has no prefetch instruction, so the slots are read, and their sum is kept to make the reads count. */
    @SuppressWarnings("unused")
    private long sink;

    public Prefetcher(KeyTable table) {
        this.table = table;
        lines = Math.min(MAX_LINES, (table.format.slotWords() + 1) / 2);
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
     * on one another, so their misses overlap.
     */
    public void touchAlways(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            LongBuffer words = table.wordsOf(hashes[i]);
            int home = table.format.home(hashes[i]);
            sum += words.get(home) + words.get(home + Memory.LINE_WORDS);
            for (int line = 2; line < lines; line++) {
                sum += words.get(home + line * Memory.LINE_WORDS);
            }
        }
        sink = sum;
    }
}
