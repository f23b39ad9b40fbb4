package dev.highwater.codecs.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Works on eight bytes at once. The result of a comparison has the top bit set in exactly those bytes that pass. */
public final class EightBytes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x7F7F_7F7F_7F7F_7F7FL;

    private EightBytes() {}

    public static long read(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Reads zeros for whatever lies past the end of the array. */
    public static long readAnywhere(byte[] bytes, int at) {
        return at <= bytes.length - Long.BYTES ? read(bytes, at) : readLast(bytes, at);
    }

    public static long repeat(int value) {
        return value * 0x0101_0101_0101_0101L;
    }

    public static long equalTo(long word, long repeated) {
        return below(word ^ repeated, 1);
    }

    /** The bound is at most 128. */
    public static long below(long word, int bound) {
        return ~(((word & LOW_BITS) + repeat(0x80 - bound)) | word | LOW_BITS);
    }

    /** Whether the first one to eight bytes are ASCII. */
    static boolean isAscii(long word, int count) {
        return (keep(word, count) & ~LOW_BITS) == 0;
    }

    /** How many digits the word starts with. */
    public static int countDigits(long word) {
        return first(~(below(word ^ repeat('0'), 10) | LOW_BITS));
    }

    /** The number that the first one to eight bytes spell, given that they are digits. */
    public static long digits(long word, int count) {
        long ones = keep(word ^ repeat('0'), count);
        long pairs = (ones * 10 + (ones >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFF_FFFFL;
    }

    /** The index of the first byte that passed. */
    public static int first(long result) {
        return Long.numberOfTrailingZeros(result) >>> 3;
    }

    private static long readLast(byte[] bytes, int at) {
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = (word << Byte.SIZE) | (bytes[i] & 0xFF);
        }
        return word;
    }

    /** Moves the first bytes to the end of the word, behind zeros. */
    private static long keep(long word, int count) {
        return word << (Long.SIZE - Byte.SIZE * count);
    }
}
