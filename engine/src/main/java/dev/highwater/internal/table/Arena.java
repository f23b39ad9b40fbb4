package dev.highwater.internal.table;

import java.nio.LongBuffer;
import java.util.Arrays;

/** Hands out chunks of off-heap words and reuses the ones given back. All are one size, so nothing fragments. */
public final class Arena {
    // Chunks are cut from pages and never move. The free ones are linked through their first words.

    public static final long NONE = -1;

    private static final int PAGE_SHIFT = 14;
    private static final int PAGE_WORDS = 1 << PAGE_SHIFT;

    private final Memory memory;
    private final int chunkWords;
    private LongBuffer[] pages = new LongBuffer[16];
    private int pageCount;
    private long top;
    private long firstFree = NONE;

    /** A chunk has at most 16,384 words. */
    public Arena(Memory memory, int chunkWords) {
        this.memory = memory;
        this.chunkWords = chunkWords;
    }

    /** Returns the address of a chunk. */
    public long allocate() {
        long chunk = firstFree;
        if (chunk == NONE) {
            if (offset(top) + chunkWords > PAGE_WORDS) {
                top += PAGE_WORDS - offset(top);
            }
            reserve(top + chunkWords);
            chunk = top;
            top += chunkWords;
        } else {
            firstFree = get(chunk);
        }
        return chunk;
    }

    /** Takes back a chain of chunks, each of which but the last has the address of the next as its first word. */
    public void free(long first, long last) {
        put(last, firstFree);
        firstFree = first;
    }

    public long get(long address) {
        return page(address).get(offset(address));
    }

    public void put(long address, long word) {
        page(address).put(offset(address), word);
    }

    /** Makes sure that pages exist for this many words in all. */
    public void reserve(long words) {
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

    /** The page that holds an address, and with it the whole chunk. */
    public LongBuffer page(long address) {
        return pages[(int) (address >>> PAGE_SHIFT)];
    }

    public static int offset(long address) {
        return (int) address & (PAGE_WORDS - 1);
    }
}
