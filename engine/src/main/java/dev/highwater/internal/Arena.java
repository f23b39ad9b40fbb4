package dev.highwater.internal;

import java.util.Arrays;

/** Hands out runs of off-heap words and reuses the ones given back. A run never moves. */
final class Arena {
    // Runs are cut from pages in powers of two. Each size has a free list, linked through the first word of each run.
    // Sizes never merge, so the footprint is the sum of each size's peak.

    static final long NONE = -1;

    private static final int PAGE_SHIFT = 14;
    private static final int PAGE_WORDS = 1 << PAGE_SHIFT;

    private final Memory memory;
    private final long[] freeLists = new long[PAGE_SHIFT + 1];
    private Block[] pages = new Block[16];
    private int pageCount;
    private long top;

    Arena(Memory memory) {
        this.memory = memory;
        clear();
    }

    /** Returns the address of a run of at least this many words. */
    long allocate(int words) {
        int size = sizeClass(words);
        long address = freeLists[size];
        if (address == NONE) {
            return cut(1 << size);
        }
        freeLists[size] = get(address);
        return address;
    }

    void free(long address, int words) {
        int size = sizeClass(words);
        put(address, freeLists[size]);
        freeLists[size] = address;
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
            pages[pageCount] = memory.own(new Block(PAGE_WORDS));
            pageCount++;
        }
    }

    /** Takes back every run and keeps the pages. */
    void clear() {
        Arrays.fill(freeLists, NONE);
        top = 0;
    }

    private long cut(int words) {
        long nextPage = (top | (PAGE_WORDS - 1)) + 1;
        long address = top + words <= nextPage ? top : nextPage;
        reserve(address + words);
        top = address + words;
        return address;
    }

    private Block page(long address) {
        return pages[(int) (address >>> PAGE_SHIFT)];
    }

    private static int offset(long address) {
        return (int) address & (PAGE_WORDS - 1);
    }

    private static int sizeClass(int words) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(words - 1);
    }
}
