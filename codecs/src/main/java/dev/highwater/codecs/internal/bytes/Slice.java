package dev.highwater.codecs.internal.bytes;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A range of bytes, or null. Mutable and reused; allocates only to outgrow the longest value that it has converted. */
public final class Slice {
    private static final byte[] NO_BYTES = {};

    private byte[] bytes = NO_BYTES;
    private int offset;
    private int length;
    private boolean isNull = true;
    private byte[] converted = NO_BYTES;

    public boolean isNull() {
        return isNull;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }

    public @Nullable String text() {
        return isNull ? null : toString();
    }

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

    public void setNull() {
        length = 0;
        isNull = true;
    }

    @Override
    public String toString() {
        return new String(bytes, offset, length, StandardCharsets.UTF_8);
    }

    /** Takes a value that is not valid UTF-8 to be Windows-1252. */
    public Slice toUtf8() {
        if (!Utf8.isValid(bytes, offset, offset + length)) {
            convertWindows1252();
        }
        return this;
    }

    /** Drops outer white space, which means nothing around a number or a time. Nothing left is null. */
    public Slice trim() {
        if (length > 0 && (bytes[offset] <= ' ' || bytes[offset + length - 1] <= ' ')) {
            dropSpaces();
        }
        isNull = length == 0;
        return this;
    }

    /** Whether the value is these bytes. */
    public boolean holds(byte[] other) {
        return !isNull && Arrays.equals(bytes, offset, offset + length, other, 0, other.length);
    }

    /** Compares with a word in lower-case ASCII, ignoring case. */
    public boolean is(String word) {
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

    public static boolean isSpace(int value) {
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
