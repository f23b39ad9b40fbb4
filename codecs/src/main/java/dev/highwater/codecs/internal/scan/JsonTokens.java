package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.internal.bytes.EightBytes;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.bytes.Utf8;

/** Finds where a piece of JSON ends. Each method gives the index after its piece, or {@link #REFUSED}. */
final class JsonTokens {
    static final int REFUSED = -1;

    private static final long ONES = EightBytes.repeat(1);
    private static final long SPACES = EightBytes.repeat(' ');
    private static final long QUOTES = EightBytes.repeat('"');
    private static final long BACKSLASHES = EightBytes.repeat('\\');
    private static final long TOP_BITS = EightBytes.repeat(0x80);

    private static final String[] NOT_FINITE = {"NaN", "Infinity", "-Infinity", "+Infinity", "-INF", "+INF"};

    private JsonTokens() {}

    static int afterSpace(byte[] bytes, int from) {
        return bytes[from] > ' ' ? from : afterSomeSpace(bytes, from);
    }

    /** Stops at a quote, a backslash, a control character or a byte that is not ASCII. */
    static int afterPlainText(byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long stops = stops(EightBytes.read(bytes, at));
            if (stops != 0) {
                return at + EightBytes.first(stops);
            }
        }
    }

    /** Passes one character that is not ASCII. UTF-8 has no surrogates. */
    static int afterSequence(byte[] bytes, int at) {
        int length = Utf8.lengthOf(bytes[at]);
        return length == 1 || Utf8.decode(bytes, at, length) < 0 || Utf8.isSurrogate(bytes, at) ? REFUSED : at + length;
    }

    /** Passes a number or a word. */
    static int afterUnquoted(byte[] bytes, int from) {
        int digits = bytes[from] == '-' ? from + 1 : from;
        int end = afterDigits(bytes, digits);
        if (end == digits) {
            return afterWord(bytes, from);
        }
        return bytes[digits] == '0' && end > digits + 1 ? REFUSED : afterFraction(bytes, end, end - digits);
    }

    /** Only the first byte that passes is sure, since a borrow runs into the next. */
    private static long stops(long word) {
        return (word | (word - SPACES) | ((word ^ QUOTES) - ONES) | ((word ^ BACKSLASHES) - ONES)) & TOP_BITS;
    }

    private static int afterSomeSpace(byte[] bytes, int from) {
        int at = from;
        while (Slice.isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    private static int afterDigits(byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            int count = EightBytes.countDigits(EightBytes.read(bytes, at));
            if (count < Long.BYTES) {
                return at + count;
            }
        }
    }

    private static int afterFraction(byte[] bytes, int from, int digitsSoFar) {
        if (bytes[from] != '.') {
            return afterExponent(bytes, from, digitsSoFar);
        }
        int end = afterDigits(bytes, from + 1);
        return end == from + 1 ? REFUSED : afterExponent(bytes, end, digitsSoFar + end - from - 1);
    }

    private static int afterExponent(byte[] bytes, int from, int digitsSoFar) {
        if ((bytes[from] | 0x20) == 'e') {
            return afterPower(bytes, from + 1, digitsSoFar);
        }
        return digitsSoFar > Limits.MAX_NUMBER_LENGTH ? REFUSED : from;
    }

    private static int afterPower(byte[] bytes, int from, int digitsSoFar) {
        int digits = bytes[from] == '-' || bytes[from] == '+' ? from + 1 : from;
        int end = afterDigits(bytes, digits);
        return end == digits || digitsSoFar + end - digits > Limits.MAX_NUMBER_LENGTH ? REFUSED : end;
    }

    private static int afterWord(byte[] bytes, int from) {
        return switch (bytes[from]) {
            case 'n' -> after("null", bytes, from);
            case 't' -> after("true", bytes, from);
            case 'f' -> after("false", bytes, from);
            default -> afterNotFinite(bytes, from);
        };
    }

    private static int afterNotFinite(byte[] bytes, int from) {
        int end = REFUSED;
        for (int i = 0; i < NOT_FINITE.length && end == REFUSED; i++) {
            end = after(NOT_FINITE[i], bytes, from);
        }
        return end;
    }

    private static int after(String word, byte[] bytes, int from) {
        for (int i = 0; i < word.length(); i++) {
            if (bytes[from + i] != word.charAt(i)) {
                return REFUSED;
            }
        }
        return from + word.length();
    }
}
