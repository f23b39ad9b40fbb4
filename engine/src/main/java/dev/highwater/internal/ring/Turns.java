package dev.highwater.internal.ring;

import java.util.concurrent.atomic.AtomicLong;

/** Gives the ring's room to the publisher that has waited longest, so that small claims cannot starve a large one. */
final class Turns {
    // There is no queue to repair when a waiter gives up. Each asserts its ticket whenever it looks, and the lowest
    // stays.

    private static final long NOBODY = Long.MAX_VALUE;

    private final AtomicLong tickets = new AtomicLong();
    private final AtomicLong favoured = new AtomicLong(NOBODY);

    /** Whether a publisher that has not waited may claim. */
    boolean isFree() {
        return favoured.get() == NOBODY;
    }

    /** Returns a ticket, with which the caller must {@link #leave}. */
    long join() {
        return tickets.incrementAndGet();
    }

    boolean isTurnOf(long ticket) {
        long current = favoured.get();
        return current == ticket || (current > ticket && favoured.compareAndSet(current, ticket));
    }

    void leave(long ticket) {
        favoured.compareAndSet(ticket, NOBODY);
    }
}
