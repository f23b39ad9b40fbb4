package dev.highwater.tools.profile.measure;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** All that is remembered of one key. It outlasts the key's expiry, or no silence longer than that would be seen. */
public final class History {
    /** This object, its two climbs, its name's header and its entries in the sample and among the lives. */
    private static final int FIXED_BYTES = 360;

    private static final int VALUE_BYTES = 64;

    final long hash;
    public final String name;
    final Climb counter = new Climb();
    final Climb clock = new Climb();

    /** How many keys this one stands for. */
    long weight;

    /** Whether it has so many rows that it is followed for its own sake, in the sample or not. */
    boolean isBusy;

    /** The judge's state, or null while the key is not alive. */
    long @Nullable [] state;

    /** No later than the watermark at which the key dies. */
    long due;

    /** The order values and the checksum of the last row that passed. */
    @Nullable
    Object[] maximum = {};

    int checksum;

    /** The order values of the last row. */
    @Nullable
    Object[] previous = {};

    /** As the rule would have it with no lateness. */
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

    void forgetTimes() {
        seen = Arrival.NONE;
        clock.forget();
        worstLateness = 0;
        longestSilence = 0;
        latenessSum = 0;
        latenessSquares = 0;
    }

    /** A generous guess at the heap that this takes. The maximum is held twice, and text may take two bytes for one. */
    long bytes() {
        long bytes = FIXED_BYTES + 2L * name.length();
        for (Object value : maximum) {
            bytes += VALUE_BYTES + 4L * lengthOf(value);
        }
        if (previous != maximum) {
            for (Object value : previous) {
                bytes += VALUE_BYTES + 2L * lengthOf(value);
            }
        }
        return bytes;
    }

    /** Roughly the bytes of a value whose length varies, or else 0. */
    private static int lengthOf(@Nullable Object value) {
        if (value instanceof String text) {
            return text.length();
        }
        if (value instanceof BigDecimal number) {
            return number.precision() / 2;
        }
        return value instanceof byte[] bytes ? bytes.length : 0;
    }
}
