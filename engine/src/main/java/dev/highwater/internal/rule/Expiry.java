package dev.highwater.internal.rule;

/**
 * When a key is dead.
 *
 * @param longestSilence unsigned: the longest that a key outlives, or {@link Times#FOREVER}
 */
public record Expiry(long longestSilence) {
    /** Inclusive: a key silent for exactly the expiry is already forgotten. */
    public boolean hasExpired(long seen, long watermark) {
        return hasExpired(seen, watermark, longestSilence);
    }

    public static boolean hasExpired(long seen, long watermark, long longestSilence) {
        return seen < Times.minus(watermark, longestSilence);
    }

    /** A quicker test, which is true at least whenever the key has expired by a watermark no later than this time. */
    public static boolean mayHaveExpired(long seen, long time, long longestSilence) {
        return seen < time - longestSilence;
    }

    public boolean isFinite() {
        return longestSilence != Times.FOREVER;
    }

    /** The expiry in the rule's unit, if it {@link #isFinite}. */
    public long span() {
        return longestSilence + 1;
    }

    /** The lowest watermark at which a key is dead, or the end of time if none is lower. */
    public long deadline(long seen) {
        return isFinite() ? Times.plus(seen, span()) : Long.MAX_VALUE;
    }

    /** The latest time at which a key that is now dead can have been seen, given that one can be dead at all. */
    public long horizon(long watermark) {
        return watermark - span();
    }
}
