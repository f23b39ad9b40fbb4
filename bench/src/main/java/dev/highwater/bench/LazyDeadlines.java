package dev.highwater.bench;

import java.util.PriorityQueue;
import java.util.function.Consumer;

/** The watermark and expiry of the on-heap contenders: a priority queue of deadlines, refiled only when they come up. */
final class LazyDeadlines<S extends LazyDeadlines.Timed> {
    private final PriorityQueue<S> queue = new PriorityQueue<>();
    private final long expiry;
    private final Consumer<S> onExpired;
    private long watermark = Long.MIN_VALUE;

    /** A key's mutable state. */
    static class Timed implements Comparable<Timed> {
        long seen;
        long deadline;

        @Override
        public final int compareTo(Timed other) {
            return Long.compare(deadline, other.deadline);
        }
    }

    LazyDeadlines(long expiry, Consumer<S> onExpired) {
        this.expiry = expiry;
        this.onExpired = onExpired;
    }

    /** Raises the watermark to the event time, removes the keys that this kills, and returns the watermark. */
    long advance(long eventTime) {
        watermark = Math.max(watermark, eventTime);
        for (S state = queue.peek(); state != null && state.deadline <= watermark; state = queue.peek()) {
            queue.remove();
            if (state.seen + expiry <= watermark) {
                onExpired.accept(state);
            } else {
                add(state);
            }
        }
        return watermark;
    }

    void add(S state) {
        state.deadline = state.seen + expiry;
        queue.add(state);
    }
}
