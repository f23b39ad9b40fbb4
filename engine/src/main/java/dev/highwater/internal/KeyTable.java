package dev.highwater.internal;

import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Maps each key to its maximum and the time it was seen, off the heap. One thread only; allocates only to grow. */
public final class KeyTable {
    // A segment that fills splits alone, so growth never rehashes more than one segment at a time.
    //
    // A search reads only the first word of the slots that it passes, so a longer key has its hash there:
    //
    //   key of one word:  | key  | seen | maximum (orderWords) |
    //   any other:        | hash | seen | maximum (orderWords) | key (keyWords) |
    //
    // A removal closes its gap by moving later keys back, so there are no tombstones to build up under churn.

    /** What a search returns for a key that is not there. */
    public static final int ABSENT = -1;

    static final int SEEN_OFFSET = 1;
    static final int MAXIMUM_OFFSET = 2;

    /** Up to this depth the table is a few megabytes, and collisions rather than cache misses take the time. */
    private static final int SMALL_DEPTH = 3;

    private final Memory memory;
    private final KeyHash hasher;
    private final Arena arena;
    private final Cell keys;
    private final Cell maxima;
    private final boolean storesHash;
    private final int slotWords;
    private final int slots;
    private final int homeShift;
    private final Directory directory;
    private final Words scratch = new Words();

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
        storesHash = keyWords > 1;
        maxima = new Cell(arena, MAXIMUM_OFFSET, orderWords);
        keys = new Cell(arena, storesHash ? MAXIMUM_OFFSET + orderWords : 0, keyWords);
        slotWords = MAXIMUM_OFFSET + orderWords + (storesHash ? keyWords : 0);
        slots = Segment.slotsFor(slotWords);
        homeShift = Segment.homeShift(slotWords);
        directory = new Directory(newSegment());
    }

    public long size() {
        return size;
    }

    /** No fewer than the slots there are, used or not. */
    public long capacity() {
        return (long) directory.length() * slots;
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
        return segment.get(slot + SEEN_OFFSET);
    }

    public static void seen(Segment segment, int slot, long seen) {
        segment.put(slot + SEEN_OFFSET, seen);
    }

    public Segment segmentOf(long hash) {
        return directory.at(directory.indexOf(hash));
    }

    /** The same segment, for {@link NarrowTable}. */
    public LongBuffer wordsOf(long hash) {
        return directory.wordsOf(hash);
    }

    /** The slot is good until a key is added or removed. */
    public int find(Segment segment, long hash, Words key) {
        for (int slot = segment.home(hash); !segment.isFree(slot); slot = segment.next(slot)) {
            if ((!storesHash || segment.get(slot) == stored(hash)) && keys.holds(segment, slot, key)) {
                return slot;
            }
        }
        return ABSENT;
    }

    /**
     * Finds a key by its hash alone. Of several, it gives one seen at or before the horizon if there is one, and else the
     * one seen longest ago.
     */
    public int findOldest(Segment segment, long hash, long horizon) {
        int oldest = ABSENT;
        for (int slot = segment.home(hash); !segment.isFree(slot); slot = segment.next(slot)) {
            if (stored(hashAt(segment, slot)) == stored(hash)) {
                if (seen(segment, slot) <= horizon) {
                    return slot;
                }
                oldest = oldest == ABSENT || seen(segment, slot) < seen(segment, oldest) ? slot : oldest;
            }
        }
        return oldest;
    }

    /** The key's hash, but for the lowest bit, on which nothing depends. */
    public long hashAt(Segment segment, int slot) {
        long first = segment.get(slot);
        if (storesHash) {
            return first;
        }
        if (Cell.isInline(first)) {
            return hasher.of(first);
        }
        keys.read(segment, slot, scratch);
        return hasher.of(scratch);
    }

    /** Adds a key that is absent. */
    public void insert(long hash, Words key, Words maximum, long seen) {
        while (!tryCount(segmentOf(hash))) {
            split(directory.indexOf(hash));
        }
        Segment segment = segmentOf(hash);
        int slot = segment.freeSlotFor(hash);
        if (storesHash) {
            segment.put(slot, stored(hash));
        }
        keys.write(segment, slot, key);
        seen(segment, slot, seen);
        maxima.write(segment, slot, maximum);
    }

    public void remove(Segment segment, int slot) {
        keys.release(segment, slot);
        maxima.release(segment, slot);
        int gap = slot;
        for (int later = segment.next(gap); !segment.isFree(later); later = segment.next(later)) {
            int home = segment.home(hashAt(segment, later));
            // Whether a key may move back is a coin toss, so it is copied regardless and the test takes no branch.
            segment.copySlot(segment, later, gap);
            int stays = (segment.distance(home, later) - segment.distance(gap, later)) >> 31;
            gap = (gap & stays) | (later & ~stays);
        }
        segment.release(gap);
        size--;
    }

    /**
     * Loads the first two cache lines of the search for each hash, in which one for a narrow slot nearly always ends. The
     * loads do not depend on one another, so their misses overlap. The result means nothing; the caller keeps it so that
     * they are not optimised away.
     */
    public long touch(long[] hashes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            LongBuffer words = wordsOf(hashes[i]);
            int home = Segment.home(hashes[i], homeShift, slotWords);
            sum += words.get(home) + words.get(home + Segment.LINE_WORDS);
        }
        return sum;
    }

    /** Whether the table is too large for a core's own caches, so that {@link #touch} pays. */
    public boolean outgrewCache() {
        return directory.length() > 1 << SMALL_DEPTH;
    }

    /** Visits every key. The visitor must not add or remove any. */
    public void forEach(Visitor visitor) {
        for (int i = 0; i < directory.length(); i++) {
            if (directory.isFirst(i)) {
                directory.at(i).forEach(visitor);
            }
        }
    }

    /** Removes every key and keeps the memory. */
    public void clear() {
        for (int i = 0; i < directory.length(); i++) {
            directory.at(i).clear();
        }
        arena.clear();
        size = 0;
    }

    /** Grows now, so that this many keys, and this many bytes of values too long for their slots, need no more. */
    public void reserve(long keyCount, long spillBytes) {
        for (int depth = 0; sureToFit(depth) < keyCount; depth++) {
            for (int i = 0; i < 1 << depth; i++) {
                if (directory.at(i).depth == depth) {
                    split(i);
                }
            }
        }
        arena.reserve((spillBytes + Long.BYTES - 1) / Long.BYTES);
    }

    /** Counts one more key in the segment, or returns false if that must split first. */
    boolean tryCount(Segment segment) {
        if (segment.size >= splitSize(segment.depth)) {
            return false;
        }
        segment.size++;
        size++;
        return true;
    }

    private int splitSize(int depth) {
        return depth < SMALL_DEPTH ? slots / 4 : slots * 2 / 3;
    }

    /** Keys fall unevenly among segments, so each is left room for seven standard deviations above its share. */
    private long sureToFit(int depth) {
        int limit = splitSize(depth);
        return depth == 0 ? limit : (limit - 7 * (long) Math.sqrt(limit)) << depth;
    }

    private void split(int index) {
        Segment full = directory.at(index);
        Segment low = spare == null ? newSegment() : spare;
        Segment high = newSegment();
        full.forEach((source, slot) -> {
            long hash = hashAt(source, slot);
            Segment target = Directory.isHigh(hash, full.depth) ? high : low;
            target.copySlot(source, slot, target.freeSlotFor(hash));
            target.size++;
        });
        directory.replace(index, low, high);
        full.clear();
        spare = full;
    }

    private Segment newSegment() {
        return memory.own(new Segment(slotWords));
    }

    /** Odd, so that it is never {@link Segment#FREE}. */
    private static long stored(long hash) {
        return hash | 1;
    }
}
