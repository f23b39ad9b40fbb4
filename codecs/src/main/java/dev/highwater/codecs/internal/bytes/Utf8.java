package dev.highwater.codecs.internal.bytes;

import java.nio.charset.Charset;

/**
 * UTF-8 in byte arrays, with Windows-1252 as the meaning of what is not UTF-8.
 *
 * <p>A lone surrogate is encoded like any other code point, so that distinct texts keep distinct bytes.
 */
public final class Utf8 {
    /** The most bytes that one Java char, or one Windows-1252 byte, takes. */
    public static final int MAX_BYTES_PER_CHAR = 3;

    private Utf8() {}

    public static boolean isValid(byte[] bytes, int from, int to) {
        int length = to - from;
        return (length <= Long.BYTES && EightBytes.isAscii(EightBytes.readAnywhere(bytes, from), length))
                || hasValidSequences(bytes, from, to);
    }

    private static boolean hasValidSequences(byte[] bytes, int from, int to) {
        int at = from;
        while (to - at >= Long.BYTES && EightBytes.isAscii(EightBytes.read(bytes, at), Long.BYTES)) {
            at += Long.BYTES;
        }
        while (at < to) {
            int length = lengthOf(bytes[at]);
            if (length > to - at || decode(bytes, at, length) < 0) {
                return false;
            }
            at += length;
        }
        return true;
    }

    /** The length of the sequence that this byte starts; 1 if it can start none. */
    public static int lengthOf(byte lead) {
        int unsigned = lead & 0xFF;
        return unsigned < 0xC2 || unsigned > 0xF4 ? 1 : unsigned < 0xE0 ? 2 : unsigned < 0xF0 ? 3 : 4;
    }

    /** The code point of a sequence of {@link #lengthOf} bytes, or a negative number if it is malformed. */
    public static int decode(byte[] bytes, int at, int length) {
        if (length == 1) {
            return bytes[at];
        }
        int codePoint = bytes[at] & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if (!isContinuation(bytes[at + i])) {
                return -1;
            }
            codePoint = (codePoint << 6) | (bytes[at + i] & 0x3F);
        }
        return codePoint <= Character.MAX_CODE_POINT && encodedLength(codePoint) == length ? codePoint : -1;
    }

    public static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }

    /** Whether the well-formed sequence at this index is half of a UTF-16 pair. */
    public static boolean isSurrogate(byte[] bytes, int at) {
        return bytes[at] == (byte) 0xED && (bytes[at + 1] & 0xFF) >= 0xA0;
    }

    /** Writes a code point and returns the index after it. */
    public static int encode(int codePoint, byte[] bytes, int at) {
        int length = encodedLength(codePoint);
        int rest = codePoint;
        for (int i = length - 1; i > 0; i--) {
            bytes[at + i] = (byte) (0x80 | (rest & 0x3F));
            rest >>= 6;
        }
        bytes[at] = (byte) (length == 1 ? rest : (0xFF00 >> length) | rest);
        return at + length;
    }

    public static char fromWindows1252(byte value) {
        return Windows1252.CHARACTERS[value & 0xFF];
    }

    private static int encodedLength(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }

    /** Loaded on first use. The five unassigned bytes stand for themselves, as they do in Windows. */
    private static final class Windows1252 {
        static final char[] CHARACTERS = new char[256];

        static {
            Charset charset = Charset.forName("windows-1252");
            for (int i = 0; i < CHARACTERS.length; i++) {
                char decoded = new String(new byte[] {(byte) i}, charset).charAt(0);
                CHARACTERS[i] = decoded == '\uFFFD' ? (char) i : decoded;
            }
        }

        private Windows1252() {}
    }
}
