package dev.highwater.flink;

import dev.highwater.Judge;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The engine's encoding of a key, as a Flink key. Immutable. */
final class Key {
    // A key of one word keeps no array, so the heap backend reaches it in one cache miss, as it does a Long.
    private final long first;
    private final long @Nullable [] all;

    /** Takes ownership of one or more words. */
    Key(long[] words) {
        first = words[0];
        all = words.length == 1 ? null : words;
    }

    private Key(long only) {
        first = only;
        all = null;
    }

    /** The key of the judge's current row. */
    static Key of(Judge judge) {
        if (judge.keyLength() == 1) {
            return new Key(judge.keyWord(0));
        }
        long[] words = new long[judge.keyLength()];
        for (int i = 0; i < words.length; i++) {
            words[i] = judge.keyWord(i);
        }
        return new Key(words);
    }

    /** Hashes the key of the judge's current row without making it. */
    static int hashOf(Judge judge) {
        long hash = 0;
        for (int i = 0; i < judge.keyLength(); i++) {
            hash = mix(hash + judge.keyWord(i));
        }
        return (int) hash;
    }

    /** The words, which the caller must not change. */
    long[] words() {
        return all == null ? new long[] {first} : all;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key that && first == that.first && Arrays.equals(all, that.all);
    }

    /** This chooses the key group under which a savepoint files the key, so it must never change. */
    @Override
    public int hashCode() {
        long hash = mix(first);
        if (all != null) {
            for (int i = 1; i < all.length; i++) {
                hash = mix(hash + all[i]);
            }
        }
        return (int) hash;
    }

    @Override
    public String toString() {
        return Arrays.toString(words());
    }

    private static long mix(long word) {
        long product = word * 0x9E37_79B9_7F4A_7C15L;
        return product ^ product >>> 32;
    }
}
