package dev.highwater.internal.table;

import dev.highwater.internal.encoding.Words;
import java.nio.LongBuffer;

/** A seeded 64-bit hash of words, whose higher bits are the better ones. */
public final class KeyHash {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private final long seed;
    private final long multiplier;

    public KeyHash(long seed) {
        this.seed = seed;
        this.multiplier = fold(seed ^ GOLDEN_RATIO, 0xD6E8_FEB8_6659_FD93L) | 1;
    }

    /** A bijection, so keys of one word never collide. It has no wide multiply, so a loop of these is vectorised. */
    public long of(long word) {
        // With one round fewer, some seeds crowd keys that differ only in their high bits.
        return stir(stir((word ^ seed) * multiplier));
    }

    public long of(Words key) {
        return of(key.array(), 0, key.length());
    }

    public long of(long[] words, int offset, int length) {
        long rest = 0;
        for (int i = 1; i < length; i++) {
            rest = absorb(rest, words[offset + i]);
        }
        return of(rest + words[offset]);
    }

    /** The same, of words in the table. */
    long of(LongBuffer words, int offset, int length) {
        long rest = 0;
        for (int i = 1; i < length; i++) {
            rest = absorb(rest, words.get(offset + i));
        }
        return of(rest + words.get(offset));
    }

    private long absorb(long rest, long word) {
        return fold(rest + word, multiplier);
    }

    private static long stir(long word) {
        return (word ^ word >>> 32) * GOLDEN_RATIO;
    }

    private static long fold(long a, long b) {
        return (a * b) ^ Math.multiplyHigh(a, b);
    }
}
