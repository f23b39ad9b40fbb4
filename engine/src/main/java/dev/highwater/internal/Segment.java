package dev.highwater.internal;

/** One fixed-size piece of the table, probed linearly and in a circle. A slot is named by its first word's index. */
public final class Segment extends Block {
    /** The first word of a slot that holds no key. */
    static final long FREE = Long.MIN_VALUE;

    /** A cache line. A segment ends with one that is unused, so that reading ahead of the last slot needs no test. */
    static final int LINE_WORDS = 8;

    private static final int MAX_WORDS = 64 * 1024;

    private final int slotWords;
    private final int homeShift;
    private final int end;

    int size;

    /** How many low bits of the directory index all keys here share. */
    int depth;

    Segment(int slotWords) {
        super(slotsFor(slotWords) * slotWords + LINE_WORDS);
        this.slotWords = slotWords;
        homeShift = homeShift(slotWords);
        end = slotsFor(slotWords) * slotWords;
        clear();
    }

    /** As many as fit in 512 KiB, which bounds the pause for a split. */
    static int slotsFor(int slotWords) {
        return Integer.highestOneBit(MAX_WORDS / slotWords);
    }

    /** A key's home, where the search for it starts, comes from the top of its hash. */
    static int homeShift(int slotWords) {
        return Long.SIZE - Integer.numberOfTrailingZeros(slotsFor(slotWords));
    }

    static int home(long hash, int homeShift, int slotWords) {
        return (int) (hash >>> homeShift) * slotWords;
    }

    int home(long hash) {
        return home(hash, homeShift, slotWords);
    }

    int next(int slot) {
        return slot + slotWords == end ? 0 : slot + slotWords;
    }

    /** How far a search goes from one slot to reach another. */
    int distance(int from, int to) {
        return to - from + ((to - from) >> 31 & end);
    }

    boolean isFree(int slot) {
        return get(slot) == FREE;
    }

    /** There is always one, since the table splits a segment long before it is full. */
    int freeSlotFor(long hash) {
        int slot = home(hash);
        while (!isFree(slot)) {
            slot = next(slot);
        }
        return slot;
    }

    void release(int slot) {
        put(slot, FREE);
        size--;
    }

    /** Every slot has three words, and most have no more. */
    void copySlot(Segment source, int from, int to) {
        put(to, source.get(from));
        put(to + 1, source.get(from + 1));
        put(to + 2, source.get(from + 2));
        for (int i = 3; i < slotWords; i++) {
            put(to + i, source.get(from + i));
        }
    }

    void forEach(KeyTable.Visitor visitor) {
        for (int slot = 0; slot < end; slot += slotWords) {
            if (!isFree(slot)) {
                visitor.visit(this, slot);
            }
        }
    }

    void clear() {
        for (int slot = 0; slot < end; slot += slotWords) {
            put(slot, FREE);
        }
        size = 0;
    }
}
