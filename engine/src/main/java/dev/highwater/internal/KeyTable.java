package dev.highwater.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Maps each key to its maximum and the time it was seen, off the heap. One thread only; allocates only to grow. */
public final class KeyTable {
    // Extendible hashing: the upper half of the hash picks a segment from the directory, and a segment that fills
    // splits alone, so growth never rehashes more than one segment at a time.
    //
    //   slot:  | seen | maximum (orderWords) | key (keyWords) |

    /** What a search returns for a key that is not there. */
    public static final int ABSENT = -1;

    private static final int MAX_SEGMENT_BYTES = 512 * 1024;
    private static final int MAXIMUM_OFFSET = Long.BYTES;

    private final Memory memory;
    private final KeyHash hasher;
    private final Arena arena;
    private final Cell keys;
    private final Cell maxima;
    private final int keyOffset;
    private final int slotBytes;
    private final int groups;
    private final int splitSize;
    private final Words scratch = new Words();

    private Segment[] directory;
    private @Nullable Segment spare;
    private long size;

    /** Takes the slots of a table, one at a time. */
    public interface Visitor {
        void visit(Segment segment, int slot);
    }

    public KeyTable(Memory memory, KeyHash hasher, int keyWords, int orderWords) {
        this.memory = memory;
        this.hasher = hasher;
        arena = new Arena(memory);
        keyOffset = MAXIMUM_OFFSET + orderWords * Long.BYTES;
        slotBytes = keyOffset + keyWords * Long.BYTES;
        maxima = new Cell(arena, MAXIMUM_OFFSET, orderWords);
        keys = new Cell(arena, keyOffset, keyWords);
        groups = Integer.highestOneBit(MAX_SEGMENT_BYTES / Segment.groupBytes(slotBytes));
        splitSize = groups * Segment.GROUP_SLOTS * 3 / 4;
        directory = new Segment[] {newSegment()};
    }

    public long size() {
        return size;
    }

    /** No fewer than the slots there are, used or not. */
    public long capacity() {
        return (long) directory.length * groups * Segment.GROUP_SLOTS;
    }

    public Cell keys() {
        return keys;
    }

    public Cell maxima() {
        return maxima;
    }

    public static long seen(Segment segment, int slot) {
        return segment.get(slot);
    }

    public static void seen(Segment segment, int slot, long seen) {
        segment.put(slot, seen);
    }

    /** The first word of the maximum's cell, which is the whole maximum if that is inline and one word long. */
    public static long maximumWord(Segment segment, int slot) {
        return segment.get(slot + MAXIMUM_OFFSET);
    }

    public static void maximumWord(Segment segment, int slot, long word) {
        segment.put(slot + MAXIMUM_OFFSET, word);
    }

    public Segment segmentOf(long hash) {
        return directory[directoryBits(hash) & (directory.length - 1)];
    }

    public int find(Segment segment, long hash, Words key) {
        for (int group = segment.home(hash); ; group = segment.next(group)) {
            long control = segment.control(group);
            for (long bits = Segment.candidates(control, hash); bits != 0; bits &= bits - 1) {
                int slot = segment.slot(group, bits);
                if (keys.holds(segment, slot, key)) {
                    return slot;
                }
            }
            if (!segment.continues(control, group, hash)) {
                return ABSENT;
            }
        }
    }

    /** The same search for a key of one inline word. */
    public int find(Segment segment, long hash, long key) {
        for (int group = segment.home(hash); ; group = segment.next(group)) {
            long control = segment.control(group);
            for (long bits = Segment.candidates(control, hash); bits != 0; bits &= bits - 1) {
                int slot = segment.slot(group, bits);
                if (segment.get(slot + keyOffset) == key) {
                    return slot;
                }
            }
            if (!segment.continues(control, group, hash)) {
                return ABSENT;
            }
        }
    }

    /** Of the keys with this hash (nearly always one), the slot of the one seen longest ago. */
    public int findOldest(Segment segment, long hash) {
        int oldest = ABSENT;
        for (int group = segment.home(hash); ; group = segment.next(group)) {
            long control = segment.control(group);
            for (long bits = Segment.candidates(control, hash); bits != 0; bits &= bits - 1) {
                int slot = segment.slot(group, bits);
                if (hashAt(segment, slot) == hash
                        && (oldest == ABSENT || seen(segment, slot) < seen(segment, oldest))) {
                    oldest = slot;
                }
            }
            if (!segment.continues(control, group, hash)) {
                return oldest;
            }
        }
    }

    public long hashAt(Segment segment, int slot) {
        keys.read(segment, slot, scratch);
        return hasher.of(scratch);
    }

    /** Adds a key that is absent. Segments and slots found earlier are no longer valid. */
    public void insert(long hash, Words key, Words maximum, long seen) {
        while (segmentOf(hash).size() >= splitSize) {
            split(directoryBits(hash) & (directory.length - 1));
        }
        Segment segment = segmentOf(hash);
        int slot = segment.claim(hash);
        seen(segment, slot, seen);
        maxima.write(segment, slot, maximum);
        keys.write(segment, slot, key);
        size++;
    }

    public void remove(Segment segment, int slot, long hash) {
        keys.release(segment, slot);
        maxima.release(segment, slot);
        segment.release(hash, slot);
        size--;
    }

    /**
     * Loads the memory that a search for each hash will need. These loads do not depend on one another, so their cache
     * misses overlap. The result means nothing; the caller keeps it so that the loads are not optimised away.
     */
    public long touch(long[] hashes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Segment segment = segmentOf(hashes[i]);
            sum += segment.control(segment.home(hashes[i]));
        }
        for (int i = 0; i < count; i++) {
            Segment segment = segmentOf(hashes[i]);
            int group = segment.home(hashes[i]);
            long bits = Segment.candidates(segment.control(group), hashes[i]);
            int slot = segment.slot(group, bits | Segment.LAST_SLOT);
            sum += segment.get(slot) + segment.get(slot + slotBytes - Long.BYTES);
        }
        return sum;
    }

    /** Whether the table is too large for a core's own caches, so that {@link #touch} pays. */
    public boolean outgrewCache() {
        return directory.length > 4;
    }

    /** Visits every key. The visitor must not add or remove any. */
    public void forEach(Visitor visitor) {
        for (int i = 0; i < directory.length; i++) {
            Segment segment = directory[i];
            if (i >>> segment.depth == 0) {
                for (int group = 0; group < groups; group++) {
                    for (long bits = Segment.occupied(segment.control(group)); bits != 0; bits &= bits - 1) {
                        visitor.visit(segment, segment.slot(group, bits));
                    }
                }
            }
        }
    }

    /** Removes every key and keeps the memory. */
    public void clear() {
        for (Segment segment : directory) {
            segment.clear();
        }
        arena.clear();
        size = 0;
    }

    /** Grows now, so that this many keys, and this many bytes of values too long for their slots, need no more. */
    public void reserve(long keyCount, long spillBytes) {
        // Keys fall unevenly, so each segment is left room for seven standard deviations above its share.
        long share = splitSize - 7 * (long) Math.sqrt(splitSize);
        for (int depth = 0; share << depth < keyCount; depth++) {
            for (int i = 0; i < 1 << depth; i++) {
                if (directory[i].depth == depth) {
                    split(i);
                }
            }
        }
        arena.reserve((spillBytes + Long.BYTES - 1) / Long.BYTES);
    }

    private void split(int index) {
        Segment full = directory[index];
        Segment low = spare == null ? newSegment() : spare;
        Segment high = newSegment();
        int bit = 1 << full.depth;
        if (bit == directory.length) {
            directory = Arrays.copyOf(directory, 2 * bit);
            System.arraycopy(directory, 0, directory, bit, bit);
        }
        for (int group = 0; group < groups; group++) {
            for (long bits = Segment.occupied(full.control(group)); bits != 0; bits &= bits - 1) {
                int slot = full.slot(group, bits);
                long hash = hashAt(full, slot);
                Segment target = (directoryBits(hash) & bit) == 0 ? low : high;
                target.copySlot(full, slot, target.claim(hash));
            }
        }
        low.depth = full.depth + 1;
        high.depth = full.depth + 1;
        for (int i = index & (bit - 1); i < directory.length; i += bit) {
            directory[i] = (i & bit) == 0 ? low : high;
        }
        full.clear();
        spare = full;
    }

    private Segment newSegment() {
        return memory.own(new Segment(groups, slotBytes));
    }

    private static int directoryBits(long hash) {
        return (int) (hash >>> Integer.SIZE);
    }
}
