package dev.highwater.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Maps each key to its maximum and the time it was seen, off the heap. One thread only; allocates only to grow. */
public final class KeyTable {
    // Extendible hashing: the middle of the hash picks a segment from the directory, and a segment that fills
    // splits alone, so growth never rehashes more than one segment at a time.
    //
    //   slot:  | seen | maximum (orderWords) | key (keyWords) |

    /** What a search returns for a key that is not there. */
    public static final int ABSENT = -1;

    private static final int MAXIMUM_OFFSET = 1;

    private final Memory memory;
    private final KeyHash hasher;
    private final Arena arena;
    private final Cell keys;
    private final Cell maxima;
    private final int slotWords;
    private final int groups;
    private final int splitSize;
    private final Words scratch = new Words();

    private Segment[] directory;
    private @Nullable Segment spare;
    private long size;
    private long moves;

    /** Takes the slots of a table, one at a time. */
    public interface Visitor {
        void visit(Segment segment, int slot);
    }

    public KeyTable(Memory memory, KeyHash hasher, int keyWords, int orderWords) {
        this.memory = memory;
        this.hasher = hasher;
        arena = new Arena(memory);
        int keyOffset = MAXIMUM_OFFSET + orderWords;
        slotWords = keyOffset + keyWords;
        maxima = new Cell(arena, MAXIMUM_OFFSET, orderWords);
        keys = new Cell(arena, keyOffset, keyWords);
        groups = Segment.groupsFor(slotWords);
        splitSize = groups * Segment.GROUP_SLOTS * 3 / 4;
        directory = new Segment[] {newSegment()};
    }

    public long size() {
        return size;
    }

    /** Rises whenever a key leaves its slot. While it stands still, slots found earlier stay valid. */
    public long moves() {
        return moves;
    }

    /** No fewer than the slots there are, used or not. */
    public long capacity() {
        return (long) directory.length * groups * Segment.GROUP_SLOTS;
    }

    public KeyHash hasher() {
        return hasher;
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

    /**
     * Finds a key by its hash alone. Of several, it gives one seen at or before the horizon if there is one, and else the
     * one seen longest ago.
     */
    public int findOldest(Segment segment, long hash, long horizon) {
        int oldest = ABSENT;
        for (int group = segment.home(hash); ; group = segment.next(group)) {
            long control = segment.control(group);
            for (long bits = Segment.candidates(control, hash); bits != 0; bits &= bits - 1) {
                int slot = segment.slot(group, bits);
                if (hashAt(segment, slot) != hash) {
                    continue;
                }
                if (seen(segment, slot) <= horizon) {
                    return slot;
                }
                oldest = oldest == ABSENT || seen(segment, slot) < seen(segment, oldest) ? slot : oldest;
            }
            if (!segment.continues(control, group, hash)) {
                return oldest;
            }
        }
    }

    public long hashAt(Segment segment, int slot) {
        if (slotWords == NarrowTable.SLOT_WORDS && Cell.isInline(NarrowTable.key(segment, slot))) {
            return hasher.of(NarrowTable.key(segment, slot));
        }
        keys.read(segment, slot, scratch);
        return hasher.of(scratch);
    }

    /** Adds a key that is absent, which may move others. */
    public void insert(long hash, Words key, Words maximum, long seen) {
        Segment segment = makeRoom(hash);
        int slot = segment.claim(hash);
        seen(segment, slot, seen);
        maxima.write(segment, slot, maximum);
        keys.write(segment, slot, key);
    }

    public void remove(Segment segment, int slot, long hash) {
        keys.release(segment, slot);
        maxima.release(segment, slot);
        segment.release(hash, slot);
        size--;
        moves++;
    }

    /**
     * Loads the memory that a search for each hash will need. These loads do not depend on one another, so their cache
     * misses overlap. The result means nothing; the caller keeps it so that the loads are not optimised away.
     */
    public long touch(long[] hashes, int count) {
        if (slotWords == NarrowTable.SLOT_WORDS) {
            return NarrowTable.touch(this, hashes, count);
        }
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
            sum += segment.get(slot) + segment.get(slot + slotWords - 1);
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
        moves++;
    }

    /** Grows now, so that this many keys, and this many bytes of values too long for their slots, need no more. */
    public void reserve(long keyCount, long spillBytes) {
        // Keys fall unevenly, so each segment is left room for seven standard deviations above its share.
        long share = splitSize - 7 * (long) Math.sqrt(splitSize);
        for (int depth = 0; (depth == 0 ? splitSize / 2 : share << depth) < keyCount; depth++) {
            for (int i = 0; i < 1 << depth; i++) {
                if (directory[i].depth == depth) {
                    split(i);
                }
            }
        }
        arena.reserve((spillBytes + Long.BYTES - 1) / Long.BYTES);
    }

    /** Counts one more key, and returns the segment that must now take it. */
    Segment makeRoom(long hash) {
        // A lone segment splits early: that costs little, and in a table this small collisions are what takes time.
        while (segmentOf(hash).size() >= (directory.length == 1 ? splitSize / 2 : splitSize)) {
            split(directoryBits(hash) & (directory.length - 1));
        }
        size++;
        return segmentOf(hash);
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
        moves++;
    }

    private Segment newSegment() {
        return memory.own(new Segment(groups, slotWords));
    }

    private static int directoryBits(long hash) {
        return (int) (hash >>> 25);
    }
}
