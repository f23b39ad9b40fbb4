package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.bytes.Slice;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rewrites values as bytes whose unsigned order is theirs. Allocates only to outgrow the longest value so far. */
public abstract class OrderedBytes {
    // Saved states hold these bytes, so no encoding may change. A count is one byte, or 255 and then four more.

    private static final int LONG_COUNT = 0xFF;

    private byte[] bytes = new byte[32];
    private int length;

    /** The result is {@link #bytes}. Returns null, or the problem as the rest of a sentence about the value. */
    public final @Nullable String encode(Slice cell) {
        length = 0;
        return write(cell.bytes(), cell.offset(), cell.offset() + cell.length());
    }

    /** The encoding of a text, or null if it has no place in this order. Allocates. */
    public final byte @Nullable [] encode(String text) {
        Slice cell = new Slice();
        cell.set(text);
        return encode(cell) == null ? Arrays.copyOf(bytes, length) : null;
    }

    /** Whether both texts have a place in this order, and the first has the higher. Allocates. */
    public final boolean ranksAbove(String text, String other) {
        byte[] first = encode(text);
        byte[] second = encode(other);
        return first != null && second != null && Arrays.compareUnsigned(first, second) > 0;
    }

    public final byte[] bytes() {
        return bytes;
    }

    public final int length() {
        return length;
    }

    /** The text of an encoded value. */
    public abstract String decode(byte[] encoded);

    abstract @Nullable String write(byte[] text, int from, int to);

    final void put(int value) {
        if (length == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * length);
        }
        bytes[length++] = (byte) value;
    }

    final void putCount(int count) {
        put(Math.min(count, LONG_COUNT));
        for (int shift = 24; count >= LONG_COUNT && shift >= 0; shift -= 8) {
            put(count >> shift);
        }
    }

    static int getCount(ByteBuffer encoded) {
        int count = encoded.get() & 0xFF;
        return count < LONG_COUNT ? count : encoded.getInt();
    }

    /** Where a number starts without its leading zeros. Zero itself keeps one. */
    static int afterZeros(byte[] text, int from, int to) {
        int at = from;
        while (at < to - 1 && text[at] == '0') {
            at++;
        }
        return at;
    }
}
