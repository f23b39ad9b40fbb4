package dev.highwater.codecs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Tests eight bytes at once. A result has the top bit set in exactly those bytes that pass. */
final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x7F7F_7F7F_7F7F_7F7FL;

    private Words() {}

    static long read(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static long repeat(int value) {
        return value * 0x0101_0101_0101_0101L;
    }

    static long equalTo(long word, long repeated) {
        return below(word ^ repeated, 1);
    }

    /** The bound is at most 128. */
    static long below(long word, int bound) {
        return ~(((word & LOW_BITS) + repeat(0x80 - bound)) | word | LOW_BITS);
    }

    /** The index of the first byte that passed. */
    static int first(long result) {
        return Long.numberOfTrailingZeros(result) >>> 3;
    }
}
