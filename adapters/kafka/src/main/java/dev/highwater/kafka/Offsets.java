package dev.highwater.kafka;

import java.nio.ByteBuffer;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/**
 * Begins each stored value with the offsets of the records that made it, to tell when one of those comes again. Without
 * transactions, state can survive a crash that the output and the committed offsets did not.
 */
final class Offsets {
    //   | count (2) | for each source topic: | hash of its name (4) | run (4) | offset (8) | ... | the value proper |
    //
    // A run is one spell of a task on one thread. Within it an offset that comes again is no replay: a flatMap makes
    // several rows of one record, and a cache lets records out in any order.

    static final byte[] NONE = new byte[Short.BYTES];

    private static final int RUN = 4;
    private static final int OFFSET = 8;
    private static final int ENTRY = 16;

    /** Whether a record can come again to state that has seen it. */
    final boolean replays;

    private final ProcessingContext task;
    private final int run = ThreadLocalRandom.current().nextInt();

    private int topic;

    /** Of the current record, or negative if it has none or none is needed. */
    private long offset = -1;

    Offsets(ProcessingContext task) {
        this.task = task;
        replays =
                !StreamsConfig.EXACTLY_ONCE_V2.equals(task.appConfigs().get(StreamsConfig.PROCESSING_GUARANTEE_CONFIG));
    }

    /** Where the value proper begins. */
    static int length(byte[] stored) {
        return Short.BYTES + ENTRY * ByteBuffer.wrap(stored).getShort();
    }

    /** A value with the offsets of an earlier one, and room for this many bytes after them. */
    static ByteBuffer kept(byte[] stored, int room) {
        int length = length(stored);
        return ByteBuffer.allocate(length + room).put(stored, 0, length);
    }

    /** Takes the record that the task is processing as the current one. */
    void next() {
        RecordMetadata source = replays ? task.recordMetadata().orElse(null) : null;
        if (source == null || source.topic() == null) {
            offset = -1;
        } else {
            topic = source.topic().hashCode();
            offset = source.offset();
        }
    }

    /** Whether an earlier run stored this value after it had seen the current record. */
    boolean covers(byte[] stored) {
        if (offset < 0) {
            return false;
        }
        ByteBuffer entries = ByteBuffer.wrap(stored);
        int at = find(stored);
        return at < length(stored) && entries.getInt(at + RUN) != run && entries.getLong(at + OFFSET) >= offset;
    }

    /** Does {@link #kept}, with the current record's offset for its topic. */
    ByteBuffer advanced(byte[] stored, int room) {
        if (offset < 0) {
            return kept(stored, room);
        }
        int at = find(stored);
        int length = Math.max(length(stored), at + ENTRY);
        return ByteBuffer.allocate(length + room)
                .put(stored, 0, length(stored))
                .putShort(0, (short) (length / ENTRY))
                .putInt(at, topic)
                .putInt(at + RUN, run)
                .putLong(at + OFFSET, offset)
                .position(length);
    }

    /** The current topic's entry, or the end of the entries. */
    private int find(byte[] stored) {
        ByteBuffer entries = ByteBuffer.wrap(stored);
        int end = length(stored);
        int at = Short.BYTES;
        while (at < end && entries.getInt(at) != topic) {
            at += ENTRY;
        }
        return at;
    }
}
