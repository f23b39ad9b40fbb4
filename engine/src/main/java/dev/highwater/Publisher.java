package dev.highwater;

import java.util.Objects;
import java.util.function.LongSupplier;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way into an {@link Engine}. What it publishes reaches the listener in the order it was published.
 *
 * <p>A row is <i>accepted</i> when the call returns normally (with true, for a {@code tryPublish}), and is then emptied
 * for reuse. A call that throws has accepted nothing:
 *
 * <ul>
 *   <li>{@link InvalidRowException}: a row is not whole, or is too large. That row is emptied; the engine goes on.
 *   <li>{@link EngineException}: the engine has failed, or this thread was interrupted while the ring was full.
 *   <li>{@link IllegalStateException}: the engine is closed, its input has ended, or the caller is its listener.
 * </ul>
 *
 * <p>One thread at a time. Publishing takes no lock and allocates nothing.
 */
public final class Publisher extends Commands {
    // No user code runs between claiming a slot and publishing it, so a claim is never left open.
    //
    // The gate is checked again after the claim. Closing shuts the gate and then reads the claims, so either the
    // consumer sees this claim and waits for it, or this thread sees the gate shut and publishes nothing in the slot.

    private final Ring ring;
    private final Slots slots;
    private final Gate gate;
    private final IdleStrategy backoff = Gate.newBackoff();

    Publisher(Rule rule, @Nullable LongSupplier clock, Ring ring, Gate gate) {
        super(rule, clock);
        this.ring = ring;
        this.slots = ring.slots;
        this.gate = gate;
    }

    /** Publishes a row, waiting while the ring is full. */
    public void publish(Row row) {
        publish(row, true);
    }

    /** Publishes a row, or returns false if the ring is full, leaving the row as it is for another try. */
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

    /** The same, but returns false if the ring has no room for them all, leaving the rows as they are. */
    public boolean tryPublish(Row[] rows, int count) {
        return publish(rows, count, false);
    }

    @Override
    void submit(Entry command) {
        if (Slots.bytesOf(command) > slots.maxRowBytes()) {
            throw new InvalidRowException(tooLarge(command));
        }
        SnapshotRequest request = command.request;
        long sequence = command.kind == Entry.Kind.END_OF_INPUT ? claimLast() : claim(1, true);
        slots.write(sequence, command);
        ring.publish(sequence, 1);
        command.request = null;
        if (request != null) {
            gate.await(request::isDone);
        }
    }

    @Override
    void requireReady() {
        gate.requireNotConsumer();
        requireOpen();
    }

    private boolean publish(Row row, boolean wait) {
        Entry entry = stamp(encode(row));
        long sequence = claim(1, wait);
        if (sequence == Ring.FULL) {
            return false;
        }
        slots.write(sequence, entry);
        ring.publish(sequence, 1);
        row.clear();
        return true;
    }

    private boolean publish(Row[] rows, int count, boolean wait) {
        Objects.checkFromToIndex(0, count, rows.length);
        if (count > ring.size()) {
            throw new IllegalArgumentException(
                    "the ring holds " + ring.size() + " rows, so a batch cannot be " + count);
        }
        if (count == 0) {
            return true;
        }
        encode(rows, count);
        long first = claim(count, wait);
        if (first == Ring.FULL) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            slots.write(first + i, rows[i].entry());
        }
        ring.publish(first, count);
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
                rows[i].entry().clock = reading;
            }
        }
    }

    private Entry encode(Row row) {
        Entry entry = row.encode(rule);
        if (Slots.bytesOf(entry) > slots.maxRowBytes()) {
            throw row.refuse(tooLarge(entry));
        }
        return entry;
    }

    private long claim(int count, boolean wait) {
        requireReady();
        long first = ring.tryClaim(count);
        if (first == Ring.FULL) {
            if (!wait) {
                return Ring.FULL;
            }
            first = awaitRoom(count);
        }
        if (!gate.isOpen()) {
            throw abandon(first, count);
        }
        return first;
    }

    private long awaitRoom(int count) {
        backoff.reset();
        long first;
        do {
            Gate.pause(backoff);
            requireOpen();
            first = ring.tryClaim(count);
        } while (first == Ring.FULL);
        return first;
    }

    /** Shuts the gate before claiming, so no row can follow. That cannot be undone, so an interrupt does not end it. */
    private long claimLast() {
        if (!gate.endInput()) {
            throw gate.refusal();
        }
        backoff.reset();
        long sequence = ring.tryClaim(1);
        for (; sequence == Ring.FULL && !gate.isClosed(); sequence = ring.tryClaim(1)) {
            backoff.idle();
        }
        if (gate.isClosed()) {
            throw sequence == Ring.FULL ? gate.refusal() : abandon(sequence, 1);
        }
        return sequence;
    }

    private RuntimeException abandon(long first, int count) {
        for (int i = 0; i < count; i++) {
            slots.writeNothing(first + i);
        }
        ring.publish(first, count);
        return gate.refusal();
    }

    private void requireOpen() {
        if (!gate.isOpen()) {
            throw gate.refusal();
        }
    }

    private String tooLarge(Entry entry) {
        return "the row takes " + Slots.bytesOf(entry) + " bytes with its payload, and the limit is "
                + slots.maxRowBytes() + ". Raise maxRowBytes, or pass a handle instead of a payload.";
    }
}
