package dev.highwater.kafka;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** Timers, in a store that is ordered by when they are due. */
final class Deadlines {
    //   | deadline, with its sign flipped so that bytes sort as numbers do (8) | the rule's key | -> nothing

    private static final byte[] NOTHING = {};

    private final KeyValueStore<byte[], byte[]> store;

    /** No entry is earlier. Starting here skips what RocksDB keeps of deleted entries. */
    private long earliest = Long.MIN_VALUE;

    Deadlines(KeyValueStore<byte[], byte[]> store) {
        this.store = store;
    }

    void add(long deadline, byte[] key) {
        store.put(entry(deadline, key), NOTHING);
        earliest = Math.min(earliest, deadline);
    }

    /** Visits and removes the entries that are due, up to the limit. The visitor may add later ones. */
    void fire(long watermark, long limit, Consumer<byte[]> visitor) {
        if (earliest > watermark) {
            return;
        }
        for (byte[] entry : takeDue(watermark, limit)) {
            visitor.accept(Arrays.copyOfRange(entry, Long.BYTES, entry.length));
            // Unlike delete, this does not read the entry first.
            store.put(entry, null);
        }
    }

    private List<byte[]> takeDue(long watermark, long limit) {
        List<byte[]> due = new ArrayList<>();
        try (KeyValueIterator<byte[], byte[]> entries = store.range(entry(earliest, NOTHING), null)) {
            while (entries.hasNext()) {
                byte[] entry = entries.next().key;
                earliest = ByteBuffer.wrap(entry).getLong() ^ Long.MIN_VALUE;
                if (earliest > watermark || due.size() == limit) {
                    return due;
                }
                due.add(entry);
            }
        }
        earliest = Long.MAX_VALUE;
        return due;
    }

    private static byte[] entry(long deadline, byte[] key) {
        return ByteBuffer.allocate(Long.BYTES + key.length)
                .putLong(deadline ^ Long.MIN_VALUE)
                .put(key)
                .array();
    }
}
