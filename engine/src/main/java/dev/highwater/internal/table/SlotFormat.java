package dev.highwater.internal.table;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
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
    //   | key, inline | maximum, inline | seen | flags | suspect |
    //
    // The last two are the key's Notes, and are there only as far as the rule needs them.
    // A spilled value has a reference as its first word. A spilled key has its hash as its second, if there is one.

    /** In place of the key's first word. */
    static final long FREE = Long.MIN_VALUE;

    /** 512 KiB, which bounds the pause for a split. */
    private static final int MAX_SEGMENT_WORDS = 64 * 1024;

    public static SlotFormat of(int keyWords, int orderWords, int noteWords) {
        int slotWords = 1 + keyWords + orderWords + noteWords;
        int slots = Integer.highestOneBit(MAX_SEGMENT_WORDS / slotWords);
        return new SlotFormat(
                keyWords, orderWords, slotWords, Long.SIZE - Integer.numberOfTrailingZeros(slots), slots * slotWords);
    }

    /** Returns the slot of an inline key, or else the complement of the free slot where it belongs. */
    int search(LongBuffer words, long hash, long key, Entry entry) {
        int home = home(hash);
        return holds(words, home, key, entry) ? home : searchPast(words, home, key, entry);
    }

    /** The same, from a slot that does not hold it. */
    public int searchPast(LongBuffer words, int from, long key, Entry entry) {
        int slot = from;
        while (!isFree(words, slot)) {
            slot = next(slot);
            if (holds(words, slot, key, entry)) {
                return slot;
            }
        }
        return ~slot;
    }

    /** Whether the slot has the entry's inline key, whose first word is given. */
    public boolean holds(LongBuffer words, int slot, long key, Entry entry) {
        return get(words, slot) == key && (keyWords == 1 || holdsRest(words, slot, entry));
    }

    /** The slot as it is, in a way that shows the compiler its range, which spares half of each bounds check. */
    public static int narrow(int slot) {
        return slot & (MAX_SEGMENT_WORDS - 1);
    }

    /** A word of the slot's maximum. */
    public long maximum(LongBuffer words, int slot, int index) {
        return get(words, slot + keyWords + index);
    }

    /** The same word of the entry's order. */
    public long order(Entry entry, int index) {
        return entry.words[Entry.KEY + keyWords + index];
    }

    public void order(Entry entry, int index, long word) {
        entry.words[Entry.KEY + keyWords + index] = word;
    }

    /** Replaces an inline maximum with an inline order. */
    public void writeMaximum(LongBuffer words, int slot, long order, Entry entry) {
        put(words, slot + keyWords, order);
        write(words, slot, keyWords + 1, orderWords - 1, entry);
    }

    /** Makes an inline maximum the entry's order. */
    public void readMaximum(LongBuffer words, int slot, Entry entry) {
        read(words, slot, keyWords, orderWords, entry);
    }

    public long seen(LongBuffer words, int slot) {
        return get(words, slot + keyWords + orderWords);
    }

    public void seen(LongBuffer words, int slot, long seen) {
        words.put(slot + keyWords + orderWords, seen);
    }

    public long flags(LongBuffer words, int slot) {
        return noteWords() > 0 ? get(words, slot + keyWords + orderWords + 1) : 0;
    }

    public void flags(LongBuffer words, int slot, long flags) {
        if (noteWords() > 0) {
            put(words, slot + keyWords + orderWords + 1, flags);
        }
    }

    /** Whether the slot's key has any of these flags. */
    public boolean has(LongBuffer words, int slot, long anyOf) {
        return (flags(words, slot) & anyOf) != 0;
    }

    public void raise(LongBuffer words, int slot, long flags) {
        flags(words, slot, flags(words, slot) | flags);
    }

    public void lower(LongBuffer words, int slot, long flags) {
        flags(words, slot, flags(words, slot) & ~flags);
    }

    /** Makes this sequence the key's suspect. */
    public void suspect(LongBuffer words, int slot, long sequence) {
        raise(words, slot, Notes.SUSPECTS);
        put(words, slot + slotWords - 1, sequence);
    }

    public Notes readNotes(LongBuffer words, int slot, Notes into) {
        return into.set(flags(words, slot), noteWords() > 1 ? get(words, slot + slotWords - 1) : 0);
    }

    public void writeNotes(LongBuffer words, int slot, Notes notes) {
        flags(words, slot, notes.flags);
        if (notes.has(Notes.SUSPECTS)) {
            suspect(words, slot, notes.suspect);
        }
    }

    /** When the key was seen, or the end of time if it has any of these flags. */
    long seenUnless(LongBuffer words, int slot, long flags) {
        return has(words, slot, flags) ? Long.MAX_VALUE : seen(words, slot);
    }

    int slots() {
        return 1 << -homeShift;
    }

    public int home(long hash) {
        return narrow((int) (hash >>> homeShift) * slotWords);
    }

    int next(int slot) {
        return narrow(slot + slotWords == end ? 0 : slot + slotWords);
    }

    /** How far a search goes from one slot to reach another. */
    int distance(int from, int to) {
        return to - from + ((to - from) >> 31 & end);
    }

    static boolean isFree(LongBuffer words, int slot) {
        return get(words, slot) == FREE;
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
        put(target, to, get(source, from));
        put(target, to + 1, get(source, from + 1));
        put(target, to + 2, get(source, from + 2));
        for (int i = 3; i < slotWords; i++) {
            put(target, to + i, get(source, from + i));
        }
    }

    static void write(LongBuffer words, int slot, int offset, int width, Entry entry) {
        for (int i = 0; i < width; i++) {
            put(words, slot + offset + i, entry.words[Entry.KEY + offset + i]);
        }
    }

    static void read(LongBuffer words, int slot, int offset, int width, Entry entry) {
        for (int i = 0; i < width; i++) {
            entry.words[Entry.KEY + offset + i] = get(words, slot + offset + i);
        }
    }

    // The compiler inlines a buffer's methods only where it has seen them called often. These two always have been.

    static long get(LongBuffer words, int index) {
        return words.get(index);
    }

    private static void put(LongBuffer words, int index, long word) {
        words.put(index, word);
    }

    private int noteWords() {
        return slotWords - keyWords - orderWords - 1;
    }

    private boolean holdsRest(LongBuffer words, int slot, Entry entry) {
        for (int i = keyWords - 1; i > 0; i--) {
            if (get(words, slot + i) != entry.words[Entry.KEY + i]) {
                return false;
            }
        }
        return true;
    }
}
