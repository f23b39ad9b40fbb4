package dev.highwater;

import dev.highwater.internal.core.SnapshotRequest;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.ring.Producer;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way into an {@link Engine}. What it publishes reaches the listener in the order it was published.
 *
 * <p>A row is <i>accepted</i> when the call returns normally (with true, for a {@code tryPublish}), and is then emptied
 * for reuse. A call that throws has accepted nothing:
 *
 * <ul>
 *   <li>{@link InvalidRowException}: a row is not whole, or is too large. That row is emptied; the engine goes on.
 *   <li>{@link EngineException}: the engine has failed, or this thread was interrupted while it waited for room.
 *   <li>{@link IllegalStateException}: the engine is closed, its input has ended, or the caller is its listener.
 * </ul>
 *
 * <p>One thread at a time. Publishing takes no lock and allocates nothing.
 */
public final class Publisher extends Commands {
    private final Producer producer;
    private final int ringSize;

    Publisher(Rule rule, @Nullable LongSupplier clock, Producer producer, int ringSize) {
        super(rule, clock);
        this.producer = producer;
        this.ringSize = ringSize;
    }

    /** Publishes a row, waiting while the ring is full. */
    public void publish(Row row) {
        publish(row, true);
    }

    /**
     * Publishes a row, or returns false if the ring is full or another publisher is waiting for room, leaving the row as
     * it is for another try.
     */
    public boolean tryPublish(Row row) {
        return publish(row, false);
    }

    /**
     * Publishes the first {@code count} rows together, waiting until the ring has room for them all. No other publisher's
     * rows come between them, and they share one claim and one clock reading.
     *
     * @param rows distinct rows; {@link InvalidRowException#batchIndex()} tells which one was refused
     * @param count at most the ring's size
     */
    public void publish(Row[] rows, int count) {
        publish(rows, count, true);
    }

    /** The same, but returns false if they cannot all go in at once, leaving the rows as they are. */
    public boolean tryPublish(Row[] rows, int count) {
        return publish(rows, count, false);
    }

    @Override
    void submit(Entry command, @Nullable SnapshotRequest request) {
        String refusal = producer.refusalOf(command);
        if (refusal != null) {
            throw new InvalidRowException(refusal);
        }
        producer.putCommand(command, request);
    }

    @Override
    void requireReady() {
        producer.requireReady();
    }

    private boolean publish(Row row, boolean wait) {
        if (!producer.put(stamp(encode(row)), wait)) {
            return false;
        }
        row.clear();
        return true;
    }

    private boolean publish(Row[] rows, int count, boolean wait) {
        Objects.checkFromToIndex(0, count, rows.length);
        if (count > ringSize) {
            throw new IllegalArgumentException("the ring holds " + ringSize + " rows, so a batch cannot be " + count);
        }
        if (count == 0) {
            return true;
        }
        encode(rows, count);
        if (!producer.put(rows, count, Row::entry, wait)) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            rows[i].clear();
        }
        return true;
    }

    private void encode(Row[] rows, int count) {
        int index = 0;
        try {
            for (; index < count; index++) {
                rows[index].requireOnceIn(rows, index);
                encode(rows[index]);
            }
        } catch (InvalidRowException e) {
            throw new InvalidRowException(index, e);
        }
        if (clock != null) {
            long reading = clock.getAsLong();
            for (int i = 0; i < count; i++) {
                rows[i].entry().clock(reading);
            }
        }
    }

    private Entry encode(Row row) {
        Entry entry = row.encode(rule);
        String refusal = producer.refusalOf(entry);
        if (refusal != null) {
            throw row.refuse(refusal);
        }
        return entry;
    }
}
