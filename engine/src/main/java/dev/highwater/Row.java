package dev.highwater;

import dev.highwater.internal.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A row to fill, hand to a filter or a publisher, and fill again. Get one from {@link Rule#newRow()}.
 *
 * <p>Every column must be set each time, if only to null: a row is emptied once it has been accepted or refused, so no
 * value lingers from the last one. Values are copied at once. A value that does not fit its column throws {@link
 * InvalidRowException} and empties the row. One thread at a time. Nothing is allocated, except to outgrow the longest
 * value so far and to read a {@code BigDecimal}.
 */
public final class Row {
    private static final long EVENT_TIME = 1L << Layout.MAX_COLUMNS;
    private static final long PARTITION = EVENT_TIME << 1;
    private static final long CLOCK = EVENT_TIME << 2;
    private static final byte[] NO_BYTES = {};

    private final Rule rule;
    private final Layout layout;
    private final Column[] columns;
    private final long required;

    /** Whether there is one key column and one other order column. */
    private final boolean isPair;

    private final long firstOrderFlip;
    private final Entry entry = new Entry();
    private final UnsafeBuffer arrayView = new UnsafeBuffer(NO_BYTES);

    /** The value of each one-word column. */
    private final long[] words;

    /** The value of each column that is marked in {@link #wide}; empty for null. */
    private final Words[] wideValues;

    private long filled;
    private long wide;
    private int batchIndex;

    Row(Rule rule) {
        this.rule = rule;
        layout = rule.layout;
        columns = layout.columns.clone();
        isPair = columns.length == 2 && layout.key.columns.length == 1 && layout.order.columns.length == 1;
        firstOrderFlip = layout.order.flips[0];
        words = new long[columns.length];
        wideValues = new Words[columns.length];
        for (int i = 0; i < columns.length; i++) {
            wideValues[i] = new Words();
        }
        required = ((1L << columns.length) - 1)
                | (rule.usesEventTime() ? EVENT_TIME : 0)
                | (rule.isPartitioned() ? PARTITION : 0)
                | (rule.hasClockInRows() ? CLOCK : 0);
    }

    /** The rule that made this row. */
    public Rule rule() {
        return rule;
    }

    /** Sets a boolean column. */
    public Row set(Column.OfBoolean column, boolean value) {
        return setWord(column, value ? 1 : 0);
    }

    /** Sets a whole-number column, within its range. */
    public Row set(Column.OfLong column, long value) {
        checkRange(column, value, column.lowest, column.highest);
        return setWord(column, value);
    }

    /** Sets a floating-point column. */
    public Row set(Column.OfDouble column, double value) {
        return setWord(column, Encoding.fromDouble(column.type() == Column.Type.FLOAT32 ? (float) value : value));
    }

    /** Sets a string column, to text with no unpaired surrogate or to null. */
    public Row set(Column.OfString column, @Nullable CharSequence value) {
        if (value == null) {
            return setNull(column);
        }
        checkLength(column, value.length());
        if (!TextEncoding.encode(value, setWide(column))) {
            throw refuse("column " + column + " has an unpaired surrogate. Repair the text, or use a binary column.");
        }
        return this;
    }

    /** Sets a string column to bytes that are taken, unchecked, as UTF-8. */
    public Row set(Column.OfString column, byte[] utf8, int offset, int length) {
        return setBytes(column, view(utf8), offset, length);
    }

    /** Sets a string column to bytes that are taken, unchecked, as UTF-8. */
    public Row set(Column.OfString column, DirectBuffer utf8, int offset, int length) {
        return setBytes(column, utf8, offset, length);
    }

    /** Sets a binary column. */
    public Row set(Column.OfBinary column, byte[] bytes, int offset, int length) {
        return setBytes(column, view(bytes), offset, length);
    }

    /** Sets a binary column. */
    public Row set(Column.OfBinary column, DirectBuffer bytes, int offset, int length) {
        return setBytes(column, bytes, offset, length);
    }

    /** Sets a timestamp column, within the range of {@link Instant}. */
    public Row set(Column.OfTimestamp column, long epochSecond, int nano) {
        checkRange(column, epochSecond, Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond());
        checkRange(column, nano, 0, 999_999_999);
        Words value = setWide(column);
        value.set(epochSecond);
        value.add(nano);
        return this;
    }

    /** Sets a timestamp column, or makes it null. */
    public Row set(Column.OfTimestamp column, @Nullable Instant value) {
        return value == null ? setNull(column) : set(column, value.getEpochSecond(), value.getNano());
    }

    /** Sets a date column to a count of days since 1970-01-01, within the range of {@link LocalDate}. */
    public Row set(Column.OfDate column, long epochDay) {
        checkRange(column, epochDay, -365_243_219_162L, 365_241_780_471L);
        return setWord(column, epochDay);
    }

    /** Sets a date column, or makes it null. */
    public Row set(Column.OfDate column, @Nullable LocalDate value) {
        return value == null ? setNull(column) : set(column, value.toEpochDay());
    }

    /** Sets a decimal column to {@code unscaled} divided by ten to the power of {@code scale}. */
    public Row set(Column.OfDecimal column, long unscaled, int scale) {
        if (!DecimalEncoding.encode(unscaled, scale, setWide(column))) {
            throw outOfRange(column, BigDecimal.valueOf(unscaled, scale));
        }
        return this;
    }

    /** Sets a decimal column, or makes it null. Allocates. */
    public Row set(Column.OfDecimal column, @Nullable BigDecimal value) {
        if (value == null) {
            return setNull(column);
        }
        if (!DecimalEncoding.encode(value, setWide(column))) {
            throw outOfRange(column, value);
        }
        return this;
    }

    /** Sets a column of any type to null. */
    public Row setNull(Column column) {
        setWide(column).clear();
        return this;
    }

    /** Sets the event time, in the rule's unit. A rule that does not use time ignores it. */
    public Row eventTime(long time) {
        if ((required & EVENT_TIME) != 0) {
            entry.eventTime = time;
            filled |= EVENT_TIME;
        }
        return this;
    }

    /** Sets the partition, for a rule with {@linkplain Rule.Builder#partitions partitions}. */
    public Row partition(int partition) {
        mark(PARTITION, "the rule has no partitions. Build it with partitions().");
        if (!Rule.isPartition(partition)) {
            throw refuse(Rule.notAPartition(partition));
        }
        entry.partition = partition;
        return this;
    }

    /** Sets the clock reading, in the rule's unit, for a rule with its {@linkplain Rule.Builder#clockInRows clock in rows}. */
    public Row clock(long reading) {
        mark(CLOCK, "the rule does not take its clock from rows. Build it with clockInRows().");
        entry.clock = reading;
        return this;
    }

    /** Sets a number of your own that reaches the listener untouched. It is 0 unless set. */
    public Row handle(long handle) {
        entry.handle = handle;
        return this;
    }

    /** Copies bytes of your own that reach the listener untouched. There are none unless set. */
    public Row payload(byte[] bytes, int offset, int length) {
        return payload(view(bytes), offset, length);
    }

    /** Copies bytes of your own that reach the listener untouched. There are none unless set. */
    public Row payload(DirectBuffer bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.capacity());
        if (length > entry.payload.length) {
            entry.payload = new byte[Math.max(length, 2 * entry.payload.length)];
        }
        bytes.getBytes(offset, entry.payload, 0, length);
        entry.payloadLength = length;
        return this;
    }

    /** Empties the row. Needed only to abandon one that is partly filled. */
    public Row clear() {
        filled = 0;
        wide = 0;
        entry.handle = 0;
        entry.payloadLength = 0;
        return this;
    }

    /** Checks that the row is whole and made for this rule, and encodes it. */
    Entry encode(Rule expected) {
        checkRule(expected);
        if (filled != required) {
            throw unset(required & ~filled);
        }
        if (isPair && wide == 0) {
            Encoding.setWord(entry.key, words[0]);
            Encoding.setWord(entry.order, words[1] ^ firstOrderFlip);
        } else {
            gather(layout.key, entry.key);
            gather(layout.order, entry.order);
        }
        return entry;
    }

    /** The same for the key alone, which is all that need be set. */
    Words encodeKey(Rule expected) {
        checkRule(expected);
        for (int index : layout.key.indexes) {
            if ((filled & 1L << index) == 0) {
                throw unset(1L << index);
            }
        }
        gather(layout.key, entry.key);
        return entry.key;
    }

    /** Refuses a row that stands earlier in the batch too, and so would be published twice with its last values. */
    void requireOnceIn(Row[] batch, int index) {
        if (batchIndex < index && batch[batchIndex] == this) {
            throw new IllegalArgumentException(
                    "rows " + batchIndex + " and " + index + " of the batch are one object. Call newRow() for each.");
        }
        batchIndex = index;
    }

    /** The result of the last {@link #encode}. */
    Entry entry() {
        return entry;
    }

    InvalidRowException refuse(String message) {
        clear();
        return new InvalidRowException(message);
    }

    private void gather(Layout.Tuple tuple, Words out) {
        out.clear();
        for (int i = 0; i < tuple.indexes.length; i++) {
            int index = tuple.indexes[i];
            if ((wide & 1L << index) == 0) {
                Encoding.addWord(out, words[index] ^ tuple.flips[i]);
            } else if (wideValues[index].length() == 0) {
                Encoding.addNull(out);
            } else {
                out.addAll(wideValues[index], tuple.flips[i]);
            }
        }
        if (out.length() == 0) {
            out.set(0);
        } else if (out.length() > Words.MAX_LENGTH) {
            throw refuse("the " + tuple.role + " takes " + out.length() * Long.BYTES
                    + " bytes, and the limit is 64 KiB. Use shorter values, or a digest of them.");
        }
    }

    private Row setWord(Column column, long word) {
        int index = indexOf(column);
        words[index] = word;
        filled |= 1L << index;
        wide &= ~(1L << index);
        return this;
    }

    private Words setWide(Column column) {
        int index = indexOf(column);
        filled |= 1L << index;
        wide |= 1L << index;
        return wideValues[index];
    }

    private Row setBytes(Column column, DirectBuffer bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.capacity());
        checkLength(column, length);
        TextEncoding.encode(bytes, offset, length, setWide(column));
        return this;
    }

    private DirectBuffer view(byte[] bytes) {
        arrayView.wrap(bytes);
        return arrayView;
    }

    private int indexOf(Column column) {
        // Columns are usually set in the rule's order, so try the first that is not set yet.
        int next = Long.numberOfTrailingZeros(~filled);
        return next < columns.length && Layout.isSameInstance(columns[next], column) ? next : search(column);
    }

    private int search(Column column) {
        int index = Layout.indexOf(columns, column);
        if (index < 0) {
            throw refuse("column " + column + " is not in the rule: " + layout);
        }
        // A rule that has been deserialized has its own copies. Keep the caller's, to know it next time at a glance.
        if (!Layout.isSameInstance(columns[index], column)) {
            columns[index] = column;
        }
        return index;
    }

    private void mark(long part, String ifUnused) {
        if ((required & part) == 0) {
            throw refuse(ifUnused);
        }
        filled |= part;
    }

    private void checkRule(Rule expected) {
        if (rule != expected) {
            throw refuse("the row was made by another rule. Call newRow() on the one that this filter uses.");
        }
    }

    private void checkLength(Column column, int length) {
        if (length > TextEncoding.MAX_BYTES) {
            throw refuse("column " + column + " holds at most " + TextEncoding.MAX_BYTES + " bytes, not " + length);
        }
    }

    private void checkRange(Column column, long value, long lowest, long highest) {
        if (value < lowest || value > highest) {
            throw refuse("column " + column + " takes " + lowest + " to " + highest + ", not " + value);
        }
    }

    private InvalidRowException outOfRange(Column column, BigDecimal value) {
        return refuse("column " + column + " takes sizes from 1e-2000 to 1e2000, not " + value);
    }

    private InvalidRowException unset(long missing) {
        long part = Long.lowestOneBit(missing);
        if (part < EVENT_TIME) {
            Column column = columns[Long.numberOfTrailingZeros(part)];
            return refuse("column " + column + " is not set. Set it for every row, with setNull if it has no value.");
        }
        String setter = part == EVENT_TIME ? "eventTime" : part == PARTITION ? "partition" : "clock";
        return refuse("the rule needs " + setter + "() to be set on every row.");
    }
}
