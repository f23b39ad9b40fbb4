package dev.highwater.internal;

/**
 * The part of a slot that holds one value, the key or the maximum: inline and padded with zeros when it fits, else in
 * the arena. No value may be a prefix of another, which is why an inline one needs no length.
 */
public final class Cell {
    // A first word among the lowest 2^44 is an arena address, and the run there is [length][words...]. The lowest of
    // all marks a free slot.
    // A value that happens to begin with such a word goes to the arena too, so nothing is reserved from the user.

    private static final long FIRST_ADDRESS = Segment.FREE + 1;
    private static final long FIRST_INLINE = Long.MIN_VALUE + (1L << 44);

    private final Arena arena;
    private final int offset;
    private final int width;

    Cell(Arena arena, int offset, int width) {
        this.arena = arena;
        this.offset = offset;
        this.width = width;
    }

    /** Whether a value that begins with this word, and is short enough, is stored as itself. */
    public static boolean isInline(long firstWord) {
        return firstWord >= FIRST_INLINE;
    }

    /** Copies the value out, with its padding. */
    public void read(Segment segment, int slot, Words into) {
        int at = slot + offset;
        long first = segment.get(at);
        if (!isInline(first)) {
            readSpilled(address(first), into);
            return;
        }
        long[] words = into.resize(width);
        words[0] = first;
        for (int i = 1; i < width; i++) {
            words[i] = segment.get(at + i);
        }
    }

    public void replace(Segment segment, int slot, Words value) {
        release(segment, slot);
        write(segment, slot, value);
    }

    void write(Segment segment, int slot, Words value) {
        int at = slot + offset;
        int length = value.length();
        if (length > width || !isInline(value.first())) {
            segment.put(at, FIRST_ADDRESS + spill(value));
            return;
        }
        for (int i = 0; i < width; i++) {
            segment.put(at + i, i < length ? value.get(i) : 0);
        }
    }

    void release(Segment segment, int slot) {
        long first = segment.get(slot + offset);
        if (!isInline(first)) {
            arena.free(address(first), 1 + (int) arena.get(address(first)));
        }
    }

    boolean holds(Segment segment, int slot, Words value) {
        int at = slot + offset;
        long first = segment.get(at);
        if (!isInline(first)) {
            return holdsSpilled(address(first), value);
        }
        if (first != value.first()) {
            return false;
        }
        for (int i = 1; i < value.length(); i++) {
            if (segment.get(at + i) != value.get(i)) {
                return false;
            }
        }
        return true;
    }

    private long spill(Words value) {
        long address = arena.allocate(1 + value.length());
        arena.put(address, value.length());
        for (int i = 0; i < value.length(); i++) {
            arena.put(address + 1 + i, value.get(i));
        }
        return address;
    }

    private void readSpilled(long address, Words into) {
        long[] words = into.resize((int) arena.get(address));
        for (int i = 0; i < into.length(); i++) {
            words[i] = arena.get(address + 1 + i);
        }
    }

    private boolean holdsSpilled(long address, Words value) {
        for (int i = 0; i < value.length(); i++) {
            if (arena.get(address + 1 + i) != value.get(i)) {
                return false;
            }
        }
        return true;
    }

    private static long address(long firstWord) {
        return firstWord - FIRST_ADDRESS;
    }
}
