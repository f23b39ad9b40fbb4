package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Slice;
import org.jspecify.annotations.Nullable;

/**
 * A view of one value of a record, as UTF-8 without its quotes and padding.
 *
 * <p>It belongs to its reader's thread, and is valid until that reader is asked for another cell or record. Only
 * {@link #text} allocates, once the cell has grown to the longest value that needs converting.
 */
public final class Cell {
    final Slice slice = new Slice();

    Cell() {}

    /** Returns whether there is no value: an empty CSV cell, or a JSON field that is null or missing. */
    public boolean isNull() {
        return slice.isNull();
    }

    /** Returns the array that holds the value. Do not write to it. */
    public byte[] bytes() {
        return slice.bytes();
    }

    /** Returns the index of the value's first byte. */
    public int offset() {
        return slice.offset();
    }

    /** Returns the number of bytes in the value; 0 for null. */
    public int length() {
        return slice.length();
    }

    /** Returns the value as a new string, or null. */
    public @Nullable String text() {
        return slice.text();
    }

    /** For a {@link LineReader}: points the cell at bytes, in UTF-8 or Windows-1252, without copying them. */
    public void set(byte[] bytes, int offset, int length) {
        slice.set(bytes, offset, length);
    }

    /** For a {@link LineReader}: copies text into the cell. */
    public void set(CharSequence text) {
        slice.set(text);
    }

    /** For a {@link LineReader}: says that there is no value. */
    public void setNull() {
        slice.setNull();
    }

    /** Returns the value as a new string, which is empty for null. */
    @Override
    public String toString() {
        return slice.toString();
    }
}
