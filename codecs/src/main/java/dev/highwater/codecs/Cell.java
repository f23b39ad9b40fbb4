package dev.highwater.codecs;

import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A view of one value of a record, as UTF-8 without its quotes and padding.
 *
 * <p>It belongs to its reader's thread, and is valid until that reader is asked for another cell or record. Only
 * {@link #text} allocates, once the cell has grown to the longest value that needs converting.
 */
public final class Cell {
    private static final byte[] NO_BYTES = {};

    private byte[] bytes = NO_BYTES;
    private int offset;
    private int length;
    private boolean isNull = true;
    private byte[] converted = NO_BYTES;

    Cell() {}

    /** Returns whether there is no value: an empty CSV cell, or a JSON field that is null or missing. */
    public boolean isNull() {
        return isNull;
    }

    /** Returns the array that holds the value. Do not write to it. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns the index of the value's first byte. */
    public int offset() {
        return offset;
    }

    /** Returns the number of bytes in the value; 0 for null. */
    public int length() {
        return length;
    }

    /** Returns the value as a new string, or null. */
    public @Nullable String text() {
        return isNull ? null : toString();
    }

    /** For a {@link LineReader}: points the cell at bytes, in UTF-8 or Windows-1252, without copying them. */
    public void set(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        // Comparing first saves the collector's write barrier, since the array rarely changes.
        if (this.bytes != bytes) {
            this.bytes = bytes;
        }
        this.offset = offset;
        this.length = length;
        this.isNull = false;
    }

    /** For a {@link LineReader}: copies text into the cell. */
    public void set(CharSequence text) {
        byte[] target = room(text.length());
        int end = 0;
        int at = 0;
        while (at < text.length()) {
            int codePoint = Character.codePointAt(text, at);
            at += Character.charCount(codePoint);
            end = Utf8.encode(codePoint, target, end);
        }
        set(target, 0, end);
    }

    /** For a {@link LineReader}: says that there is no value. */
    public void setNull() {
        length = 0;
        isNull = true;
    }

    /** Returns the value as a new string, which is empty for null. */
    @Override
    public String toString() {
        return new String(bytes, offset, length, StandardCharsets.UTF_8);
    }

    /** Takes a value that is not valid UTF-8 to be Windows-1252. */
    Cell toUtf8() {
        if (!Utf8.isValid(bytes, offset, offset + length)) {
            convertWindows1252();
        }
        return this;
    }

    /** Drops outer white space, which means nothing around a number or a time. Nothing left is null. */
    Cell trim() {
        if (length > 0 && (bytes[offset] <= ' ' || bytes[offset + length - 1] <= ' ')) {
            dropSpaces();
        }
        isNull = length == 0;
        return this;
    }

    /** Compares with a word in lower-case ASCII, ignoring case. */
    boolean is(String word) {
        if (length != word.length()) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (Character.toLowerCase((char) bytes[offset + i]) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static boolean isSpace(int value) {
        return value == ' ' || value == '\t';
    }

    private void dropSpaces() {
        while (length > 0 && isSpace(bytes[offset])) {
            offset++;
            length--;
        }
        while (length > 0 && isSpace(bytes[offset + length - 1])) {
            length--;
        }
    }

    private void convertWindows1252() {
        byte[] target = room(length);
        int end = 0;
        for (int at = offset; at < offset + length; at++) {
            end = Utf8.encode(Utf8.fromWindows1252(bytes[at]), target, end);
        }
        set(target, 0, end);
    }

    private byte[] room(int characters) {
        if (converted.length < characters * Utf8.MAX_BYTES_PER_CHAR) {
            converted = new byte[Math.max(characters * Utf8.MAX_BYTES_PER_CHAR, converted.length * 2)];
        }
        return converted;
    }
}
