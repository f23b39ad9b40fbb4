package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;

/** Where all of a filter's output goes, on its one thread. An entry is valid during the call only. */
public interface Sink {
    /** The watermark starts here, restored or none, and has been heard of already. */
    void resumeAt(long watermark);

    /** The watermark is now this, which may be what it was. */
    void watermark(long watermark);

    /** The last entry's order is the key's maximum before this row, if the outcome came from a comparison. */
    void row(Entry row, int outcome, long watermark, Entry compared);

    /** The entry has the key, and its maximum as the order. */
    void expired(Entry life);

    void forgotten(Entry life);

    void reset();

    void batchEnded();

    void drained();

    void undelivered(Entry row);
}
