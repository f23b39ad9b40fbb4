package dev.highwater.internal;

/**
 * A view of a {@link KeyTable} whose keys and maxima are one word each. Knowing the shape as constants, it needs no
 * loops over words. Every key and maximum passed in must be {@linkplain Cell#isInline inline}, except where stated.
 */
public final class NarrowTable {
    static final int SLOT_WORDS = 3;

    private static final int MAXIMUM_OFFSET = 1;
    private static final int KEY_OFFSET = 2;
    private static final int GROUP_WORDS = Segment.groupWords(SLOT_WORDS);
    private static final int GROUP_MASK = Segment.groupsFor(SLOT_WORDS) - 1;
    private static final int LINE_WORDS = 8;

    private NarrowTable() {}

    /** The maximum, or if that is not inline, a word that is not inline either. */
    public static long maximum(Segment segment, int slot) {
        return segment.get(slot + MAXIMUM_OFFSET);
    }

    public static void maximum(Segment segment, int slot, long word) {
        segment.put(slot + MAXIMUM_OFFSET, word);
    }

    public static int find(Segment segment, long hash, long key) {
        int slot = guess(segment, hash, key);
        return slot != KeyTable.ABSENT ? slot : search(segment, hash, key);
    }

    /**
     * Makes one guess at the slot of each key in a range, inline or not, and gives {@link KeyTable#ABSENT} where it is
     * wrong. With no writes to the table between them, the lookups overlap.
     */
    public static void guessEach(KeyTable table, long[] hashes, long[] keys, int[] slots, int from, int to) {
        for (int i = from; i < to; i++) {
            slots[i] = Cell.isInline(keys[i]) ? guess(table.segmentOf(hashes[i]), hashes[i], keys[i]) : KeyTable.ABSENT;
        }
    }

    /** Like {@link KeyTable#insert}. */
    public static void insert(KeyTable table, long hash, long key, long maximum, long seen) {
        Segment segment = table.makeRoom(hash);
        int slot = segment.claim(hash);
        KeyTable.seen(segment, slot, seen);
        maximum(segment, slot, maximum);
        segment.put(slot + KEY_OFFSET, key);
    }

    static long key(Segment segment, int slot) {
        return segment.get(slot + KEY_OFFSET);
    }

    /** A group fills from the front, so its first three cache lines nearly always hold the slot. */
    static long touch(KeyTable table, long[] hashes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Segment segment = table.segmentOf(hashes[i]);
            int control = control(hashes[i]);
            sum += segment.get(control) + segment.get(control + LINE_WORDS) + segment.get(control + 2 * LINE_WORDS);
        }
        return sum;
    }

    /** Tries the first candidate in the key's home group, which is nearly always the one. */
    public static int guess(Segment segment, long hash, long key) {
        int control = control(hash);
        long bits = Segment.candidates(segment.get(control), hash);
        int slot = control + 1 + Segment.index(bits) * SLOT_WORDS;
        return bits != 0 && key(segment, slot) == key ? slot : KeyTable.ABSENT;
    }

    private static int search(Segment segment, long hash, long key) {
        for (int group = segment.home(hash); ; group = segment.next(group)) {
            long control = segment.control(group);
            for (long bits = Segment.candidates(control, hash); bits != 0; bits &= bits - 1) {
                if (key(segment, segment.slot(group, bits)) == key) {
                    return segment.slot(group, bits);
                }
            }
            if (!segment.continues(control, group, hash)) {
                return KeyTable.ABSENT;
            }
        }
    }

    private static int control(long hash) {
        return (Segment.groupBits(hash) & GROUP_MASK) * GROUP_WORDS;
    }
}
