package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.internal.bytes.Utf8;

/** Undoes the escapes of JSON strings, into a buffer that it reuses. */
final class JsonEscapes {
    private static final String LETTERS = "\"\\/bfnrt";
    private static final String MEANINGS = "\"\\/\b\f\n\r\t";
    private static final int SHORT_LENGTH = 2;
    private static final int UNICODE_LENGTH = 6;

    private byte[] text = {};
    private int length;
    private boolean hasLoneSurrogate;

    /** Given the index of a backslash, the index after its escape, or {@link JsonTokens#REFUSED}. */
    static int afterEscape(byte[] bytes, int at) {
        if (bytes[at + 1] == 'u') {
            return codeUnit(bytes, at) < 0 ? JsonTokens.REFUSED : at + UNICODE_LENGTH;
        }
        return LETTERS.indexOf(bytes[at + 1] & 0xFF) < 0 ? JsonTokens.REFUSED : at + SHORT_LENGTH;
    }

    /** Takes what stands between the quotes of a valid string. */
    void unescape(byte[] bytes, int from, int to) {
        if (text.length < to - from + Long.BYTES) {
            text = new byte[Math.max(to - from + Long.BYTES, 2 * text.length)];
        }
        length = 0;
        hasLoneSurrogate = false;
        int at = from;
        while (at < to) {
            if (bytes[at] != '\\') {
                text[length++] = bytes[at++];
            } else if (bytes[at + 1] == 'u') {
                at = appendCodePoint(bytes, at);
            } else {
                text[length++] = (byte) MEANINGS.charAt(LETTERS.indexOf(bytes[at + 1]));
                at += SHORT_LENGTH;
            }
        }
    }

    byte[] text() {
        return text;
    }

    int length() {
        return length;
    }

    boolean hasLoneSurrogate() {
        return hasLoneSurrogate;
    }

    private int appendCodePoint(byte[] bytes, int at) {
        char unit = (char) codeUnit(bytes, at);
        int next = at + UNICODE_LENGTH;
        if (Character.isHighSurrogate(unit) && bytes[next] == '\\' && bytes[next + 1] == 'u') {
            char low = (char) codeUnit(bytes, next);
            if (Character.isLowSurrogate(low)) {
                length = Utf8.encode(Character.toCodePoint(unit, low), text, length);
                return next + UNICODE_LENGTH;
            }
        }
        hasLoneSurrogate |= Character.isSurrogate(unit);
        length = Utf8.encode(unit, text, length);
        return next;
    }

    /** Negative unless the escape has four hexadecimal digits. */
    private static int codeUnit(byte[] bytes, int escape) {
        int unit = 0;
        for (int at = escape + SHORT_LENGTH; at < escape + UNICODE_LENGTH && unit >= 0; at++) {
            unit = (unit << 4) | Character.digit(bytes[at] & 0xFF, 16);
        }
        return unit;
    }
}
