package dev.highwater.internal.core;

import dev.highwater.Verdict;
import dev.highwater.internal.encoding.Entry;

/** Takes rows through the rule, against the table. Each call stores, counts and reports its rows, and paces the sweep. */
public abstract class TableJudge {
    // Not an interface, as that is slower to call where several rules share the caller.

    public abstract Verdict offer(Entry row);

    /** The same, for a caller that has the hash of the row's key already. */
    public abstract Verdict offer(Entry row, long hash);

    /** For a plan that takes longs. */
    public abstract Verdict offer(long key, long order, long eventTime);

    /** The same for each index in a range. */
    public abstract void offer(long[] keys, long[] orders, long[] eventTimes, boolean[] passed, int from, int to);

    /** Sets the clock reading of the rows that come as longs from now on. */
    public abstract void stampLongs(long clock);

    /** To be called after anyone else has added keys or reserved room. */
    public abstract void tableGrew();
}
