package dev.highwater.bench;

import java.util.function.LongConsumer;

/** A contender behind a ring: one publisher that claims a slot for each row, and one consumer. Long keys or symbols. */
public abstract class RingFed implements Contender {
    static final int RING_SIZE = 8192;

    /** The consumer's count lies this many longs from either end of its array, away from all the publisher reads. */
    private static final int PADDING = 16;

    private final long[] passed = new long[2 * PADDING + 1];
    private final LongConsumer onVerdict;

    /** {@code onVerdict} is given each row's handle, on the consumer's thread, once the row is judged. */
    RingFed(LongConsumer onVerdict) {
        this.onVerdict = onVerdict;
    }

    public abstract void send(RowBlock rows, int index, long handle);

    /** Waits until every row that was sent is judged, and returns how many have passed since the start. */
    public final long drain() {
        awaitConsumer();
        return passed[PADDING];
    }

    @Override
    public final long judge(RowBlock rows) {
        long before = passed[PADDING];
        for (int i = 0; i < rows.count; i++) {
            send(rows, i, 0);
        }
        return drain() - before;
    }

    abstract void awaitConsumer();

    final void receive(boolean hasPassed, long handle) {
        onVerdict.accept(handle);
        passed[PADDING] += hasPassed ? 1 : 0;
    }
}
