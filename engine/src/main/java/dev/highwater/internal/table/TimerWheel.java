package dev.highwater.internal.table;

import java.util.Arrays;

/** Files 64-bit entries under a time, and gives them back once a horizon has reached it. One thread only. */
public final class TimerWheel {
    // A hierarchical wheel over the whole range of long. Times are cut into 8-bit digits; an entry's level is the
    // highest digit in which its time differs from the cursor, and its bucket is that digit. So the lowest occupied
    // bucket is always the earliest, a bitmap finds it, and a jump in time costs nothing.
    //
    // Entries do not carry their time. The owner looks each one up when it comes back, and files it again if it is
    // early, which is also how a wide bucket cascades into narrower ones. The digits are aligned so that one level,
    // the base, has 16 to 32 buckets per span. An ordinary poll waits until a base bucket is wholly behind the
    // horizon, so most entries are looked at once; only an exact poll opens the bucket that straddles it.
    //
    // A bucket is a stack of chunks in an arena:  | next chunk | entry 1 | ... | entry 63 |

    private static final int DIGIT_BITS = 8;
    private static final int LEVEL_BUCKETS = 1 << DIGIT_BITS;
    private static final int BUCKETS = 9 * LEVEL_BUCKETS;
    private static final int CHUNK_WORDS = 64;
    private static final int CHUNK_MASK = CHUNK_WORDS - 1;

    /** The top of an empty stack. It looks like a full chunk, so filing has one test to make. */
    private static final long EMPTY = Arena.NONE;

    private final Arena arena;
    private final int baseShift;
    private final int padding;
    private final long[] tops = new long[BUCKETS];
    private final long[] occupied = new long[BUCKETS / Long.SIZE];

    /** Unsigned, like every time inside this class, and never past any entry's time. */
    private long cursor;

    private int lowestWord;
    private long firing;
    private long size;

    /** The span is the usual distance between the horizon and the time of a new entry. */
    public TimerWheel(Memory memory, long span) {
        arena = new Arena(memory, CHUNK_WORDS);
        baseShift = Math.max(0, highestBit(span) - 4);
        padding = -baseShift & (DIGIT_BITS - 1);
        clear();
    }

    public long size() {
        return size;
    }

    /** The time must be after every horizon polled since the wheel was last cleared. */
    public void file(long entry, long time) {
        long unsigned = time ^ Long.MIN_VALUE;
        int level = (highestBit((unsigned ^ cursor) | 1) + padding) / DIGIT_BITS;
        int bucket = level * LEVEL_BUCKETS + ((int) (unsigned >>> shift(level)) & (LEVEL_BUCKETS - 1));
        long top = tops[bucket];
        if ((top & CHUNK_MASK) == CHUNK_MASK) {
            top = addChunk(bucket);
        }
        arena.put(++top, entry);
        tops[bucket] = top;
        size++;
    }

    /**
     * Removes entries that may be at or before the horizon, and returns how many it put in the array. They must be
     * dealt with before the next poll. When an exact poll returns 0, every entry left is after the horizon.
     */
    public int poll(long horizon, boolean exact, long[] into, int limit) {
        if (firing == EMPTY && !openEarliest(horizon ^ Long.MIN_VALUE, exact)) {
            return 0;
        }
        long top = firing;
        int count = 0;
        while (count < limit && top != EMPTY) {
            into[count++] = arena.get(top--);
            if ((top & CHUNK_MASK) == 0) {
                long chunk = top;
                top = arena.get(chunk);
                arena.free(chunk, chunk);
            }
        }
        firing = top;
        size -= count;
        return count;
    }

    /** Allocates now all that this many entries can need, however they are spread. */
    public void reserve(long entries) {
        arena.reserve((entries / CHUNK_MASK + Math.min(entries, BUCKETS) + 2) * CHUNK_WORDS);
    }

    public void clear() {
        arena.clear();
        Arrays.fill(tops, EMPTY);
        Arrays.fill(occupied, 0);
        lowestWord = occupied.length;
        cursor = 0;
        firing = EMPTY;
        size = 0;
    }

    private long addChunk(int bucket) {
        long chunk = arena.allocate();
        arena.put(chunk, tops[bucket]);
        occupied[bucket / Long.SIZE] |= 1L << bucket;
        lowestWord = Math.min(lowestWord, bucket / Long.SIZE);
        return chunk;
    }

    private boolean openEarliest(long horizon, boolean exact) {
        while (lowestWord < occupied.length && occupied[lowestWord] == 0) {
            lowestWord++;
        }
        if (lowestWord == occupied.length) {
            return false;
        }
        int bucket = lowestWord * Long.SIZE + Long.numberOfTrailingZeros(occupied[lowestWord]);
        int shift = shift(bucket / LEVEL_BUCKETS);
        long start = ((cursor >>> shift & -LEVEL_BUCKETS) | (bucket % LEVEL_BUCKETS)) << shift;
        long due = exact || shift > baseShift ? start : start + (1L << shift) - 1;
        if (Long.compareUnsigned(horizon, due) < 0) {
            return false;
        }
        cursor = start;
        firing = tops[bucket];
        tops[bucket] = EMPTY;
        occupied[lowestWord] &= ~(1L << bucket);
        return true;
    }

    private int shift(int level) {
        return Math.max(0, level * DIGIT_BITS - padding);
    }

    private static int highestBit(long value) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(value);
    }
}
