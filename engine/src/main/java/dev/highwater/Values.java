package dev.highwater;

import dev.highwater.internal.encoding.DecimalEncoding;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.TextEncoding;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.StringJoiner;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of column values: a key, a maximum, or both parts of a row.
 *
 * <p>Views are reused. One is valid during the callback it was passed to, or until the next call to the filter that
 * returned it, and on that thread alone; copy what you keep. Used later it may show another row or throw, but it never
 * touches off-heap memory. Methods that return a primitive allocate nothing. Asking for a column that is not in the
 * view throws {@link IllegalArgumentException}.
 */
public sealed class Values permits RowView {
    private Entry.Part part;

    /** A row's order. Any other view has its one part again. */
    private Entry.Part second;

    Values(Entry.Part part) {
        this(part, part);
    }

    Values(Entry.Part part, Entry.Part second) {
        this.part = part;
        this.second = second;
    }

    /** Whether the column is null. */
    public final boolean isNull(Column column) {
        Entry.Part holder = partWith(column);
        return Encoding.isNull(holder.array(), holder.indexOf(positionIn(holder, column)));
    }

    /** The value, or {@link IllegalStateException} if it is null. */
    public final boolean get(Column.OfBoolean column) {
        return word(column, 0) != 0;
    }

    /** The value, or {@link IllegalStateException} if it is null. */
    public final long get(Column.OfLong column) {
        if (part.startsInlineWith(column)) {
            return part.firstWord();
        }
        return second.startsInlineWith(column) ? second.firstWord() : word(column, 0);
    }

    /** The value, or {@link IllegalStateException} if it is null. A negative zero comes back as zero. */
    public final double get(Column.OfDouble column) {
        return Encoding.toDouble(word(column, 0));
    }

    /** The value as a new string, or null. */
    public final @Nullable String get(Column.OfString column) {
        return isNull(column) ? null : new String(bytes(column), StandardCharsets.UTF_8);
    }

    /** The value as a new array, or null. */
    public final byte @Nullable [] get(Column.OfBinary column) {
        return isNull(column) ? null : bytes(column);
    }

    /** The value, or null. */
    public final @Nullable Instant get(Column.OfTimestamp column) {
        return isNull(column) ? null : Instant.ofEpochSecond(word(column, 0), word(column, 1));
    }

    /** The value, or null. */
    public final @Nullable LocalDate get(Column.OfDate column) {
        return isNull(column) ? null : LocalDate.ofEpochDay(word(column, 0));
    }

    /** The value with no zeros at the end of its fraction, or null. */
    public final @Nullable BigDecimal get(Column.OfDecimal column) {
        Entry.Part holder = partWith(column);
        int position = positionIn(holder, column);
        return isNull(column)
                ? null
                : DecimalEncoding.decode(holder.array(), holder.indexOf(position), holder.tuple.flip(position));
    }

    /** Copies the value's UTF-8 bytes into the buffer and returns their count, or -1 for null. */
    public final int getBytes(Column.OfString column, MutableDirectBuffer into, int offset) {
        return copy(column, into, offset);
    }

    /** Copies the value into the buffer and returns its length, or -1 for null. */
    public final int getBytes(Column.OfBinary column, MutableDirectBuffer into, int offset) {
        return copy(column, into, offset);
    }

    /** What {@code get} returns for the column's type, boxed, or null. */
    public final @Nullable Object getObject(Column column) {
        if (isNull(column)) {
            return null;
        }
        return switch (column.type()) {
            case BOOLEAN -> get((Column.OfBoolean) column);
            case INT8, INT16, INT32, INT64, SERIAL -> get((Column.OfLong) column);
            case FLOAT32, FLOAT64 -> get((Column.OfDouble) column);
            case STRING -> get((Column.OfString) column);
            case BINARY -> get((Column.OfBinary) column);
            case TIMESTAMP -> get((Column.OfTimestamp) column);
            case DATE -> get((Column.OfDate) column);
            case DECIMAL -> get((Column.OfDecimal) column);
        };
    }

    /** The names and values, for people. */
    @Override
    public String toString() {
        var text = new StringJoiner(", ", "{", "}");
        for (Column column : part.tuple.columns()) {
            Object value = getObject(column);
            text.add(column.name() + "="
                    + (value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value));
        }
        return text.toString();
    }

    /** The part that should hold the column. */
    final Values show(Entry.Part shown) {
        // Storing a reference costs a collector's barrier, and the part is nearly always the same one.
        if (part != shown) {
            show(shown, shown);
        }
        return this;
    }

    final void show(Entry.Part shown, Entry.Part secondShown) {
        part = shown;
        second = secondShown;
    }

    private Entry.Part partWith(Column column) {
        return part == second || part.tuple.positionOf(column) >= 0 ? part : second;
    }

    private static int positionIn(Entry.Part holder, Column column) {
        int position = holder.tuple.positionOf(column);
        if (position < 0) {
            throw new IllegalArgumentException("this view has no column " + column);
        }
        return position;
    }

    private long word(Column column, int index) {
        Entry.Part holder = partWith(column);
        int position = positionIn(holder, column);
        int at = holder.indexOf(position);
        if (Encoding.isNull(holder.array(), at)) {
            throw new IllegalStateException("column " + column + " is null. Ask isNull first.");
        }
        return holder.array()[at + index] ^ holder.tuple.flip(position);
    }

    private byte[] bytes(Column column) {
        var buffer = new ExpandableArrayBuffer();
        byte[] bytes = new byte[copy(column, buffer, 0)];
        buffer.getBytes(0, bytes);
        return bytes;
    }

    private int copy(Column column, MutableDirectBuffer into, int offset) {
        Entry.Part holder = partWith(column);
        int position = positionIn(holder, column);
        int at = holder.indexOf(position);
        return Encoding.isNull(holder.array(), at)
                ? -1
                : TextEncoding.decode(holder.array(), at, holder.tuple.flip(position), into, offset);
    }
}
