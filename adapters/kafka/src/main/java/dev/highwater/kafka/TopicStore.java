package dev.highwater.kafka;

import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.Store;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A filter's state as the records of a compacted partition. It holds only what has changed since it was last drained. */
final class TopicStore implements Store {
    //   | 0 |          -> | version (1) | generation (4) | header's length (4) | header | progress |
    //   a filter's key -> | generation (4) | its value |
    //
    // A filter's key is whole words, so it is never the single byte. The store does not know its keys, and so it is
    // cleared by starting a generation. The keys of earlier ones are deleted when they are next loaded.

    private static final byte[] HEAD = {0};
    private static final int HEADER_START = 1 + 2 * Integer.BYTES;
    private static final byte[] DELETED = {};

    private Map<ByteBuffer, byte[]> loaded = new HashMap<>();
    private Map<ByteBuffer, Change> changes = new HashMap<>();
    private byte @Nullable [] header;
    private ByteBuffer progress = ByteBuffer.allocate(0);
    private int generation;
    private byte[] storedHead = DELETED;

    /** Takes the next record of the partition. */
    void load(byte[] key, byte @Nullable [] value) {
        if (value == null) {
            loaded.remove(ByteBuffer.wrap(key));
        } else if (Arrays.equals(key, HEAD)) {
            Version.STATE_TOPIC.requireReadable(value[0]);
            storedHead = value;
        } else {
            loaded.put(ByteBuffer.wrap(key), value);
        }
    }

    /** Whether {@link #drain} would give anything. */
    boolean hasChanges() {
        return !changes.isEmpty() || !Arrays.equals(head(), storedHead);
    }

    /** Gives a record for each key that has changed, with a null value if it is gone, and then one for the progress. */
    void drain(BiConsumer<byte[], byte @Nullable []> records) {
        for (Change change : changes.values()) {
            records.accept(change.key, change.value.length == 0 ? null : change.value);
        }
        // Clearing would cost as much as the largest batch ever did.
        changes = new HashMap<>(2 * changes.size());
        byte[] head = head();
        if (!Arrays.equals(head, storedHead)) {
            records.accept(HEAD, head);
            storedHead = head;
        }
    }

    @Override
    public void open(Rule rule) {
        if (storedHead.length > 0) {
            ByteBuffer in = ByteBuffer.wrap(storedHead).position(1);
            generation = in.getInt();
            header = new byte[in.getInt()];
            advance(in.get(header));
        } else if (!loaded.isEmpty()) {
            throw new StateException("the state topic has keys but no rule. Delete the topic to start afresh.");
        }
    }

    @Override
    public byte @Nullable [] header() {
        return header;
    }

    @Override
    public byte[] progress() {
        return copy(progress);
    }

    @Override
    public void forEach(BiConsumer<ByteBuffer, ByteBuffer> visitor) {
        loaded.forEach((key, value) -> {
            ByteBuffer in = ByteBuffer.wrap(value);
            if (in.getInt() == generation) {
                visitor.accept(key.duplicate(), in);
            } else {
                remove(key);
            }
        });
    }

    @Override
    public void begin(byte[] newHeader, ByteBuffer newProgress) {
        loaded = new HashMap<>();
        header = newHeader;
        advance(newProgress);
    }

    @Override
    public void advance(ByteBuffer newProgress) {
        int length = newProgress.remaining();
        if (progress.capacity() < length) {
            progress = ByteBuffer.allocate(length);
        }
        progress.limit(length).put(0, newProgress, newProgress.position(), length);
    }

    @Override
    public void put(ByteBuffer newProgress, ByteBuffer key, ByteBuffer value) {
        advance(newProgress);
        Change change = changeOf(key);
        int length = Integer.BYTES + value.remaining();
        if (change.value.length != length) {
            change.value = ByteBuffer.allocate(length).putInt(generation).array();
        }
        value.get(change.value, Integer.BYTES, value.remaining());
    }

    @Override
    public void remove(ByteBuffer key) {
        changeOf(key).value = DELETED;
    }

    @Override
    public void clear(ByteBuffer newProgress) {
        advance(newProgress);
        changes.values().forEach(change -> change.value = DELETED);
        generation++;
    }

    @Override
    public void close() {}

    private Change changeOf(ByteBuffer key) {
        Change change = changes.get(key);
        if (change == null) {
            change = new Change(copy(key));
            changes.put(ByteBuffer.wrap(change.key), change);
        }
        return change;
    }

    private byte[] head() {
        if (header == null) {
            return storedHead;
        }
        return ByteBuffer.allocate(HEADER_START + header.length + progress.remaining())
                .put(Version.STATE_TOPIC.number)
                .putInt(generation)
                .putInt(header.length)
                .put(header)
                .put(progress.duplicate())
                .array();
    }

    private static byte[] copy(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }

    private static final class Change {
        final byte[] key;
        byte[] value = DELETED;

        Change(byte[] key) {
            this.key = key;
        }
    }
}
