package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;

/**
 * The keys of a filter, and steps 5 to 8 of the rule over them. It knows no timeline: each row comes with the watermark
 * to judge it at, which never falls and need not have caught up with the stream's. Rows give their {@link Outcome}.
 */
public interface TableJudge {
    long hash(Entry row);

    /** Judges a row, stores what changed, and reports it. */
    int judge(Entry row, long hash, long watermark);

    /** Reports a row that an earlier step dropped. */
    int drop(Entry row, long hash, int outcome, long watermark);

    void forget(Entry key);

    /** Gives the entry its key's maximum as its order, if that key is alive. Renews nothing. */
    boolean readMaximum(Entry key);

    /** Adds a key from saved state, with the entry's order as its maximum. */
    void restore(Entry life, long seen);
}
