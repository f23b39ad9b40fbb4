package dev.highwater.internal.table;

import static dev.highwater.internal.table.SlotFormat.get;

import dev.highwater.internal.encoding.Words;
import java.nio.LongBuffer;

/** A seeded 64-bit hash of words. Its lowest bits pick a segment, and its highest a slot. */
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

    /** The first pairs stand outside the loop, whose bounds checks would outlive its unrolling. */
    public long of(long[] words, int offset, int length) {
        if (length == 1) {
            return of(words[offset]);
        }
        long odd = length % 2 == 0 ? 0 : words[offset + length - 1];
        long sum = absorb(0, words[offset], words[offset + 1]);
        if (length >= 4) {
            sum = absorb(sum, words[offset + 2], words[offset + 3]);
        }
        for (int i = 4; i + 1 < length; i += 2) {
            sum = absorb(sum, words[offset + i], words[offset + i + 1]);
        }
        return finish(sum, odd);
    }

    /** The same, of two or more words in the table. */
    long of(LongBuffer words, int offset, int length) {
        long sum = absorb(0, get(words, offset), get(words, offset + 1));
        if (length >= 4) {
            sum = absorb(sum, get(words, offset + 2), get(words, offset + 3));
        }
        for (int i = 4; i + 1 < length; i += 2) {
            sum = absorb(sum, get(words, offset + i), get(words, offset + i + 1));
        }
        return finish(sum, length % 2 == 0 ? 0 : get(words, offset + length - 1));
    }

    /** The wide multiplies do not wait for one another. */
    private long absorb(long sum, long word, long next) {
        return Long.rotateLeft(sum, 23) + fold(word ^ seed, next ^ multiplier);
    }

    private long finish(long sum, long odd) {
        return stir(sum + stir(odd * multiplier));
    }

    private static long stir(long word) {
        return (word ^ word >>> 32) * GOLDEN_RATIO;
    }

    private static long fold(long a, long b) {
        return (a * b) ^ Math.multiplyHigh(a, b);
    }
}
