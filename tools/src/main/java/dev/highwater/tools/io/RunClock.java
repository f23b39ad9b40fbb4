package dev.highwater.tools.io;

import java.util.function.LongSupplier;

/** The wall clock, and a second reading that stands still while the run is held up by its own writing. Any thread. */
public final class RunClock {
    private final LongSupplier wall;
    private int holds;
    private long heldAt;
    private long lag;

    /** The wall clock and every reading are in nanoseconds since the epoch. */
    public RunClock(LongSupplier wall) {
        this.wall = wall;
    }

    public long wall() {
        return wall.getAsLong();
    }

    /** The wall clock, less the time for which it was held. */
    public synchronized long running() {
        return holds > 0 ? heldAt : wall() - lag;
    }

    /** Stops the running time until a matching {@link #release}. */
    public synchronized void hold() {
        heldAt = running();
        holds++;
    }

    public synchronized void release() {
        if (--holds == 0) {
            lag = wall() - heldAt;
        }
    }

    /** Brings the running time up to a moment that the wall clock has passed. */
    public synchronized void catchUp(long moment) {
        hold();
        heldAt = Math.max(heldAt, moment);
        release();
    }
}
