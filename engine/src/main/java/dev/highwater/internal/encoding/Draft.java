package dev.highwater.internal.encoding;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** An {@link Entry} that is being filled, a column at a time and in any order. Whatever it refuses empties it. */
public final class Draft {
    // A usual value is written straight to its place in the entry, so a row of them needs no further work. Any other
    // is kept loose, and the key and the order are then gathered when the row is finished.

    /** One 64-bit mask marks each column that is set, and the three parts below. */
    public static final int MAX_COLUMNS = 60;

    public static final long EVENT_TIME = 1L << MAX_COLUMNS;
    public static final long PARTITION = EVENT_TIME << 1;
    public static final long CLOCK = EVENT_TIME << 2;

    /** Among the loose marks, one that no column takes back. */
    private static final long GATHER = Long.MIN_VALUE;

    public final Entry entry;

    private final long[] words;
    private final long required;

    /** One for each column, although it may be in both the key and the order. */
    private final Place[] places;

    private final Place[] keyPlaces;
    private final Place[] orderPlaces;
    private final long looseAtFirst;
    private final Words gathered = new Words();
    private final byte[] shortText = new byte[TextEncoding.USUAL_WORDS * Long.BYTES];
    private final UnsafeBuffer arrayView = new UnsafeBuffer(shortText);

    private long filled;
    private long loose;

    private static final class Place {
        final long bit;
        final int at;
        final int width;
        final long flip;

        /** Not inverted. Empty for null. */
        final Words value = new Words();

        Column column;

        Place(int index, Entry.Part part, int position) {
            bit = 1L << index;
            column = part.tuple.column(position);
            at = part.offset + part.tuple.startOf(position);
            width = Encoding.usualWords(column.type());
            flip = part.tuple.flip(position);
        }
    }

    /** The parts are those that a row needs besides its columns. */
    public Draft(Tuple key, Tuple order, long parts) {
        entry = new Entry(key, order);
        words = entry.words;
        List<Place> all = new ArrayList<>();
        keyPlaces = new Place[key.size()];
        for (int i = 0; i < key.size(); i++) {
            keyPlaces[i] = add(all, entry.key, i);
        }
        orderPlaces = new Place[order.size()];
        for (int i = 0; i < order.size(); i++) {
            int inKey = key.positionOf(order.column(i));
            orderPlaces[i] = inKey < 0 ? add(all, entry.order, i) : keyPlaces[inKey];
        }
        places = all.toArray(new Place[0]);
        required = ((1L << places.length) - 1) | parts;
        looseAtFirst = places.length < key.size() + order.size() ? GATHER : 0;
        clear();
    }

    public void setWord(Column column, long value) {
        Place place = fill(column);
        long word = value ^ place.flip;
        if (Encoding.isInline(word)) {
            words[place.at] = word;
        } else {
            place.value.set(value);
            loose |= place.bit;
        }
    }

    public void setNull(Column column) {
        Place place = fill(column);
        place.value.clear();
        loose |= place.bit;
    }

    public void setTimestamp(Column column, long epochSecond, int nano) {
        Place place = fill(column);
        place.value.set(epochSecond);
        place.value.add(nano);
        settle(place);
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
        Place place = fill(column);
        int length = text.length();
        if (length <= TextEncoding.USUAL_BYTES
                && TextEncoding.copyAscii(text, length, shortText)
                && trySetUsual(place, shortText, 0, length)) {
            return;
        }
        checkLength(column, length);
        if (!TextEncoding.encode(text, place.value)) {
            throw refuse("column " + column + " has an unpaired surrogate. Repair the text, or use a binary column.");
        }
        settle(place);
    }

    public void setBytes(Column column, byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        Place place = fill(column);
        if (length > TextEncoding.USUAL_BYTES
                || bytes.length - offset < TextEncoding.USUAL_REACH
                || !trySetUsual(place, bytes, offset, length)) {
            setBytes(place, view(bytes), offset, length);
        }
    }

    public void setBytes(Column column, DirectBuffer bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.capacity());
        setBytes(fill(column), bytes, offset, length);
    }

    /** Does nothing for a rule that does not use time. */
    public void setEventTime(long time) {
        if (mark(EVENT_TIME)) {
            words[Entry.EVENT_TIME] = time;
        }
    }

    public void setHandle(long handle) {
        words[Entry.HANDLE] = handle;
    }

    /** A buffer over the array, good until the next call. */
    public DirectBuffer view(byte[] bytes) {
        arrayView.wrap(bytes);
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
        if (filled != required) {
            throw unset(required & ~filled);
        }
        if (loose != 0) {
            loose |= GATHER;
            entry.key.set(gather(entry.key.tuple, keyPlaces));
            entry.order.set(gather(entry.order.tuple, orderPlaces));
        }
        return entry;
    }

    /** Gives another entry the key, which is all that need be set, and empties the row. */
    public void moveKeyTo(Entry other) {
        long missing = ((1L << keyPlaces.length) - 1) & ~filled;
        if (missing != 0) {
            throw unset(missing);
        }
        other.key.set(gather(entry.key.tuple, keyPlaces));
        clear();
    }

    public void clear() {
        filled = 0;
        loose = looseAtFirst;
        words[Entry.HANDLE] = 0;
        words[Entry.HEADER] = 0;
    }

    public InvalidRowException refuse(String message) {
        clear();
        return new InvalidRowException(message);
    }

    private static Place add(List<Place> places, Entry.Part part, int position) {
        var place = new Place(places.size(), part, position);
        places.add(place);
        return place;
    }

    /** Marks a column as set. They usually come in the rule's order, so the first that is not set yet is tried first. */
    @SuppressWarnings("ReferenceEquality")
    private Place fill(Column column) {
        int next = Long.numberOfTrailingZeros(~filled);
        Place place = next < places.length && places[next].column == column ? places[next] : search(column);
        filled |= place.bit;
        return place;
    }

    @SuppressWarnings("ReferenceEquality")
    private Place search(Column column) {
        for (Place place : places) {
            if (place.column == column) {
                loose &= ~place.bit;
                return place;
            }
        }
        return adopt(column);
    }

    /** A rule that has been deserialized has its own copies. Keep the caller's, to know it next time at a glance. */
    private Place adopt(Column column) {
        for (Place place : places) {
            if (place.column.equals(column)) {
                place.column = column;
                return search(column);
            }
        }
        throw refuse("column " + column + " is not in the rule: " + Tuple.describe(entry.key.tuple, entry.order.tuple));
    }

    private void setBytes(Place place, DirectBuffer bytes, int offset, int length) {
        if (length <= TextEncoding.USUAL_BYTES) {
            // A copy of one length is never mispredicted, so it takes more than it needs where it can.
            bytes.getBytes(offset, shortText, 0, Math.min(shortText.length, bytes.capacity() - offset));
            if (trySetUsual(place, shortText, 0, length)) {
                return;
            }
        }
        checkLength(place.column, length);
        TextEncoding.encode(bytes, offset, length, place.value);
        settle(place);
    }

    private boolean trySetUsual(Place place, byte[] bytes, int offset, int length) {
        TextEncoding.encodeUsual(bytes, offset, length, words, place.at);
        return place.flip == 0 && Encoding.isInline(words[place.at]);
    }

    /** Moves a value that has just been encoded to its place, if it is a usual one. */
    private void settle(Place place) {
        Words value = place.value;
        if (value.length() > place.width || !Encoding.isInline(value.first() ^ place.flip)) {
            loose |= place.bit;
            return;
        }
        for (int i = 0; i < place.width; i++) {
            words[place.at + i] = i < value.length() ? value.get(i) ^ place.flip : 0;
        }
    }

    private Words gather(Tuple tuple, Place[] columns) {
        gathered.clear();
        for (int i = 0; i < columns.length; i++) {
            Place place = columns[i];
            Words value = place.value;
            if ((loose & place.bit) == 0) {
                int end = Encoding.skip(place.column.type(), words, place.at, place.flip);
                add(words, place.at, end, place.flip ^ tuple.flip(i));
            } else if (value.length() == 0) {
                Encoding.addNull(gathered);
            } else {
                add(value.array(), 0, value.length(), tuple.flip(i));
            }
        }
        if (gathered.length() == 0) {
            gathered.set(0);
        } else if (gathered.length() > Words.MAX_LENGTH) {
            throw refuse("the " + tuple.role + " takes " + gathered.length() * Long.BYTES
                    + " bytes, and the limit is 64 KiB. Use shorter values, or a digest of them.");
        }
        return gathered;
    }

    private void add(long[] source, int from, int to, long flip) {
        if (to - from == 1) {
            Encoding.addWord(gathered, source[from] ^ flip);
        } else {
            gathered.addAll(source, from, to, flip);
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

    private InvalidRowException unset(long missing) {
        long part = Long.lowestOneBit(missing);
        if (part < EVENT_TIME) {
            Column column = places[Long.numberOfTrailingZeros(part)].column;
            return refuse("column " + column + " is not set. Set it for every row, with setNull if it has no value.");
        }
        String setter = part == EVENT_TIME ? "eventTime" : part == PARTITION ? "partition" : "clock";
        return refuse("the rule needs " + setter + "() to be set on every row.");
    }
}
