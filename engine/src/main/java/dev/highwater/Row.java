package dev.highwater;

import dev.highwater.internal.encoding.Draft;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A row to fill, hand to a filter or a publisher, and fill again. Get one from {@link Rule#newRow()}.
 *
 * <p>Every column must be set each time, if only to null: a row is emptied once it has been accepted or refused, so no
 * value lingers from the last one. Values are copied at once. A value that does not fit its column throws {@link
 * InvalidRowException}, and a range outside its bytes {@link IndexOutOfBoundsException}; both empty the row. One thread at a time. Nothing is allocated, except to outgrow the longest
 * value so far and to read a {@code BigDecimal}.
 */
public final class Row {
    private final Rule rule;
    private final Draft draft;
    private int batchIndex;

    Row(Rule rule) {
        this.rule = rule;
        draft = new Draft(rule.plan().key(), rule.plan().order(), rule.plan().rowParts());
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
        draft.setText(column, value);
        return this;
    }

    /** Sets a string column to bytes that are taken, unchecked, as UTF-8. Padding is part of the value. */
    public Row set(Column.OfString column, byte[] utf8, int offset, int length) {
        draft.setBytes(column, utf8, offset, length);
        return this;
    }

    /** Sets a string column to bytes that are taken, unchecked, as UTF-8. Padding is part of the value. */
    public Row set(Column.OfString column, DirectBuffer utf8, int offset, int length) {
        draft.setBytes(column, utf8, offset, length);
        return this;
    }

    /** Sets a binary column. */
    public Row set(Column.OfBinary column, byte[] bytes, int offset, int length) {
        draft.setBytes(column, bytes, offset, length);
        return this;
    }

    /** Sets a binary column. */
    public Row set(Column.OfBinary column, DirectBuffer bytes, int offset, int length) {
        draft.setBytes(column, bytes, offset, length);
        return this;
    }

    /** Sets a timestamp column, within the range of {@link Instant}. */
    public Row set(Column.OfTimestamp column, long epochSecond, int nano) {
        draft.setTimestamp(column, epochSecond, nano);
        return this;
    }

    /** Sets a timestamp column, or makes it null. */
    public Row set(Column.OfTimestamp column, @Nullable Instant value) {
        return value == null ? setNull(column) : set(column, value.getEpochSecond(), value.getNano());
    }

    /** Sets a date column to a count of days since 1970-01-01, within the range of {@link LocalDate}. */
    public Row set(Column.OfDate column, long epochDay) {
        return setWord(column, epochDay);
    }

    /** Sets a date column, or makes it null. */
    public Row set(Column.OfDate column, @Nullable LocalDate value) {
        return value == null ? setNull(column) : set(column, value.toEpochDay());
    }

    /** Sets a decimal column to {@code unscaled} divided by ten to the power of {@code scale}. */
    public Row set(Column.OfDecimal column, long unscaled, int scale) {
        draft.setDecimal(column, unscaled, scale);
        return this;
    }

    /** Sets a decimal column, or makes it null. Allocates. */
    public Row set(Column.OfDecimal column, @Nullable BigDecimal value) {
        if (value == null) {
            return setNull(column);
        }
        draft.setDecimal(column, value);
        return this;
    }

    /** Sets a column of any type to null. */
    public Row setNull(Column column) {
        draft.setNull(column);
        return this;
    }

    /** Sets the event time, in the rule's unit. A rule that does not use time ignores it. */
    public Row eventTime(long time) {
        draft.setEventTime(time);
        return this;
    }

    /** Sets the partition, for a rule with {@linkplain Rule.Builder#partitions partitions}. */
    public Row partition(int partition) {
        mark(Draft.PARTITION, "the rule has no partitions. Build it with partitions().");
        if (!Rule.isPartition(partition)) {
            throw refuse(Rule.notAPartition(partition));
        }
        draft.entry.partition(partition);
        return this;
    }

    /** Sets the clock reading, in the rule's unit, for a rule with its {@linkplain Rule.Builder#clockInRows clock in rows}. */
    public Row clock(long reading) {
        mark(Draft.CLOCK, "the rule does not take its clock from rows. Build it with clockInRows().");
        draft.entry.clock(reading);
        return this;
    }

    /** Sets a number of your own that reaches the listener untouched. It is 0 unless set. */
    public Row handle(long handle) {
        draft.setHandle(handle);
        return this;
    }

    /** Copies bytes of your own that reach the listener untouched. There are none unless set. */
    public Row payload(byte[] bytes, int offset, int length) {
        return payload(draft.view(bytes), offset, length);
    }

    /** Copies bytes of your own that reach the listener untouched. There are none unless set. */
    public Row payload(DirectBuffer bytes, int offset, int length) {
        draft.setPayload(bytes, offset, length);
        return this;
    }

    /** Empties the row. Needed only to abandon one that is partly filled. */
    public Row clear() {
        draft.clear();
        return this;
    }

    /** Checks that the row is whole and made for this rule, and encodes it. */
    Entry encode(Rule expected) {
        checkRule(expected);
        return draft.finish();
    }

    /** The same, and empties the row: the entry keeps its values until the row is filled again, but nothing else. */
    Entry take(Rule expected) {
        checkRule(expected);
        return draft.take();
    }

    /** Gives an entry the key alone, which is all that need be set. */
    void copyKeyTo(Entry entry, Rule expected) {
        checkRule(expected);
        draft.copyKeyTo(entry);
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
        return draft.entry;
    }

    InvalidRowException refuse(String message) {
        return draft.refuse(message);
    }

    private Row setWord(Column column, long word) {
        draft.setWord(column, word);
        return this;
    }

    private void mark(long part, String ifUnused) {
        if (!draft.mark(part)) {
            throw refuse(ifUnused);
        }
    }

    private void checkRule(Rule expected) {
        if (rule != expected) {
            throw refuse("the row was made by another rule. Call newRow() on the one that this filter uses.");
        }
    }
}
