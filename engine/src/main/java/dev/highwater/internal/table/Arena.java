package dev.highwater.internal.table;

import java.nio.LongBuffer;
import java.util.Arrays;

/** Hands out chunks of off-heap words and reuses the ones given back. All are one size, so nothing fragments. */
final class Arena {
    // Chunks are cut from pages and never move. The free ones are linked through their first words.

    static final long NONE = -1;

    private static final int PAGE_SHIFT = 14;
    private static final int PAGE_WORDS = 1 << PAGE_SHIFT;

    private final Memory memory;
    private final int chunkWords;
    private LongBuffer[] pages = new LongBuffer[16];
    private int pageCount;
    private long top;
    private long firstFree = NONE;

    /** The size is a power of two. */
    Arena(Memory memory, int chunkWords) {
        this.memory = memory;
        this.chunkWords = chunkWords;
    }

    /** Returns the address of a chunk. */
    long allocate() {
        long chunk = firstFree;
        if (chunk == NONE) {
            reserve(top + chunkWords);
            chunk = top;
            top += chunkWords;
        } else {
            firstFree = get(chunk);
        }
        return chunk;
    }

    /** Takes back a chain of chunks, each of which but the last has the address of the next as its first word. */
    void free(long first, long last) {
        put(last, firstFree);
        firstFree = first;
    }

    long get(long address) {
        return page(address).get(offset(address));
    }

    void put(long address, long word) {
        page(address).put(offset(address), word);
    }

    /** Makes sure that pages exist for this many words in all. */
    void reserve(long words) {
        while ((long) pageCount << PAGE_SHIFT < words) {
            if (pageCount == pages.length) {
                pages = Arrays.copyOf(pages, 2 * pageCount);
            }
            pages[pageCount] = memory.allocate(PAGE_WORDS);
            pageCount++;
        }
    }

    /** Takes back every chunk and keeps the pages. */
    void clear() {
        firstFree = NONE;
        top = 0;
    }

    private LongBuffer page(long address) {
        return pages[(int) (address >>> PAGE_SHIFT)];
    }

    private static int offset(long address) {
        return (int) address & (PAGE_WORDS - 1);
    }
}
