package dev.highwater.internal.table;

import dev.highwater.internal.encoding.Entry;
import java.nio.LongBuffer;

/**
 * How slots lie in a segment of the table, and how inline values move between a slot and an {@link Entry}. It is a record
 * because the compiler trusts a record's fields: where it is a constant, every loop here unrolls.
 *
 * @param homeShift leaves the top of a hash, which says where in its segment the search for a key starts
 * @param end the index past the last slot, from which a search goes on at 0
 */
public record SlotFormat(int keyWords, int orderWords, int slotWords, int homeShift, int end) {
    // A slot is named by the index of its first word:
    //
    //   | seen | key, inline | maximum, inline |
    //
    // A spilled value has a reference as its first word. A spilled key has its hash as its second, if there is one.

    public static final int SEEN = 0;

    static final int KEY = 1;

    /** In place of the key's first word. */
    static final long FREE = Long.MIN_VALUE;

    /** From an offset in a slot to that of the same word in an entry. */
    static final int TO_ENTRY = Entry.KEY - KEY;

    /** 512 KiB, which bounds the pause for a split. */
    private static final int MAX_SEGMENT_WORDS = 64 * 1024;

    public static SlotFormat of(int keyWords, int orderWords) {
        int slotWords = KEY + keyWords + orderWords;
        int slots = Integer.highestOneBit(MAX_SEGMENT_WORDS / slotWords);
        return new SlotFormat(
                keyWords, orderWords, slotWords, Long.SIZE - Integer.numberOfTrailingZeros(slots), slots * slotWords);
    }

    /** Returns the slot of the entry's inline key, or else the complement of the free slot where it belongs. */
    public int search(LongBuffer words, long hash, Entry entry) {
        int slot = home(hash);
        while (!holds(words, slot, entry)) {
            if (isFree(words, slot)) {
                return ~slot;
            }
            slot = next(slot);
        }
        return slot;
    }

    /** A word of the slot's maximum. */
    public long maximum(LongBuffer words, int slot, int index) {
        return words.get(slot + maximumOffset() + index);
    }

    /** The same word of the entry's order. */
    public long order(Entry entry, int index) {
        return entry.word(TO_ENTRY + maximumOffset() + index);
    }

    /** Replaces an inline maximum with the entry's inline order. */
    public void writeMaximum(LongBuffer words, int slot, Entry entry) {
        write(words, slot, maximumOffset(), orderWords, entry);
    }

    /** Makes an inline maximum the entry's order. */
    public void readMaximum(LongBuffer words, int slot, Entry entry) {
        entry.begin(0);
        read(words, slot, maximumOffset(), orderWords, entry);
    }

    int maximumOffset() {
        return KEY + keyWords;
    }

    int slots() {
        return 1 << -homeShift;
    }

    int home(long hash) {
        return (int) (hash >>> homeShift) * slotWords;
    }

    int next(int slot) {
        return slot + slotWords == end ? 0 : slot + slotWords;
    }

    /** How far a search goes from one slot to reach another. */
    int distance(int from, int to) {
        return to - from + ((to - from) >> 31 & end);
    }

    static boolean isFree(LongBuffer words, int slot) {
        return words.get(slot + KEY) == FREE;
    }

    /** There is always one, since the table splits a segment long before it is full. */
    public int freeSlotFor(LongBuffer words, long hash) {
        int slot = home(hash);
        while (!isFree(words, slot)) {
            slot = next(slot);
        }
        return slot;
    }

    /** Every slot has three words, and most have no more. */
    void copy(LongBuffer source, int from, LongBuffer target, int to) {
        target.put(to, source.get(from));
        target.put(to + 1, source.get(from + 1));
        target.put(to + 2, source.get(from + 2));
        for (int i = 3; i < slotWords; i++) {
            target.put(to + i, source.get(from + i));
        }
    }

    static void write(LongBuffer words, int slot, int offset, int width, Entry entry) {
        for (int i = 0; i < width; i++) {
            words.put(slot + offset + i, entry.word(TO_ENTRY + offset + i));
        }
    }

    static void read(LongBuffer words, int slot, int offset, int width, Entry entry) {
        for (int i = 0; i < width; i++) {
            entry.word(TO_ENTRY + offset + i, words.get(slot + offset + i));
        }
    }

    private boolean holds(LongBuffer words, int slot, Entry entry) {
        long difference = 0;
        for (int i = 0; i < keyWords; i++) {
            difference |= words.get(slot + KEY + i) ^ entry.word(Entry.KEY + i);
        }
        return difference == 0;
    }
}
