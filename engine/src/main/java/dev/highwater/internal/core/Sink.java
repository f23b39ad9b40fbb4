package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;

/** Where all of a filter's output goes, on its one thread. An entry is valid during the call only. */
public interface Sink {
    /** For a filter with no listener. */
    Sink NONE = new Sink() {};

    /** The watermark starts here, restored or none, and has been heard of already. */
    default void resumeAt(long watermark) {}

    /** The watermark is now this, which may be what it was. */
    default void watermark(long watermark) {}

    /** The last entry's order is the key's maximum before this row, if the outcome came from a comparison. */
    default void row(Entry row, int outcome, long watermark, Entry compared) {}

    /** The entry has the key, and its maximum as the order. */
    default void expired(Entry life) {}

    default void forgotten(Entry life) {}

    default void reset() {}

    default void batchEnded() {}

    default void drained() {}

    default void undelivered(Entry row) {}
}
