package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;

/** Where rows enter. It takes steps 1 to 4 of the rule, and hands each row on. Rows give their {@link Outcome}. */
public interface Intake {
    int offer(Entry row);

    /** The same, for a caller that has asked for the row's {@link #hash} already. */
    int offer(Entry row, long hash);

    long hash(Entry row);

    /** For a plan that {@linkplain Plan#takesLongs takes longs}. */
    int offer(long key, long order, long eventTime, long clock);

    /** The same for each index in a range. Returns how many passed. */
    int offer(long[] keys, long[] orders, long[] eventTimes, long clock, boolean[] passed, int from, int to);
}
