package dev.highwater.internal.table;

import dev.highwater.internal.encoding.Words;
import java.nio.LongBuffer;

/** A seeded 64-bit hash of words, whose higher bits are the better ones. */
public final class KeyHash {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    public final long seed;
    public final long multiplier;

    public KeyHash(long seed) {
        this.seed = seed;
        this.multiplier = fold(seed ^ GOLDEN_RATIO, 0xD6E8_FEB8_6659_FD93L) | 1;
    }

    /** A bijection, so keys of one word never collide. It has no wide multiply, so a loop of these is vectorised. */
    public static long of(long word, long seed, long multiplier) {
        // With one round fewer, some seeds crowd keys that differ only in their high bits.
        return stir(stir((word ^ seed) * multiplier));
    }

    public long of(long word) {
        return of(word, seed, multiplier);
    }

    public long of(Words key) {
        return of(key.array(), 0, key.length());
    }

    public long of(long[] words, int offset, int length) {
        long sum = 0;
        for (int i = 0; i < length; i += 2) {
            sum = absorb(sum, words[offset + i], i + 1 < length ? words[offset + i + 1] : 0);
        }
        return length == 1 ? of(words[offset]) : stir(sum);
    }

    /** The same, of two or more words in the table. */
    long of(LongBuffer words, int offset, int length) {
        long sum = 0;
        for (int i = 0; i < length; i += 2) {
            sum = absorb(sum, words.get(offset + i), i + 1 < length ? words.get(offset + i + 1) : 0);
        }
        return stir(sum);
    }

    /** The wide multiplies do not wait for one another. */
    private long absorb(long sum, long word, long next) {
        return sum * GOLDEN_RATIO + fold(word ^ seed, next ^ multiplier);
    }

    private static long stir(long word) {
        return (word ^ word >>> 32) * GOLDEN_RATIO;
    }

    private static long fold(long a, long b) {
        return (a * b) ^ Math.multiplyHigh(a, b);
    }
}
