package dev.highwater;

import dev.highwater.internal.core.Command;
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

    /** Does {@link #forget}, or returns false if the ring is full, leaving the row as it is. */
    public boolean tryForget(Row key) {
        return send(Command.FORGET, key, false);
    }

    /** Does {@link #forgetAll}, or returns false if the ring is full. */
    public boolean tryForgetAll() {
        return send(Command.FORGET_ALL, false);
    }

    /** Does {@link #announceWatermark(long)}, or returns false if the ring is full. */
    public boolean tryAnnounceWatermark(long watermark) {
        return announce(watermark, false);
    }

    /** Does {@link #announceWatermark(int, long)}, or returns false if the ring is full. */
    public boolean tryAnnounceWatermark(int partition, long watermark) {
        return announce(partition, watermark, false);
    }

    /** Does {@link #declarePartition}, or returns false if the ring is full. */
    public boolean tryDeclarePartition(int partition) {
        return send(Command.DECLARE, partition, false);
    }

    /** Does {@link #markIdle}, or returns false if the ring is full. */
    public boolean tryMarkIdle(int partition) {
        return send(Command.MARK_IDLE, partition, false);
    }

    /** Does {@link #removePartition}, or returns false if the ring is full. */
    public boolean tryRemovePartition(int partition) {
        return send(Command.REMOVE, partition, false);
    }

    /** Does {@link #advanceClock}, or returns false if the ring is full. */
    public boolean tryAdvanceClock(long reading) {
        return advance(reading, false);
    }

    /** Does {@link #sentThrough}, or returns false if the ring is full, leaving the row as it is. */
    public boolean trySentThrough(Row last) {
        return send(Command.SENT_THROUGH, last, false);
    }

    /** Does {@link #resumeAt}, or returns false if the ring is full, leaving the row as it is. */
    public boolean tryResumeAt(Row last) {
        return send(Command.RESUME_AT, last, false);
    }

    /** Does {@link #releaseHeld}, or returns false if the ring is full. */
    public boolean tryReleaseHeld() {
        return send(Command.RELEASE_HELD, false);
    }

    /** Does {@link #reset}, or returns false if the ring is full. */
    public boolean tryReset() {
        return send(Command.RESET, false);
    }

    /**
     * Does {@link #endOfInput}, or returns false if the ring is full. Should another publisher take the last slot during the
     * call, it waits for the next.
     */
    public boolean tryEndOfInput() {
        return send(Command.END_OF_INPUT, false);
    }

    /**
     * Asks for a {@link #snapshot}, or returns false if the ring is full. The snapshot goes to {@link Listener#onSnapshot}
     * alone. If it cannot be taken there is no caller to tell, so the engine fails.
     */
    public boolean trySnapshot(byte[] position) {
        return send(Command.SNAPSHOT, new SnapshotRequest(position, /* isAwaited= */ false));
    }

    /** The same for {@link #suspend}. It ends the input as {@link #tryEndOfInput} does. */
    public boolean trySuspend(byte[] position) {
        return send(Command.SUSPEND, new SnapshotRequest(position, /* isAwaited= */ false));
    }

    @Override
    boolean submit(Entry command, @Nullable SnapshotRequest request, boolean wait) {
        String refusal = producer.refusalOf(command);
        if (refusal != null) {
            throw new InvalidRowException(refusal);
        }
        return producer.putCommand(command, request, wait);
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
