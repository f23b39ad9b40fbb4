package dev.highwater.internal.table;

import java.nio.LongBuffer;
import java.util.Arrays;

/** Finds a hash's segment, by extendible hashing. The low end of the hash is the index. */
public final class Directory {
    // A segment of depth d stands at every index whose lowest d bits are its own.

    private Segment[] segments;

    /** The segments' memory again, one load nearer. That lets more searches of a large table overlap. */
    LongBuffer[] words;

    Directory(Segment first) {
        segments = new Segment[] {first};
        words = new LongBuffer[] {first.words};
    }

    /** The bit of the hash that says in which half of a splitting segment it belongs. */
    static boolean isHigh(long hash, int depth) {
        return (hash >>> depth & 1) != 0;
    }

    int length() {
        return segments.length;
    }

    int indexOf(long hash) {
        return (int) hash & (segments.length - 1);
    }

    Segment at(int index) {
        return segments[index];
    }

    Segment segmentOf(long hash) {
        return segments[indexOf(hash)];
    }

    public static LongBuffer wordsOf(LongBuffer[] words, long hash) {
        return words[(int) hash & (words.length - 1)];
    }

    /** Whether this is the lowest index at which its segment stands. */
    boolean isFirst(int index) {
        return index >>> segments[index].depth == 0;
    }

    /** Puts two halves in the place of the segment at this index. */
    void replace(int index, Segment low, Segment high) {
        int depth = segments[index].depth;
        int bit = 1 << depth;
        if (bit == segments.length) {
            segments = twice(segments);
            words = twice(words);
        }
        low.depth = depth + 1;
        high.depth = depth + 1;
        for (int i = index & (bit - 1); i < segments.length; i += bit) {
            segments[i] = (i & bit) == 0 ? low : high;
            words[i] = segments[i].words;
        }
    }

    private static <T> T[] twice(T[] array) {
        T[] result = Arrays.copyOf(array, 2 * array.length);
        System.arraycopy(array, 0, result, array.length, array.length);
        return result;
    }
}
