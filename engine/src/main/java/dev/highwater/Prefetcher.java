package dev.highwater;

import dev.highwater.internal.KeyTable;

/** Brings the slots of a batch of keys into the cache together, before they are needed one by one. */
final class Prefetcher {
    static final int BLOCK = 64;

    final long[] hashes = new long[BLOCK];

    private final KeyTable table;

    /** Java has no prefetch instruction, so the slots are read, and their sum is kept to make the reads count. */
    @SuppressWarnings("unused")
    private long sink;

    Prefetcher(KeyTable table) {
        this.table = table;
    }

    boolean pays() {
        return table.outgrewCache();
    }

    /** For the first so many {@link #hashes}. */
    void touch(int count) {
        if (pays()) {
            sink = table.touch(hashes, count);
        }
    }
}
