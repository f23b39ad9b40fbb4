package dev.highwater.internal.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** The {@link Encoding} of bytes, and of strings as UTF-8. */
public final class TextEncoding {
    // Seven bytes to a word, most significant first and padded with zeros, then a marker: 1 + the count of bytes in
    // the last word, or 9 if more follow. The top bit is flipped, so that signed words rank as unsigned bytes do.

    static final int MAX_BYTES = 7 * Words.MAX_LENGTH;

    static final int USUAL_WORDS = 4;
    static final int USUAL_BYTES = 7 * USUAL_WORDS;

    /** How far {@link #encodeUsual} reads, whatever the length. */
    private static final int USUAL_REACH = USUAL_BYTES + 1;

    private static final int MORE = 9;
    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** A power of two, so that masking a length spares its bounds checks. */
    private static final int STENCIL_COUNT = 32;

    /** For each usual length, a cache line: for each word, the bits that are text, and what to flip afterwards. */
    private static final long[] STENCILS = new long[STENCIL_COUNT * 2 * USUAL_WORDS];

    static {
        for (int length = 0; length <= USUAL_BYTES; length++) {
            for (int i = 0; i == 0 || 7 * i < length; i++) {
                int count = Math.min(7, length - 7 * i);
                int at = 2 * (length * USUAL_WORDS + i);
                STENCILS[at] = ~(-1L >>> (Byte.SIZE * count));
                STENCILS[at + 1] = word(0, count, length > 7 * i + 7 ? MORE : count + 1);
            }
        }
    }

    private TextEncoding() {}

    /** Whether {@link #encodeUsual} can take this range. */
    static boolean isUsual(byte[] source, int offset, int length) {
        return length >= 0 && length <= USUAL_BYTES && offset >= 0 && offset <= source.length - USUAL_REACH;
    }

    /**
     * Writes text of up to the usual length as the usual number of words, padded with zeros, and returns whether it is
     * ASCII. No branch depends on the length, which varies from row to row and so would be mispredicted.
     */
    static boolean encodeUsual(byte[] source, int offset, int length, long[] words, int at) {
        int stencil = 2 * USUAL_WORDS * (length & (STENCIL_COUNT - 1));
        long bits = cut(source, offset + 21, stencil + 6, words, at + 3)
                | cut(source, offset, stencil, words, at)
                | cut(source, offset + 7, stencil + 2, words, at + 1)
                | cut(source, offset + 14, stencil + 4, words, at + 2);
        return (bits & 0x8080_8080_8080_8000L) == 0;
    }

    /** Writes one word, and returns the text's bytes in it. */
    private static long cut(byte[] source, int offset, int stencil, long[] words, int at) {
        long bytes = (long) BIG_ENDIAN.get(source, offset) & STENCILS[stencil];
        words[at] = bytes ^ STENCILS[stencil + 1];
        return bytes;
    }

    /**
     * Copies the text a byte a character, or returns false if it has one beyond Latin-1. The bytes are its UTF-8 if
     * they turn out to be ASCII.
     */
    @SuppressWarnings("deprecation")
    static boolean copyLatin1(CharSequence text, int length, byte[] into) {
        if (text instanceof String string) {
            // For a string that is stored as Latin-1, the compiler sees that this loop does nothing.
            for (int i = 0; i < length; i++) {
                if (string.charAt(i) > 0xFF) {
                    return false;
                }
            }
            string.getBytes(0, length, into, 0);
            return true;
        }
        int seen = 0;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            seen |= c;
            into[i] = (byte) c;
        }
        return seen <= 0xFF;
    }

    static void encode(DirectBuffer source, int offset, int length, Words out) {
        int last = Math.max(0, length - 1) / 7;
        long[] words = out.resize(last + 1);
        for (int i = 0; i < last; i++) {
            words[i] = word(source.getLong(offset + 7 * i, ByteOrder.BIG_ENDIAN) >>> Byte.SIZE, 7, MORE);
        }
        int count = length - 7 * last;
        words[last] = word(lastBytes(source, offset + length, count), count, count + 1);
    }

    /** Returns false if the text has an unpaired surrogate, which UTF-8 cannot hold. */
    static boolean encode(CharSequence text, Words out) {
        return encodeAscii(text, out) || encodeAny(text, out);
    }

    private static boolean encodeAscii(CharSequence text, Words out) {
        int length = text.length();
        int last = Math.max(0, length - 1) / 7;
        long[] words = out.resize(last + 1);
        int seen = 0;
        for (int i = 0; i <= last; i++) {
            // Always seven characters, repeating the last if need be: a loop of fixed length is never mispredicted.
            long bytes = 0;
            for (int j = 0; j < 7 && length > 0; j++) {
                char c = text.charAt(Math.min(7 * i + j, length - 1));
                seen |= c;
                bytes = bytes << Byte.SIZE | c;
            }
            int count = Math.min(7, length - 7 * i);
            words[i] = word(bytes >>> (Byte.SIZE * (7 - count)), count, i < last ? MORE : count + 1);
        }
        return seen < 0x80;
    }

    private static boolean encodeAny(CharSequence text, Words out) {
        out.clear();
        long pending = 0;
        int count = 0;
        for (int i = 0; i < text.length(); i++) {
            int bytes = text.charAt(i);
            int shift = 0;
            if (bytes >= 0x80) {
                int codePoint = Character.codePointAt(text, i);
                if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                    return false;
                }
                i += Character.charCount(codePoint) - 1;
                bytes = utf8(codePoint);
                shift = 24 - Integer.numberOfLeadingZeros(bytes);
            }
            for (; shift >= 0; shift -= Byte.SIZE) {
                if (count == 7) {
                    out.add(word(pending, 7, MORE));
                    count = 0;
                }
                pending = pending << Byte.SIZE | (bytes >>> shift & 0xFF);
                count++;
            }
        }
        out.add(word(pending, count, count + 1));
        return true;
    }

    static int skip(long[] words, int offset, long flip) {
        int last = offset;
        while (marker(words[last] ^ flip) == MORE) {
            last++;
        }
        return last + 1;
    }

    /** Copies the bytes of the value that begins at an index, and returns their count. */
    public static int decode(long[] words, int at, long flip, MutableDirectBuffer into, int offset) {
        int last = skip(words, at, flip) - 1;
        int length = 7 * (last - at) + marker(words[last] ^ flip) - 1;
        for (int i = 0; i < length; i++) {
            long word = words[at + i / 7] ^ flip ^ Long.MIN_VALUE;
            into.putByte(offset + i, (byte) (word >>> (56 - Byte.SIZE * (i % 7))));
        }
        return length;
    }

    /** A number whose lowest bytes are the ones just before the end; one load where the buffer allows it. */
    private static long lastBytes(DirectBuffer source, int end, int count) {
        if (end >= Long.BYTES) {
            return source.getLong(end - Long.BYTES, ByteOrder.BIG_ENDIAN);
        }
        long bytes = 0;
        for (int i = end - count; i < end; i++) {
            bytes = bytes << Byte.SIZE | (source.getByte(i) & 0xFF);
        }
        return bytes;
    }

    /** The word for the lowest {@code count} bytes of a number. Two shifts, because one of 64 would do nothing. */
    private static long word(long bytes, int count, int marker) {
        return (bytes << Byte.SIZE << (Byte.SIZE * (7 - count)) | marker) ^ Long.MIN_VALUE;
    }

    private static int marker(long word) {
        return (int) word & 0xFF;
    }

    /** The two to four bytes of a code point beyond ASCII, the last of them lowest. */
    private static int utf8(int codePoint) {
        int spread = (codePoint & 0x3F)
                | (codePoint << 2 & 0x3F00)
                | (codePoint << 4 & 0x3F_0000)
                | (codePoint << 6 & 0x0700_0000);
        return spread | (codePoint < 0x800 ? 0xC080 : codePoint < 0x1_0000 ? 0xE0_8080 : 0xF080_8080);
    }
}
