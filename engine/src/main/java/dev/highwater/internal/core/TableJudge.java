package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;

/** Takes rows through the rule, against the table, and paces the sweep. */
public abstract class TableJudge extends Inlet {
    /** Offers three longs for each index in a range, under a rule that holds no rows. */
    public abstract void offer(long[] keys, long[] orders, long[] eventTimes, boolean[] passed, int from, int to);

    /** Takes a row on from step 4, at the tally's watermark, given what {@link Intake#screen} made of it. */
    abstract int conclude(Entry row, int screened);

    /** To be called after anyone else has added keys or reserved room. */
    abstract void tableGrew();
}
