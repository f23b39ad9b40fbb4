package dev.highwater.internal.ring;

import dev.highwater.internal.core.Command;
import dev.highwater.internal.core.Inlet;
import dev.highwater.internal.core.Pipeline;
import dev.highwater.internal.core.Setup;
import dev.highwater.internal.core.Sink;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.table.Prefetcher;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/** An engine's thread: feeds the ring to the pipeline until the gate closes and the ring is empty, then frees it. */
public final class Consumer implements Runnable {
    private static final int BATCH = 256;

    /** Empty polls before an exact sweep, whose extra work would be wasted on a stream that only paused for breath. */
    private static final int QUIET_POLLS = 16;

    /** Empty polls that show a publisher to pause between its rows. */
    private static final int BREATH_POLLS = 4;

    private static final int FALL_BACK_SPINS = 128;

    public final Pipeline pipeline;

    private final Ring ring;
    private final Slots slots;
    private final Gate gate;
    private final Sink sink;
    private final IdleStrategy idleStrategy;
    private final @Nullable LongSupplier clock;

    private final Inlet inlet;
    private final Prefetcher prefetcher;
    private final Entry entry;
    private final Flushes flushes = new Flushes();
    private final AtomicLong undelivered = new AtomicLong();

    private long next;
    private long commandsTaken;
    private int emptyPolls;

    /** The rows, up to a batch, that have come since the publishers last paused or this thread fell back. */
    private int streak;

    /** An exact sweep has found nothing, and nothing has happened since. */
    private boolean swept;

    private boolean deliveredSinceDrained;

    /** Kept only to make a read count. */
    @SuppressWarnings("unused")
    private long touched;

    /** The clock is null unless entries are stamped with it. */
    public Consumer(
            Setup setup, Tally tally, Ring ring, Gate gate, IdleStrategy idleStrategy, @Nullable LongSupplier clock) {

        this.ring = ring;
        this.gate = gate;
        this.idleStrategy = idleStrategy;
        this.clock = clock;
        slots = ring.slots;
        sink = setup.sink();
        entry = slots.newReader();
        pipeline = Pipeline.open(setup, tally);
        inlet = pipeline.inlet;
        prefetcher = Prefetcher.forSearches(pipeline.table);
    }

    /** For any thread. */
    public long backlog() {
        return gate.hasStopped() ? 0 : ring.backlog();
    }

    /** For any thread but this one. */
    public void awaitFlush() {
        long ticket = flushes.request();
        gate.await(() -> flushes.isServed(ticket));
    }

    @Override
    public void run() {
        gate.consumerStarted();
        try (pipeline) {
            consumeOrAbandon();
        } catch (Throwable e) {
            gate.fail(e);
        }
        try {
            if (gate.fault() != null) {
                reportUndelivered();
            }
        } finally {
            gate.consumerStopped();
        }
    }

    /** Held rows are off the heap, so after a fault they must be shown before the pipeline is closed. */
    private void consumeOrAbandon() {
        try {
            consumeUntilClosed();
        } catch (Throwable e) {
            gate.fail(e);
            pipeline.abandonHeld();
        }
    }

    private void consumeUntilClosed() {
        if (pipeline.shedExcess()) {
            endBatch();
        }
        while (!isDrained()) {
            int work = consumeBatch();
            if (work == 0) {
                work = useIdleTime();
            }
            if (flushes.isDue(ring, next)) {
                deliverDue();
                flushes.serve();
            }
            idleStrategy.idle(work);
        }
        if (pipeline.releaseHeld()) {
            endBatch();
        }
        deliverDue();
        reportDrained();
        flushes.serveAll();
    }

    private boolean isDrained() {
        return gate.isClosed() && next == ring.claimed();
    }

    private int consumeBatch() {
        if (emptyPolls >= BREATH_POLLS) {
            // A row then crosses from the publisher's core along with the news of it, not afterwards.
            touched = slots.touch(next);
        }
        int count = ring.available(next, BATCH);
        if (count == 0) {
            return 0;
        }
        for (long end = next + count; next < end; ) {
            consume((int) Math.min(Prefetcher.BLOCK, end - next));
        }
        ring.release(next);
        streak = emptyPolls >= BREATH_POLLS ? 0 : Math.min(streak + count, BATCH);
        emptyPolls = 0;
        swept = false;
        endBatch();
        if (streak == BATCH && count < Prefetcher.BLOCK) {
            streak = 0;
            fallBack();
        }
        return count;
    }

    /** Takes a block of entries, after fetching the table's slots for them together. */
    private void consume(int count) {
        for (int i = 0; i < count; i++) {
            prefetcher.hashes[i] = slots.hashIfInline(next + i, pipeline.table.hasher);
        }
        if (count > 1) {
            prefetcher.touchAlways(count);
        }
        for (int i = 0; i < count; i++) {
            slots.read(next++, entry);
            if (entry.isSelfContained()) {
                inlet.offer(entry, prefetcher.hashes[i]);
            } else if (entry.command() == 0) {
                inlet.offer(entry, entry.key.isInline() ? prefetcher.hashes[i] : pipeline.table.hash(entry));
            } else {
                executeCommand();
            }
        }
    }

    /**
     * Lets a publisher that never pauses get ahead. Close on its heels, the two cores would pass the same cache lines
     * to and fro for every row. A stream that pauses between its rows has no streak, and is never kept waiting.
     */
    private static void fallBack() {
        for (int i = 0; i < FALL_BACK_SPINS; i++) {
            Thread.onSpinWait();
        }
    }

    private void executeCommand() {
        commandsTaken++;
        if (Command.of(entry) != Command.NOTHING) {
            pipeline.execute(entry, slots.takeRequest(next - 1));
        }
    }

    private int useIdleTime() {
        // Only closing stops an engine, and a thread left interrupted could never park again.
        Thread.interrupted();
        reportDrained();
        emptyPolls = Math.min(emptyPolls + 1, QUIET_POLLS);
        boolean rose = tick();
        if (swept && !rose) {
            return 0;
        }
        int work = (rose ? 1 : 0) + pipeline.sweep(emptyPolls == QUIET_POLLS);
        swept = work == 0 && emptyPolls == QUIET_POLLS;
        if (work > 0) {
            endBatch();
        }
        return work;
    }

    /** The reading counts only if the ring is still empty after it, so that a backlog never looks like silence. */
    private boolean tick() {
        if (clock == null) {
            return false;
        }
        long reading = clock.getAsLong();
        return next == ring.claimed() && pipeline.tick(reading);
    }

    private void deliverDue() {
        if (pipeline.sweepAll()) {
            endBatch();
        }
    }

    private void endBatch() {
        deliveredSinceDrained = true;
        sink.batchEnded();
    }

    private void reportDrained() {
        if (deliveredSinceDrained) {
            deliveredSinceDrained = false;
            sink.drained();
        }
    }

    private void reportUndelivered() {
        // A row is counted just before the listener gets it, so an uncounted one met the fault on its way there.
        if (next - commandsTaken > pipeline.rowsAccountedFor()) {
            reportUndelivered(next - 1);
        }
        IdleStrategy backoff = Gate.newBackoff();
        while (!isDrained()) {
            int count = ring.available(next, 1);
            if (count > 0 && slots.isRow(next++)) {
                reportUndelivered(next - 1);
            }
            backoff.idle(count);
        }
        ring.release(next);
    }

    private void reportUndelivered(long sequence) {
        slots.read(sequence, entry);
        undelivered.incrementAndGet();
        try {
            sink.undelivered(entry);
        } catch (Throwable ignored) {
            // The first fault is the one to report, and the remaining rows must still be offered.
        }
    }

    /** A single publisher claims without a fence, so a call that races the stop can leave its rows in the ring. */
    public long undelivered() {
        long stranded = 0;
        if (gate.hasStopped()) {
            long first = ring.released();
            for (int i = ring.available(first, ring.size()) - 1; i >= 0; i--) {
                stranded += slots.isRow(first + i) ? 1 : 0;
            }
        }
        return undelivered.get() + stranded;
    }
}
