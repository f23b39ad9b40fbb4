package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;

/** Where rows enter a pipeline. Each call stores, counts and reports what it can, and returns the row's outcome. */
public abstract class Inlet {
    // Not an interface, as that is slower to call where several rules share the caller.

    public abstract int offer(Entry row);

    /** The same, for a caller that has the hash of the row's key already. */
    public abstract int offer(Entry row, long hash);

    /** For a plan that takes longs. */
    public abstract int offer(long key, long order, long eventTime);

    /** Sets the clock reading of the rows that come as longs from now on. */
    public abstract void stampLongs(long clock);
}
