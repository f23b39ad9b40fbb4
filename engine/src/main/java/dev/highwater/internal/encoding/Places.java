package dev.highwater.internal.encoding;

import java.util.ArrayList;
import java.util.List;

/** The {@link Place} of each column of an entry, and how their loose values are gathered into its key and its order. */
final class Places {
    /** One for each column, although it may be in both the key and the order. The key's come first. */
    final Place[] all;

    final Place[] key;
    final Place[] order;

    private final Entry entry;
    private final Words gathered = new Words();

    /** Each place is marked by the next bit up from this one. */
    Places(Entry entry, long firstBit) {
        this.entry = entry;
        List<Place> distinct = new ArrayList<>();
        key = new Place[entry.key.tuple.size()];
        for (int i = 0; i < key.length; i++) {
            key[i] = new Place(firstBit << i, entry.key, i);
            distinct.add(key[i]);
        }
        order = new Place[entry.order.tuple.size()];
        for (int i = 0; i < order.length; i++) {
            int inKey = entry.key.tuple.positionOf(entry.order.tuple.column(i));
            order[i] = inKey >= 0 ? key[inKey] : new Place(firstBit << distinct.size(), entry.order, i);
            if (inKey < 0) {
                distinct.add(order[i]);
            }
        }
        all = distinct.toArray(new Place[0]);
    }

    /** Whether a column is in both the key and the order, so that every row must be gathered. */
    boolean areShared() {
        return all.length < key.length + order.length;
    }

    /** Takes the value of each marked place out of the entry, whose words are about to be overwritten. */
    void loosen(long marks) {
        long[] words = entry.words;
        for (Place place : all) {
            if ((marks & place.bit) != 0 && Encoding.isInline(words[place.at])) {
                int end = Encoding.skip(place.column.type(), words, place.at, place.flip);
                place.value.clear();
                place.value.addAll(words, place.at, end, place.flip);
            }
        }
    }

    /** Packs the loose values of the entry's key or order, into words that are good until the next call. */
    Words gather(Entry.Part part) {
        Place[] columns = part == entry.key ? key : order;
        gathered.clear();
        for (int i = 0; i < columns.length; i++) {
            Words value = columns[i].value;
            if (value.length() == 0) {
                Encoding.addNull(gathered);
            } else if (value.length() == 1) {
                Encoding.addWord(gathered, value.first() ^ part.tuple.flip(i));
            } else {
                gathered.addAll(value.array(), 0, value.length(), part.tuple.flip(i));
            }
        }
        if (gathered.length() == 0) {
            gathered.set(0);
        }
        return gathered;
    }
}
