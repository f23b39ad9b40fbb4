package dev.highwater.internal.ring;

import dev.highwater.internal.core.Command;
import dev.highwater.internal.core.SnapshotRequest;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Plan;
import java.util.function.Function;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/** One thread's side of the ring: claims slots, waits for room, and fills them. A call that throws has put nothing in. */
public final class Producer {
    // No user code runs between claiming a slot and publishing it, so a claim is never left open.
    //
    // The gate is checked again after the claim. Closing shuts the gate and then reads the claims, so either the
    // consumer sees this claim and waits for it, or this thread sees the gate shut and publishes nothing in the slot.

    private final Ring ring;
    private final Slots slots;
    private final Turns turns;
    private final Gate gate;
    private final IdleStrategy backoff = Gate.newBackoff();
    private final Entry nothing;

    public Producer(Plan plan, Ring ring, Gate gate) {
        this.ring = ring;
        this.gate = gate;
        slots = ring.slots;
        turns = ring.turns;
        nothing = plan.newEntry();
        nothing.begin(Command.NOTHING.code);
    }

    /** Throws if input is refused. */
    public void requireReady() {
        gate.requireNotConsumer();
        requireOpen();
    }

    /** Why the entry is too large for the ring, or null if it is not. Only one that is not may be put in. */
    public @Nullable String refusalOf(Entry entry) {
        return slots.refusalOf(entry);
    }

    /** Returns false if the ring is full and the caller will not wait. */
    public boolean put(Entry row, boolean wait) {
        long sequence = claim(1, wait);
        if (sequence == Ring.FULL) {
            return false;
        }
        slots.write(sequence, row);
        ring.lookAhead(sequence + 1);
        ring.publish(sequence, 1);
        return true;
    }

    /** The same for several rows on one claim: those that the function finds in the first so many items. */
    public <T> boolean put(T[] items, int count, Function<T, Entry> rows, boolean wait) {
        long first = claim(count, wait);
        if (first == Ring.FULL) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            slots.write(first + i, rows.apply(items[i]));
        }
        ring.publish(first, count);
        return true;
    }

    /** The same for a command. A caller that waits for room waits for the request too, if there is one. */
    public boolean putCommand(Entry command, @Nullable SnapshotRequest request, boolean wait) {
        long sequence = Command.of(command).isLast() ? claimLast(wait) : claim(1, wait);
        if (sequence == Ring.FULL) {
            return false;
        }
        slots.write(sequence, command);
        slots.attach(sequence, request);
        ring.publish(sequence, 1);
        if (request != null && wait) {
            gate.await(request::isDone);
        }
        return true;
    }

    private long claim(int count, boolean wait) {
        requireReady();
        long first = turns.isFree() ? ring.tryClaim(count) : Ring.FULL;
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
        long ticket = turns.join();
        try {
            long first;
            do {
                gate.pause(backoff);
                requireOpen();
                first = turns.isTurnOf(ticket) ? ring.tryClaim(count) : Ring.FULL;
            } while (first == Ring.FULL);
            return first;
        } finally {
            turns.leave(ticket);
        }
    }

    /** Shuts the gate before claiming, so no row can follow. That cannot be undone, so an interrupt does not end it. */
    private long claimLast(boolean wait) {
        if (!wait && !(turns.isFree() && ring.backlog() < ring.size())) {
            return Ring.FULL;
        }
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
            slots.write(first + i, nothing);
        }
        ring.publish(first, count);
        return gate.refusal();
    }

    private void requireOpen() {
        if (!gate.isOpen()) {
            throw gate.refusal();
        }
    }
}
