package dev.highwater;

/**
 * A run of rows in the ring that have simply passed, and have yet to be reported. With the listener out of the way, the
 * table's loads for several rows overlap.
 */
final class PassedRun {
    private final Slots slots;
    private final Pipeline pipeline;
    private final Shortcut shortcut;
    private final long[] maxima = new long[Prefetcher.BLOCK];
    private final long[] watermarks = new long[Prefetcher.BLOCK];

    PassedRun(Slots slots, Pipeline pipeline, Shortcut shortcut) {
        this.slots = slots;
        this.pipeline = pipeline;
        this.shortcut = shortcut;
    }

    /** Starts a new run at this sequence, of no more than a block, and returns its length. */
    int pass(long first, int limit) {
        for (int i = 0; i < limit; i++) {
            if (!slots.isNarrowRow(first + i) || !tryPass(first + i)) {
                return i;
            }
            maxima[i] = shortcut.compared;
            watermarks[i] = pipeline.watermark();
        }
        return limit;
    }

    /** Each row of the run must be reported, in order, before the pipeline is given anything else. */
    void report(int index, Entry row) {
        pipeline.reportPassed(row, maxima[index], watermarks[index]);
    }

    private boolean tryPass(long sequence) {
        long key = slots.narrowKey(sequence);
        long hash = pipeline.table.hasher().of(key);
        return shortcut.tryPass(hash, key, slots.narrowOrder(sequence), slots.eventTime(sequence)) == Shortcut.PASSED;
    }
}
