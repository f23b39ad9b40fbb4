package dev.highwater.internal.encoding;

import dev.highwater.Column;
import java.time.LocalDate;

/**
 * Turns values into words that rank as the values do when compared in turn as signed numbers. Equal values have equal
 * words, and no value's words are a prefix of another's. Stored state depends on this encoding: it must not change.
 */
public final class Encoding {
    // null                   MIN_VALUE, 0, in either direction
    // boolean, whole, date   the number; MIN_VALUE itself is MIN_VALUE, 1
    // float                  its bits, rearranged to rank as a signed number
    // timestamp              epoch second, nanosecond
    // string, binary         see TextEncoding
    // decimal                see DecimalEncoding
    //
    // A descending column has every word inverted, before MIN_VALUE is escaped. Only a one-word type can need that
    // escape. A key with no columns is the word 0.

    public static final long ESCAPE = Long.MIN_VALUE;

    /** The lowest 2^44 words never begin an inline value, so that the table can use them for addresses. */
    static final long FIRST_INLINE = Long.MIN_VALUE + (1L << 44);

    private Encoding() {}

    /** Whether a value that begins with this word, and is short enough, is kept inline. */
    public static boolean isInline(long firstWord) {
        return firstWord >= FIRST_INLINE;
    }

    /** The words that hold a typical value: for text, 28 bytes. */
    static int usualWords(Column.Type type) {
        return switch (type) {
            case STRING, BINARY -> TextEncoding.USUAL_WORDS;
            case TIMESTAMP, DECIMAL -> 2;
            default -> 1;
        };
    }

    /** The lowest number that a column of one word takes. */
    public static long lowest(Column column) {
        return switch (column.type()) {
            case SERIAL -> 0;
            case DATE -> LocalDate.MIN.toEpochDay();
            default -> ~highest(column);
        };
    }

    public static long highest(Column column) {
        return switch (column.type()) {
            case INT8 -> Byte.MAX_VALUE;
            case INT16 -> Short.MAX_VALUE;
            case INT32 -> Integer.MAX_VALUE;
            case SERIAL -> (1L << column.serialBits()) - 1;
            case DATE -> LocalDate.MAX.toEpochDay();
            default -> Long.MAX_VALUE;
        };
    }

    static void addNull(Words out) {
        out.add(ESCAPE);
        out.add(0);
    }

    static void addWord(Words out, long word) {
        out.add(word);
        if (word == ESCAPE) {
            out.add(1);
        }
    }

    public static boolean isNull(long[] words, int offset) {
        return words[offset] == ESCAPE && words[offset + 1] == 0;
    }

    public static long fromDouble(double value) {
        // Adding zero turns -0.0 into 0.0, and doubleToLongBits gives one NaN for all.
        return mirrorNegative(Double.doubleToLongBits(value + 0.0));
    }

    public static double toDouble(long word) {
        return Double.longBitsToDouble(mirrorNegative(word));
    }

    /** The offset just past the value that begins at this one. */
    static int skip(Column.Type type, long[] words, int offset, long flip) {
        if (words[offset] == ESCAPE) {
            return offset + 2;
        }
        return switch (type) {
            case STRING, BINARY -> TextEncoding.skip(words, offset, flip);
            case DECIMAL -> DecimalEncoding.skip(words, offset);
            case TIMESTAMP -> offset + 2;
            default -> offset + 1;
        };
    }

    /** The index of the first word that differs, or -1 for equal values. */
    public static int mismatch(Words value, Words other) {
        for (int i = 0; i < value.length(); i++) {
            if (value.get(i) != other.get(i)) {
                return i;
            }
        }
        return -1;
    }

    private static long mirrorNegative(long bits) {
        return bits ^ (bits >> 63 & Long.MAX_VALUE);
    }
}
