package dev.highwater;

import dev.highwater.internal.Words;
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
    private final Layout.Tuple tuple;
    private Words words;

    Values(Layout.Tuple tuple, Words words) {
        this.tuple = tuple;
        this.words = words;
    }

    /** Whether the column is null. */
    public final boolean isNull(Column column) {
        Values part = partWith(column);
        return Encoding.isNull(part.words, part.offsetOf(column));
    }

    /** The value, or {@link IllegalStateException} if it is null. */
    public final boolean get(Column.OfBoolean column) {
        return word(column, 0) != 0;
    }

    /** The value, or {@link IllegalStateException} if it is null. */
    public final long get(Column.OfLong column) {
        return word(column, 0);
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
        Values part = partWith(column);
        return isNull(column) ? null : DecimalEncoding.decode(part.words, part.offsetOf(column), part.flipOf(column));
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
        for (Column column : tuple.columns) {
            Object value = getObject(column);
            text.add(column.name() + "="
                    + (value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value));
        }
        return text.toString();
    }

    /** The view whose tuple should hold the column. */
    Values partWith(Column column) {
        return this;
    }

    final boolean has(Column column) {
        return Layout.indexOf(tuple.columns, column) >= 0;
    }

    final void bind(Words words) {
        this.words = words;
    }

    private int positionOf(Column column) {
        int position = Layout.indexOf(tuple.columns, column);
        if (position < 0) {
            throw new IllegalArgumentException("this view has no column " + column);
        }
        return position;
    }

    private int offsetOf(Column column) {
        return tuple.offsetOf(positionOf(column), words);
    }

    private long flipOf(Column column) {
        return tuple.flips[positionOf(column)];
    }

    private long word(Column column, int index) {
        Values part = partWith(column);
        int position = part.positionOf(column);
        int offset = part.tuple.offsetOf(position, part.words);
        if (Encoding.isNull(part.words, offset)) {
            throw new IllegalStateException("column " + column + " is null. Ask isNull first.");
        }
        return part.words.get(offset + index) ^ part.tuple.flips[position];
    }

    private byte[] bytes(Column column) {
        var buffer = new ExpandableArrayBuffer();
        byte[] bytes = new byte[copy(column, buffer, 0)];
        buffer.getBytes(0, bytes);
        return bytes;
    }

    private int copy(Column column, MutableDirectBuffer into, int at) {
        Values part = partWith(column);
        int offset = part.offsetOf(column);
        if (Encoding.isNull(part.words, offset)) {
            return -1;
        }
        long flip = part.flipOf(column);
        int length = TextEncoding.length(part.words, offset, flip);
        for (int i = 0; i < length; i++) {
            into.putByte(at + i, TextEncoding.byteAt(part.words, offset, flip, i));
        }
        return length;
    }
}
