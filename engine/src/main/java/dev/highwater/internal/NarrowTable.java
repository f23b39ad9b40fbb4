package dev.highwater.internal;

import java.nio.LongBuffer;

/**
 * A view of a {@link KeyTable} whose keys and maxima are one word each. Knowing the shape as constants, it needs nothing
 * of a segment but its words. What it finds means nothing unless the key is {@linkplain Cell#isInline inline}, and
 * whatever it stores must be.
 */
public final class NarrowTable {
    private static final int SLOT_WORDS = KeyTable.MAXIMUM_OFFSET + 1;
    private static final int HOME_SHIFT = Segment.homeShift(SLOT_WORDS);
    private static final int LAST_SLOT = (Segment.slotsFor(SLOT_WORDS) - 1) * SLOT_WORDS;

    private NarrowTable() {}

    /** Returns the key's slot, or else the complement of the free slot where it belongs. */
    public static int search(LongBuffer words, long hash, long key) {
        int slot = Segment.home(hash, HOME_SHIFT, SLOT_WORDS);
        for (long held = words.get(slot); held != key; held = words.get(slot)) {
            if (held == Segment.FREE) {
                return ~slot;
            }
            slot = slot == LAST_SLOT ? 0 : slot + SLOT_WORDS;
        }
        return slot;
    }

    public static long seen(LongBuffer words, int slot) {
        return words.get(slot + KeyTable.SEEN_OFFSET);
    }

    /** The maximum, or if that is not inline, a word that is not inline either. */
    public static long maximum(LongBuffer words, int slot) {
        return words.get(slot + KeyTable.MAXIMUM_OFFSET);
    }

    public static void update(LongBuffer words, int slot, long maximum, long seen) {
        words.put(slot + KeyTable.SEEN_OFFSET, seen);
        words.put(slot + KeyTable.MAXIMUM_OFFSET, maximum);
    }

    /** Puts a key in the free slot where it belongs, or returns false if the table must grow first. */
    public static boolean tryInsert(KeyTable table, long hash, int free, long key, long maximum, long seen) {
        Segment segment = table.segmentOf(hash);
        if (!table.tryCount(segment)) {
            return false;
        }
        segment.put(free, key);
        update(segment.words, free, maximum, seen);
        return true;
    }
}
