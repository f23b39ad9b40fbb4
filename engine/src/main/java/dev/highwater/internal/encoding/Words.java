package dev.highwater.internal.encoding;

import java.util.Arrays;

/** A reusable sequence of 64-bit words on the heap. It allocates only to outgrow its longest value so far. */
public final class Words {
    /** The longest key or maximum: 64 KiB. */
    public static final int MAX_LENGTH = 8192;

    private long[] array = new long[4];
    private int length;

    public int length() {
        return length;
    }

    public long get(int index) {
        return array[index];
    }

    public long first() {
        return array[0];
    }

    /** The backing array, of which the first {@link #length()} words count. */
    public long[] array() {
        return array;
    }

    public void clear() {
        length = 0;
    }

    public void set(long word) {
        array[0] = word;
        length = 1;
    }

    public void set(long[] source, int offset, int count) {
        if (count == 1) {
            set(source[offset]);
        } else {
            System.arraycopy(source, offset, resize(count), 0, count);
        }
    }

    public void copyTo(long[] target, int offset) {
        if (length == 1) {
            target[offset] = array[0];
        } else {
            System.arraycopy(array, 0, target, offset, length);
        }
    }

    public void add(long word) {
        int index = length;
        resize(index + 1)[index] = word;
    }

    /** Appends the source's words from one index up to another, each exclusive-ored with the mask. */
    void addAll(long[] source, int from, int to, long mask) {
        int shift = length - from;
        long[] target = resize(to + shift);
        for (int i = from; i < to; i++) {
            target[i + shift] = source[i] ^ mask;
        }
    }

    /** Sets the length, keeping the words that fit, and returns the backing array. */
    public long[] resize(int newLength) {
        if (newLength > array.length) {
            array = Arrays.copyOf(array, Math.max(newLength, 2 * array.length));
        }
        length = newLength;
        return array;
    }
}
