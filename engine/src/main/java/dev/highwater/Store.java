package dev.highwater;

import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A home for a filter's state that outlives the process. The filter writes each change here before it reports it, and
 * reads everything back when it starts.
 *
 * <p>A store keeps opaque bytes: a header, the stream's progress, and a map of keys to values. It decides nothing. Each
 * write must be atomic, and must have happened when it returns: after a crash the store opens as it was after some call.
 * Calls come from one thread at a time. A buffer's bytes lie between its position and its limit, and are valid during
 * the call only. Writes are on the hot path, so they should not allocate. An exception stops the filter.
 */
public interface Store extends AutoCloseable {
    /**
     * Opens the store for a filter with this rule, recovering it if need be. The filter then owns it, and closes it.
     *
     * @throws StateException if it cannot be opened, in which case nothing is left open
     */
    void open(Rule rule);

    /** The header last given to {@link #begin}, or null for a new store. */
    byte @Nullable [] header();

    /** The progress last written. Asked only of a store that has a header. */
    byte[] progress();

    /** Visits each key and its value. The store is not written to meanwhile. */
    void forEach(BiConsumer<ByteBuffer, ByteBuffer> visitor);

    /** Replaces the header and the progress. Called once the filter has accepted what the store holds. */
    void begin(byte[] header, ByteBuffer progress);

    /** Replaces the progress. */
    void advance(ByteBuffer progress);

    /** Replaces the progress and a key's value. The store may hold one key more than the rule's limit. */
    void put(ByteBuffer progress, ByteBuffer key, ByteBuffer value);

    /** Removes a key. Dead keys that a crash left behind are removed before {@link #begin}. */
    void remove(ByteBuffer key);

    /** Replaces the progress and removes every key. */
    void clear(ByteBuffer progress);

    @Override
    void close();
}
