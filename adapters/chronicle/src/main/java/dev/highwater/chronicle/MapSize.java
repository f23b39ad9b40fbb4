package dev.highwater.chronicle;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.Rule;
import java.util.stream.Stream;

/** The shape of a Chronicle Map, whose segments each hand out a fixed number of equal chunks. */
record MapSize(int segments, long entriesPerSegment, int chunksPerEntry) {
    static final int CHUNK_BYTES = 32;

    private static final long MAX_KEYS = 1L << 32;
    private static final long MAX_SEGMENT_BYTES = 1L << 30;

    /** A free chunk is found by a scan of its segment, so segments are small. */
    private static final int KEYS_PER_SEGMENT = 2048;

    /** Two sizes, the seen time and a checksum. */
    private static final int ENTRY_OVERHEAD_BYTES = 2 + Long.BYTES + Integer.BYTES;

    /** Room for the rule's limit of keys of the usual length. */
    static MapSize of(Rule rule) throws Refusal {
        long limit = rule.maxKeys().orElse(0);
        if (limit == 0 || limit > MAX_KEYS) {
            throw new Refusal("its file is sized by the rule's key limit, which is " + (limit == 0 ? "not set" : limit)
                    + ". Build the rule with maxKeys, of at most " + MAX_KEYS + ".");
        }
        int segments = Integer.highestOneBit((int) (2 * ((limit - 1) / KEYS_PER_SEGMENT) + 1));
        // Keys fall into segments at random. Eight standard deviations of room also covers the one key over the limit.
        double mean = (double) limit / segments;
        long entries = (long) Math.ceil(mean + 8 * Math.sqrt(mean));
        int entryBytes = ENTRY_OVERHEAD_BYTES
                + Stream.concat(
                                rule.keyColumns().stream(),
                                rule.orders().stream().map(Order::column))
                        .mapToInt(MapSize::usualBytes)
                        .sum();
        return new MapSize(segments, entries, (entryBytes + CHUNK_BYTES - 1) / CHUNK_BYTES);
    }

    long chunksPerSegment() {
        return entriesPerSegment * chunksPerEntry;
    }

    MapSize doubled() throws Refusal {
        if (2 * chunksPerSegment() * CHUNK_BYTES > MAX_SEGMENT_BYTES) {
            throw new Refusal("a segment of its map would pass 1 GiB. Raise the key limit, which adds segments.");
        }
        return new MapSize(segments, 2 * entriesPerSegment, chunksPerEntry);
    }

    private static int usualBytes(Column column) {
        return switch (column.type()) {
            case STRING, BINARY -> 32;
            case TIMESTAMP, DECIMAL -> 16;
            default -> 8;
        };
    }
}
