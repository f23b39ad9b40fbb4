package dev.highwater.internal.ring;

import java.util.concurrent.atomic.AtomicLong;

/** Flush requests from any thread. They go beside the ring, not through it, so they need no publisher and no room. */
final class Flushes {
    private final AtomicLong requested = new AtomicLong();

    private volatile long served;

    // The consumer's own: the newest ticket it has noticed, and how far the ring had been claimed by then.
    private long noticed;
    private long target;

    long request() {
        return requested.incrementAndGet();
    }

    boolean isServed(long ticket) {
        return served >= ticket;
    }

    /** Whether there is a request, and everything claimed before it has been consumed. */
    boolean isDue(Ring ring, long next) {
        if (noticed == served) {
            long newest = requested.get();
            if (newest == noticed) {
                return false;
            }
            noticed = newest;
            target = ring.claimed();
        }
        return next >= target;
    }

    void serve() {
        served = noticed;
    }

    /** After a clean close everything has been delivered, so any flush is already done. */
    void serveAll() {
        served = Long.MAX_VALUE;
    }
}
