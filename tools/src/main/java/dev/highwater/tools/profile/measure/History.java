package dev.highwater.tools.profile.measure;

import dev.highwater.internal.encoding.Words;
import org.jspecify.annotations.Nullable;

/** All that is remembered of one key. It outlasts the key's expiry, or no silence longer than that would be seen. */
public final class History {
    /** This object, its climbs and count, the headers of its name and arrays, and its entries in the sample and among the lives. */
    private static final int FIXED_BYTES = 476;

    final long hash;
    public final String name;
    final Climb counter = new Climb();
    final Climb clock = new Climb();
    final Count count = new Count();

    /** How many keys this one stands for. */
    long weight;

    /** Whether it has so many rows that it is followed for its own sake, in the sample or not. */
    boolean isBusy;

    /** The judge's state, or null while the key is not alive. */
    long @Nullable [] state;

    /** When the key is next looked at, if it is queued. No later than the watermark at which it dies. */
    long due;

    boolean isQueued;

    /** Of the last row that passed. */
    int checksum;

    /** The order values of the last row, or no words. */
    final Words previous = new Words();

    /** When its last silence ended, had there been no lateness. Only measured: the rule's own is in the state. */
    long seen = Arrival.NONE;

    long rows;
    long dropped;
    long worstLateness;
    long longestSilence;
    double latenessSum;
    double latenessSquares;

    History(long hash, String name, long weight) {
        this.hash = hash;
        this.name = name;
        this.weight = weight;
    }

    public long weight() {
        return weight;
    }

    public long rows() {
        return rows;
    }

    public long dropped() {
        return dropped;
    }

    public long worstLateness() {
        return worstLateness;
    }

    public long longestSilence() {
        return longestSilence;
    }

    /** Reads a word of each part, to bring them into the cache. */
    long touch() {
        return (state == null ? 0 : state[0]) + previous.first() + counter.top + clock.top + count.top + rows;
    }

    void addLateness(long nanos) {
        worstLateness = Math.max(worstLateness, nanos);
        latenessSum += (double) nanos;
        latenessSquares += (double) nanos * (double) nanos;
    }

    public double meanLateness() {
        return latenessSum / (double) rows;
    }

    public double latenessDeviation() {
        return Math.sqrt(Math.max(0, latenessSquares / (double) rows - meanLateness() * meanLateness()));
    }

    void restart() {
        seen = Arrival.NONE;
        counter.forget();
        previous.clear();
    }

    void forgetTimes() {
        seen = Arrival.NONE;
        clock.forget();
        worstLateness = 0;
        longestSilence = 0;
        latenessSum = 0;
        latenessSquares = 0;
    }

    /** A generous guess at the heap that this takes. The state is no longer than the longest order values so far. */
    long bytes() {
        return FIXED_BYTES + 2L * name.length() + 2L * Long.BYTES * previous.array().length;
    }
}
