package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.bytes.Slice;

/** A place in the ASCII text of a cell. Reading past the end finds nothing. */
final class TextCursor {
    /** What is found in place of a number or character that is not there. */
    static final int NONE = -1;

    private byte[] bytes = {};
    private int at;
    private int end;

    void start(Slice cell, int skipped) {
        if (bytes != cell.bytes()) {
            bytes = cell.bytes();
        }
        at = cell.offset() + skipped;
        end = cell.offset() + cell.length();
    }

    int remaining() {
        return end - at;
    }

    int peek() {
        return at < end ? bytes[at] & 0xFF : NONE;
    }

    boolean take(int character) {
        boolean isNext = at < end && bytes[at] == character;
        at += isNext ? 1 : 0;
        return isNext;
    }

    /** Takes a word of lower-case letters in either case. */
    boolean takeWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (at + i >= end || (bytes[at + i] | 0x20) != word.charAt(i)) {
                return false;
            }
        }
        at += word.length();
        return true;
    }

    boolean takeSpaces() {
        int from = at;
        while (peek() == ' ') {
            at++;
        }
        return at > from;
    }

    /** As {@link #takeWord}, unless another letter follows. */
    boolean takeWholeWord(String word) {
        int after = at + word.length();
        return !(after < end && isLetter(bytes[after])) && takeWord(word);
    }

    /** Returns how many there were. */
    int takeLetters() {
        int from = at;
        while (isLetter(peek())) {
            at++;
        }
        return at - from;
    }

    /** For a cursor that has taken something. */
    boolean followsSpace() {
        return bytes[at - 1] == ' ';
    }

    /** Ignores case. */
    boolean restIs(String word) {
        boolean isSame = word.length() == end - at;
        for (int i = 0; isSame && i < word.length(); i++) {
            isSame = Character.toLowerCase((char) bytes[at + i]) == Character.toLowerCase(word.charAt(i));
        }
        return isSame;
    }

    boolean restIsBetween(char open, char close) {
        return peek() == open && bytes[end - 1] == close;
    }

    private static boolean isLetter(int value) {
        return (value | 0x20) >= 'a' && (value | 0x20) <= 'z';
    }

    /** Takes as many digits as there are, within bounds of at most nine, and returns their value. */
    int number(int fewest, int most) {
        int from = at;
        int stop = Math.min(end, from + most);
        int value = 0;
        int next = from;
        for (; next < stop && bytes[next] >= '0' && bytes[next] <= '9'; next++) {
            value = value * 10 + bytes[next] - '0';
        }
        at = next;
        return next - from < fewest ? NONE : value;
    }
}
