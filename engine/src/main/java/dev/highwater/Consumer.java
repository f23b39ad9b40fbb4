package dev.highwater;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/** An engine's thread: feeds the ring to the pipeline until the gate closes and the ring is empty, then frees it. */
final class Consumer implements Runnable {
    private static final int BATCH = 256;

    /** Empty polls before an exact sweep, whose extra work would be wasted on a stream that only paused for breath. */
    private static final int QUIET_POLLS = 16;

    private final Ring ring;
    private final Slots slots;
    private final Gate gate;
    private final Listener listener;
    private final IdleStrategy idleStrategy;
    private final @Nullable LongSupplier clock;
    private final Counters counters;
    private final Pipeline pipeline;
    private final Prefetcher prefetcher;
    private final @Nullable PassedRun passedRun;
    private final Entry row;
    private final Entry command;
    private final Flushes flushes = new Flushes();
    private final AtomicLong undelivered = new AtomicLong();

    private long next;
    private long rowsTaken;
    private int emptyPolls;
    private boolean deliveredSinceDrained;

    Consumer(FilterBuilder<?> options, Ring ring, Gate gate, Listener listener, IdleStrategy idleStrategy) {
        this.ring = ring;
        this.slots = ring.slots;
        this.gate = gate;
        this.listener = listener;
        this.idleStrategy = idleStrategy;
        clock = options.stamps();
        row = slots.newReader();
        command = slots.newReader();
        counters = new Counters(() -> gate.hasStopped() ? 0 : ring.backlog(), this::undelivered);
        pipeline = Pipeline.open(options, listener, counters);
        prefetcher = new Prefetcher(pipeline.table);
        passedRun = pipeline.shortcut == null ? null : new PassedRun(slots, pipeline, pipeline.shortcut);
    }

    Counters counters() {
        return counters;
    }

    Pipeline pipeline() {
        return pipeline;
    }

    /** For any thread but this one. */
    void awaitFlush() {
        long ticket = flushes.request();
        gate.await(() -> flushes.isServed(ticket));
    }

    @Override
    public void run() {
        gate.consumerStarted();
        try (pipeline) {
            consumeUntilClosed();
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

    private void consumeUntilClosed() {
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
        deliverDue();
        flushes.serveAll();
    }

    private boolean isDrained() {
        return gate.isClosed() && next == ring.claimed();
    }

    private int consumeBatch() {
        int count = ring.available(next, BATCH);
        if (count == 0) {
            return 0;
        }
        for (long end = next + count; next < end; ) {
            consume((int) Math.min(Prefetcher.BLOCK, end - next));
        }
        ring.release(next);
        emptyPolls = 0;
        endBatch();
        return count;
    }

    /** Overlaps the table's loads: by touching ahead if it is large, and else by runs. Doing both is slower. */
    private void consume(int count) {
        boolean large = prefetcher.pays();
        if (large && count > 1) {
            prefetch(count);
        }
        for (long end = next + count; next < end; ) {
            if (passedRun != null && !large) {
                report(passedRun, passedRun.pass(next, (int) (end - next)));
            }
            if (next < end) {
                consumeOne();
            }
        }
        pipeline.keepPace(count);
    }

    private void prefetch(int count) {
        for (int i = 0; i < count; i++) {
            prefetcher.hashes[i] = slots.hashHint(next + i, pipeline.table.hasher());
        }
        prefetcher.touch(count);
    }

    private void report(PassedRun run, int length) {
        for (int i = 0; i < length; i++) {
            run.report(i, takeRow());
        }
    }

    private void consumeOne() {
        if (slots.isRow(next)) {
            pipeline.offer(takeRow());
        } else {
            executeCommand(next++);
        }
    }

    private Entry takeRow() {
        rowsTaken++;
        slots.read(next++, row);
        return row;
    }

    private void executeCommand(long sequence) {
        slots.readCommand(sequence, command);
        if (command.kind != Entry.Kind.NOTHING) {
            pipeline.execute(command);
        }
    }

    private int useIdleTime() {
        // Only closing stops an engine, and a thread left interrupted could never park again.
        Thread.interrupted();
        if (deliveredSinceDrained) {
            deliveredSinceDrained = false;
            listener.onDrained();
        }
        emptyPolls = Math.min(emptyPolls + 1, QUIET_POLLS);
        int work = (tick() ? 1 : 0) + pipeline.sweep(emptyPolls == QUIET_POLLS);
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
        listener.onBatchEnd();
    }

    private void reportUndelivered() {
        var view = new RowView(pipeline.rule.layout, row.order);
        // A row is counted just before the listener gets it, so an uncounted one met the fault on its way there.
        if (rowsTaken > counters.rows()) {
            reportUndelivered(view);
        }
        IdleStrategy backoff = Gate.newBackoff();
        while (!isDrained()) {
            int count = ring.available(next, 1);
            if (count > 0 && slots.isRow(next++)) {
                slots.read(next - 1, row);
                reportUndelivered(view);
            }
            backoff.idle(count);
        }
        ring.release(next);
    }

    private void reportUndelivered(RowView view) {
        undelivered.incrementAndGet();
        try {
            listener.onUndelivered(view.show(row, Outcome.UNDECIDED, Times.NONE));
        } catch (Throwable ignored) {
            // The first fault is the one to report, and the remaining rows must still be offered.
        }
    }

    /** A single publisher claims without a fence, so a call that races the stop can leave its rows in the ring. */
    private long undelivered() {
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
