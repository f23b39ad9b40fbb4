package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.format.SavedState;

/** Where all of a filter's output goes, on its one thread. An entry is valid during the call only. */
public interface Sink {
    /** For a filter with no listener. */
    Sink NONE = new Sink() {};

    /** The watermark starts here, restored or none, and has been heard of already. */
    default void startAt(long watermark) {}

    /** The watermark is now this, which may be what it was. */
    default void watermark(long watermark) {}

    /** The last entry's order is the key's maximum before this row, if the outcome came from a comparison. */
    default void row(Entry row, int outcome, long watermark, Entry compared) {}

    /** The entry has the key, and its maximum as the order. */
    default void expired(Entry life) {}

    default void forgotten(Entry life) {}

    /** The same entry for a key that has been silent since this time. */
    default void silent(Entry life, long since) {}

    /** A row or a command has renewed its silent key. */
    default void silenceEnded(Entry entry) {}

    /** A resumption has raised its key's maximum to the entry's order. */
    default void resumedAt(Entry point) {}

    /** The entry is the row or the heartbeat after these numbers. */
    default void lost(Entry after, long first, long last) {}

    /** The same for numbers that may still come. */
    default void gap(Entry after, long first, long last, long attempt) {}

    default void snapshot(SavedState state) {}

    default void reset() {}

    default void batchEnded() {}

    default void drained() {}

    default void undelivered(Entry row) {}
}
