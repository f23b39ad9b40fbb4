package dev.highwater.internal;

/** One fixed-size, open-addressed piece of the table. A slot is named by its first word's index. */
public final class Segment extends Block {
    // Slots come in groups of seven behind a control word, so one load and no loop finds the candidates:
    //
    //   byte      0       1             6        7        8
    //          +-------+-------+-----+-------+----------+--------+-----+--------+
    //          | tag 0 | tag 1 | ... | tag 6 | overflow | slot 0 | ... | slot 6 |
    //          +-------+-------+-----+-------+----------+--------+-----+--------+
    //
    // A tag is 0 for a free slot, else seven bits of the hash under a set top bit. The overflow byte counts the keys
    // that found this group full and went on to the next. A search stops where it is 0, so removal needs no
    // tombstone and moves nothing. A count that reaches 255 sticks.

    static final int GROUP_SLOTS = 7;

    /** The candidate bit of the last slot in a group. */
    static final long LAST_SLOT = 0x0080_0000_0000_0000L;

    private static final long LOW_BITS = 0x0001_0101_0101_0101L;
    private static final long HIGH_BITS = 0x0080_8080_8080_8080L;
    private static final int OVERFLOW_SHIFT = 56;
    private static final int STUCK = 255;

    private final int groupMask;
    private final int groupWords;
    private final int slotWords;
    private int size;

    /** How many low bits of the directory index all keys here share. */
    int depth;

    Segment(int groups, int slotWords) {
        super(groups * groupWords(slotWords));
        this.groupMask = groups - 1;
        this.groupWords = groupWords(slotWords);
        this.slotWords = slotWords;
    }

    /** As many as fit in 512 KiB, which bounds the pause for a split. */
    static int groupsFor(int slotWords) {
        return Integer.highestOneBit(64 * 1024 / groupWords(slotWords));
    }

    static int groupWords(int slotWords) {
        return 1 + GROUP_SLOTS * slotWords;
    }

    /** A set bit for each slot whose tag fits the hash; rarely also for another occupied slot. */
    static long candidates(long control, long hash) {
        long difference = control ^ (tag(hash) * LOW_BITS);
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    /** The tag is the top of the hash, and the group comes next. */
    static int groupBits(long hash) {
        return (int) (hash >>> 45);
    }

    static long occupied(long control) {
        return control & HIGH_BITS;
    }

    /** The index in its group of the lowest bit in a set of candidates. */
    static int index(long bits) {
        return Long.numberOfTrailingZeros(bits) >>> 3;
    }

    int size() {
        return size;
    }

    int home(long hash) {
        return groupBits(hash) & groupMask;
    }

    int next(int group) {
        return (group + 1) & groupMask;
    }

    /** Whether a search for this hash must go on past this group. */
    boolean continues(long control, int group, long hash) {
        return control >>> OVERFLOW_SHIFT != 0 && next(group) != home(hash);
    }

    long control(int group) {
        return get(group * groupWords);
    }

    /** The slot of the lowest bit in a set of candidates. */
    int slot(int group, long bits) {
        return group * groupWords + 1 + index(bits) * slotWords;
    }

    /** Takes a free slot for the hash. The table splits a segment long before it is full. */
    int claim(long hash) {
        for (int group = home(hash); ; group = next(group)) {
            long control = control(group);
            long free = ~control & HIGH_BITS;
            if (free != 0) {
                put(group * groupWords, control | tag(hash) << (Long.numberOfTrailingZeros(free) - 7));
                size++;
                return slot(group, free);
            }
            countOverflow(group, 1);
        }
    }

    void release(long hash, int slot) {
        int owner = slot / groupWords;
        for (int group = home(hash); group != owner; group = next(group)) {
            countOverflow(group, -1);
        }
        int index = (slot - owner * groupWords - 1) / slotWords;
        put(owner * groupWords, control(owner) & ~(0xFFL << (index * Byte.SIZE)));
        size--;
    }

    void copySlot(Segment source, int from, int to) {
        for (int i = 0; i < slotWords; i++) {
            put(to + i, source.get(from + i));
        }
    }

    void clear() {
        for (int group = 0; group <= groupMask; group++) {
            put(group * groupWords, 0);
        }
        size = 0;
    }

    private void countOverflow(int group, long change) {
        long control = control(group);
        if (control >>> OVERFLOW_SHIFT != STUCK) {
            put(group * groupWords, control + (change << OVERFLOW_SHIFT));
        }
    }

    private static long tag(long hash) {
        return hash >>> 56 | 0x80;
    }
}
