package dev.highwater.internal.encoding;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** An {@link Entry} that is being filled, a column at a time and in any order. Whatever it refuses empties it. */
@SuppressWarnings("ReferenceEquality")
public final class Draft {
    // A usual value is written straight to its place in the entry, so a row of them needs no further work. Any other is
    // kept loose, with a word in its place that is not inline, and the key and the order are gathered at the finish.
    //
    // A large table overlaps the cache misses of two rows only if few enough instructions lie between them. So the
    // commonest columns are known at a glance, and are written without a look at their Place.

    // One 64-bit mask marks each of these that a row has, and above them each column that is set.
    public static final int EVENT_TIME = 1;
    public static final int PARTITION = 1 << 1;
    public static final int CLOCK = 1 << 2;

    /** A handle, a payload or a loose value, so that there is more to do to finish the row and to empty it. */
    private static final int EXTRAS = 1 << 3;

    private static final int FIRST_COLUMN = 4;
    private static final int FIRST_OF_KEY = 1 << FIRST_COLUMN;

    public static final int MAX_COLUMNS = Long.SIZE - FIRST_COLUMN;

    public final Entry entry;

    private final long[] words;
    private final long required;

    /** What a row that needs no finishing has filled. */
    private final long finished;

    private final Places places;
    private final byte[] shortText = new byte[TextEncoding.USUAL_WORDS * Long.BYTES];
    private final UnsafeBuffer arrayView = new UnsafeBuffer(shortText);

    // The first key column if it is an int64 or text, and the first order column if it is an ascending int64.
    private @Nullable Column longKey;
    private @Nullable Column textKey;
    private @Nullable Column longOrder;
    private int longOrderAt;
    private long longOrderBit;

    // The first two of the others, which are found without a search.
    private Place first;
    private Place second;

    private long filled;
    private boolean hasLoose;

    /** The parts are those that a row needs besides its columns. */
    public Draft(ColumnList key, ColumnList order, long parts) {
        entry = new Entry(key, order);
        words = entry.words;
        places = new Places(entry, FIRST_OF_KEY);
        sortColumns();
        required = firstColumns(places.all.length) | parts;
        finished = places.areShared() ? -1 : required;
    }

    /** For any column of one word, with the number that it is encoded as. */
    public void setWord(Column column, long value) {
        if (column == longKey && Encoding.isInline(value)) {
            words[Entry.KEY] = value;
            filled |= FIRST_OF_KEY;
        } else if (column == longOrder && Encoding.isInline(value)) {
            words[longOrderAt] = value;
            filled |= longOrderBit;
        } else {
            setOtherWord(column, value);
        }
    }

    public void setNull(Column column) {
        Place place = fill(column);
        place.value.clear();
        loosen(place);
    }

    public void setTimestamp(Column column, long epochSecond, int nano) {
        checkRange(column, epochSecond, Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond());
        checkRange(column, nano, 0, 999_999_999);
        Place place = fill(column);
        words[place.at] = epochSecond ^ place.flip;
        words[place.at + 1] = nano ^ place.flip;
    }

    public void setDecimal(Column column, long unscaled, int scale) {
        Place place = fill(column);
        if (!DecimalEncoding.encode(unscaled, scale, place.value)) {
            throw outOfRange(column, BigDecimal.valueOf(unscaled, scale));
        }
        settle(place);
    }

    public void setDecimal(Column column, BigDecimal value) {
        Place place = fill(column);
        if (!DecimalEncoding.encode(value, place.value)) {
            throw outOfRange(column, value);
        }
        settle(place);
    }

    public void setText(Column column, CharSequence text) {
        int length = text.length();
        if (length <= TextEncoding.USUAL_BYTES
                && TextEncoding.copyLatin1(text, length, shortText)
                && trySetUsual(column, shortText, 0, length, /* isLatin1= */ true)) {
            return;
        }
        Place place = fill(column);
        checkLength(column, length);
        if (!TextEncoding.encode(text, place.value)) {
            throw refuse("column " + column + " has an unpaired surrogate. Repair the text, or use a binary column.");
        }
        settle(place);
    }

    public void setBytes(Column column, byte[] bytes, int offset, int length) {
        if (!TextEncoding.isUsual(require(bytes), offset, length)
                || !trySetUsual(column, bytes, offset, length, /* isLatin1= */ false)) {
            setBytes(column, view(bytes), offset, length);
        }
    }

    public void setBytes(Column column, DirectBuffer bytes, int offset, int length) {
        checkBytes(offset, length, require(bytes).capacity());
        if (length <= TextEncoding.USUAL_BYTES) {
            // A copy of one length is never mispredicted, so it takes more than it needs where it can.
            bytes.getBytes(offset, shortText, 0, Math.min(shortText.length, bytes.capacity() - offset));
            if (trySetUsual(column, shortText, 0, length, /* isLatin1= */ false)) {
                return;
            }
        }
        Place place = fill(column);
        checkLength(column, length);
        TextEncoding.encode(bytes, offset, length, place.value);
        settle(place);
    }

    /** Does nothing for a rule that does not use time. */
    public void setEventTime(long time) {
        if (mark(EVENT_TIME)) {
            words[Entry.EVENT_TIME] = time;
        }
    }

    public void setHandle(long handle) {
        filled |= EXTRAS;
        words[Entry.HANDLE] = handle;
    }

    public void setPayload(DirectBuffer bytes, int offset, int length) {
        checkBytes(offset, length, require(bytes).capacity());
        filled |= EXTRAS;
        entry.payload(bytes, offset, length);
    }

    /** A buffer over the array, good until the next call. */
    public DirectBuffer view(byte[] bytes) {
        arrayView.wrap(require(bytes));
        return arrayView;
    }

    /** Marks one of the parts as set, or returns false if rows do not have it. */
    public boolean mark(long part) {
        if ((required & part) == 0) {
            return false;
        }
        filled |= part;
        return true;
    }

    /** Checks that the row is whole. It stays filled, and can be changed and finished again. */
    public Entry finish() {
        if (filled != finished) {
            requireSet(required);
            if (hasLoose || finished != required) {
                places.loosen(filled);
                filled |= EXTRAS;
                entry.markGathered();
                entry.key.set(gather(entry.key));
                entry.order.set(gather(entry.order));
            }
        }
        return entry;
    }

    /** Finishes the row and empties it, but for the words of its values. */
    public Entry take() {
        if (filled != finished) {
            finish();
            clear();
        }
        filled = 0;
        return entry;
    }

    /** Gives another entry the key, which is all that need be set. The row stays as it is. */
    public void copyKeyTo(Entry other) {
        requireSet(firstColumns(places.key.length));
        places.loosen(filled);
        other.key.set(gather(entry.key));
    }

    public void clear() {
        if ((filled & EXTRAS) != 0) {
            hasLoose = false;
            words[Entry.HANDLE] = 0;
            words[Entry.HEADER] = 0;
        }
        filled = 0;
    }

    public InvalidRowException refuse(String message) {
        clear();
        return new InvalidRowException(message);
    }

    private static long firstColumns(int count) {
        return ((1L << count) - 1) << FIRST_COLUMN;
    }

    /** Decides which columns are known at a glance. */
    private void sortColumns() {
        List<Place> others = new ArrayList<>(List.of(places.all));
        Column.Type keyType = places.key.length == 0 ? null : places.key[0].column.type();
        if (keyType == Column.Type.INT64) {
            longKey = others.remove(0).column;
        } else if (keyType == Column.Type.STRING || keyType == Column.Type.BINARY) {
            textKey = others.remove(0).column;
        }
        Place order = places.order.length == 0 ? null : places.order[0];
        if (order != null && order.column.type() == Column.Type.INT64 && order.flip == 0) {
            longOrder = order.column;
            longOrderAt = order.at;
            longOrderBit = order.bit;
            others.remove(order);
        }
        first = others.isEmpty() ? places.all[0] : others.get(0);
        second = others.size() < 2 ? first : others.get(1);
    }

    /** Marks a column as set. */
    private Place fill(Column column) {
        Place place = first.column == column ? first : second.column == column ? second : search(column);
        filled |= place.bit;
        return place;
    }

    private Place search(Column column) {
        for (Place place : places.all) {
            if (place.column == column) {
                return place;
            }
        }
        return adopt(column);
    }

    /** A rule that has been deserialized has its own copies. Keep the caller's, to know it next time at a glance. */
    private Place adopt(Column column) {
        for (Place place : places.all) {
            if (place.column.equals(column)) {
                place.column = column;
                longKey = column.equals(longKey) ? column : longKey;
                textKey = column.equals(textKey) ? column : textKey;
                longOrder = column.equals(longOrder) ? column : longOrder;
                return place;
            }
        }
        throw refuse(
                "column " + column + " is not in the rule: " + ColumnList.describe(entry.key.tuple, entry.order.tuple));
    }

    private void setOtherWord(Column column, long value) {
        Place place = fill(column);
        if (value + place.bias <= place.limit) {
            words[place.at] = value ^ place.flip;
        } else {
            checkRange(column, value, Encoding.lowest(column), Encoding.highest(column));
            place.value.set(value);
            loosen(place);
        }
    }

    /** Returns false if the value must be set another way, as Latin-1 must unless it turns out to be ASCII. */
    private boolean trySetUsual(Column column, byte[] bytes, int offset, int length, boolean isLatin1) {
        if (column == textKey) {
            filled |= FIRST_OF_KEY;
            boolean isAscii = TextEncoding.encodeUsual(bytes, offset, length, words, Entry.KEY);
            return (!isLatin1 || isAscii) && Encoding.isInline(words[Entry.KEY]);
        }
        Place place = fill(column);
        boolean isAscii = TextEncoding.encodeUsual(bytes, offset, length, words, place.at);
        return (!isLatin1 || isAscii) && place.flip == 0 && Encoding.isInline(words[place.at]);
    }

    /** Moves a value that has just been encoded to its place, if it is a usual one. */
    private void settle(Place place) {
        Words value = place.value;
        if (value.length() > place.width || !Encoding.isInline(value.first() ^ place.flip)) {
            loosen(place);
            return;
        }
        for (int i = 0; i < place.width; i++) {
            words[place.at + i] = i < value.length() ? value.get(i) ^ place.flip : 0;
        }
    }

    private void loosen(Place place) {
        words[place.at] = Encoding.ESCAPE;
        hasLoose = true;
        filled |= EXTRAS;
    }

    private Words gather(Entry.Part part) {
        Words gathered = places.gather(part);
        if (gathered.length() > Words.MAX_LENGTH) {
            throw refuse("the " + part.tuple.role + " takes " + gathered.length() * Long.BYTES
                    + " bytes, and the limit is 64 KiB. Use shorter values, or a digest of them.");
        }
        return gathered;
    }

    private void checkRange(Column column, long value, long lowest, long highest) {
        if (value < lowest || value > highest) {
            throw refuse("column " + column + " takes " + lowest + " to " + highest + ", not " + value);
        }
    }

    private <T> T require(@Nullable T bytes) {
        if (bytes == null) {
            clear();
        }
        return Objects.requireNonNull(bytes, "bytes");
    }

    private void checkBytes(int offset, int length, int capacity) {
        try {
            Objects.checkFromIndexSize(offset, length, capacity);
        } catch (IndexOutOfBoundsException e) {
            clear();
            throw e;
        }
    }

    private void checkLength(Column column, int length) {
        if (length > TextEncoding.MAX_BYTES) {
            throw refuse("column " + column + " holds at most " + TextEncoding.MAX_BYTES + " bytes, not " + length);
        }
    }

    private InvalidRowException outOfRange(Column column, BigDecimal value) {
        return refuse("column " + column + " takes sizes from 1e-2000 to 1e2000, not " + value);
    }

    private void requireSet(long parts) {
        if ((parts & ~filled) != 0) {
            throw unset(parts & ~filled);
        }
    }

    private InvalidRowException unset(long missing) {
        if (missing >>> FIRST_COLUMN != 0) {
            Column column = places.all[Long.numberOfTrailingZeros(missing >>> FIRST_COLUMN)].column;
            return refuse("column " + column + " is not set. Set it for every row, with setNull if it has no value.");
        }
        String setter = (missing & EVENT_TIME) != 0 ? "eventTime" : (missing & PARTITION) != 0 ? "partition" : "clock";
        return refuse("the rule needs " + setter + "() to be set on every row.");
    }
}
