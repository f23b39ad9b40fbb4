package dev.highwater.internal.table;

import java.nio.LongBuffer;

/** Brings the slots of a block of keys into the cache together, before they are needed one by one. */
public final class Prefetcher {
    public static final int BLOCK = 64;

    public final long[] hashes = new long[BLOCK];

    private final KeyTable table;

    /** Java has no prefetch instruction, so the slots are read, and their sum is kept to make the reads count. */
    @SuppressWarnings("unused")
    private long sink;

    public Prefetcher(KeyTable table) {
        this.table = table;
    }

    /**
     * Loads the first two cache lines of the search for each of the first so many {@link #hashes}, unless the table is in
     * the cache anyway. The loads do not depend on one another, so their misses overlap.
     */
    public void touch(int count) {
        if (table.outgrewCache()) {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                LongBuffer words = table.wordsOf(hashes[i]);
                int home = table.format.home(hashes[i]);
                sum += words.get(home) + words.get(home + Memory.LINE_WORDS);
            }
            sink = sum;
        }
    }
}
