package dev.highwater.tools.profile.measure;

import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** How often each length of time occurs, to four significant digits, in a few megabytes at most. */
public final class Distribution {
    /** A length of time, and how many values are longer. */
    public record Tail(long nanos, long longer) {}

    /** The histogram cannot tell longer values apart, so they all count as the longest. */
    private static final long CEILING = Long.MAX_VALUE / 4;

    private static final int BATCH = 256;

    private final Histogram recorded = new Histogram(4);

    // Counts are far apart in memory. Recorded in a batch, their cache misses overlap.
    private final long[] values = new long[BATCH];
    private final long[] weights = new long[BATCH];
    private int pending;

    private long max;

    /** Divides every value. Times in whole milliseconds should not give answers with stray microseconds. */
    private long grain;

    void add(long nanos, long weight) {
        values[pending] = nanos;
        weights[pending] = weight;
        if (++pending == BATCH) {
            recordPending();
        }
        max = Math.max(max, nanos);
        grain = commonDivisor(nanos, grain);
    }

    private void recordPending() {
        for (int i = 0; i < pending; i++) {
            recorded.recordValueWithCount(Math.min(values[i], CEILING), weights[i]);
        }
        pending = 0;
    }

    private Histogram histogram() {
        recordPending();
        return recorded;
    }

    private static long commonDivisor(long one, long other) {
        return other == 0 ? one : one == 0 ? other : commonDivisor(other, one % other);
    }

    void clear() {
        histogram().reset();
        max = 0;
        grain = 0;
    }

    public long count() {
        return histogram().getTotalCount();
    }

    /** Exact. */
    public long max() {
        return max;
    }

    /** A length that at least this percentage of the values do not exceed. */
    public long covering(double percent) {
        return percent == 100 ? max : onGrain(histogram().getValueAtPercentile(percent));
    }

    public long countAbove(long nanos) {
        return nanos >= max ? 0 : count() - histogram().getCountBetweenValues(0, nanos);
    }

    /** One step for each length that occurs, shortest first. */
    public List<Tail> steps() {
        List<Tail> steps = new ArrayList<>();
        for (HistogramIterationValue value : histogram().recordedValues()) {
            steps.add(new Tail(onGrain(value.getValueIteratedTo()), count() - value.getTotalCountToThisValue()));
        }
        return steps;
    }

    private long onGrain(long nanos) {
        if (nanos >= CEILING) {
            return max;
        }
        return grain == 0 ? 0 : Math.min(max, nanos - nanos % grain);
    }
}
