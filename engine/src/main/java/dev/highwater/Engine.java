package dev.highwater;

import dev.highwater.internal.core.Pipeline;
import dev.highwater.internal.ring.Consumer;
import dev.highwater.internal.ring.Gate;
import dev.highwater.internal.ring.Producer;
import dev.highwater.internal.ring.Ring;
import dev.highwater.internal.rule.Tally;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link Rule} on a thread of its own, behind a Disruptor ring: {@link Publisher}s put rows in, and a {@link
 * Listener} gets each one with its verdict. With no rows arriving it still follows the clock and frees dead keys.
 *
 * <p>Any thread may call these methods. In steady state nothing is allocated and no lock is taken. A fault on the
 * engine's thread, such as an exception from the listener, stops it for good: the rows it had accepted go to {@link
 * Listener#onUndelivered}, and publishers, {@link #flush} and {@link #close} throw {@link EngineException}.
 */
public final class Engine implements AutoCloseable {
    private final Rule rule;
    private final @Nullable LongSupplier clock;
    private final boolean singlePublisher;
    private final Ring ring;
    private final Gate gate = new Gate(EngineException::new);
    private final Consumer consumer;
    private final Counters counters;
    private final Thread thread;
    private final AtomicBoolean hasPublisher = new AtomicBoolean();
    private final AtomicBoolean closedOnce = new AtomicBoolean();

    private Engine(Builder builder, Listener listener) {
        rule = builder.rule;
        clock = builder.stamps();
        singlePublisher = builder.singlePublisher;
        ring = new Ring(rule.plan(), builder.ringSize, builder.rowBytes(), singlePublisher);
        var tally = new Tally();
        consumer = new Consumer(
                builder.setup(listener), tally, ring, gate, builder.newIdleStrategy(), builder.idleClock());
        counters = new Counters(tally, consumer::backlog, consumer::undelivered);
        try {
            thread = Objects.requireNonNull(builder.threadFactory.newThread(consumer), "the factory made no thread");
            thread.start();
        } catch (RuntimeException | Error e) {
            consumer.pipeline.close();
            throw e;
        }
    }

    /** Starts an engine for the rule. */
    public static Builder builder(Rule rule) {
        return new Builder(rule);
    }

    /**
     * Makes a publisher, for one thread to keep.
     *
     * @throws IllegalStateException for a second one, with {@link Builder#singlePublisher}
     */
    public Publisher newPublisher() {
        if (hasPublisher.getAndSet(true) && singlePublisher) {
            throw new IllegalStateException("the engine was built for a single publisher, and it has one");
        }
        return new Publisher(rule, clock, new Producer(rule.plan(), ring, gate), ring.size());
    }

    /**
     * Waits until the listener has had everything that was published before this call, and every expiry that is due.
     * Held rows stay held. What the listener did is then visible to the caller. Not for the listener itself.
     *
     * @throws EngineException if the engine fails first, or the caller is interrupted
     */
    public void flush() {
        gate.requireNotConsumer();
        consumer.awaitFlush();
    }

    /** The live counters, for any thread. */
    public Counters counters() {
        return counters;
    }

    /**
     * Refuses further input, delivers all that was accepted or held, frees the memory and joins the engine's thread. An interrupt
     * does not cut this short. From the listener it only refuses further input, and the rest follows by itself.
     *
     * @throws EngineException from the first call that waits, if the engine has failed
     */
    @Override
    public void close() {
        gate.close();
        if (gate.isConsumer()) {
            return;
        }
        join();
        Throwable fault = gate.fault();
        if (!closedOnce.getAndSet(true) && fault != null) {
            throw new EngineException(
                    "the engine stopped after a fault, with " + counters().undelivered() + " rows undelivered: "
                            + fault,
                    fault);
        }
    }

    Pipeline pipeline() {
        return consumer.pipeline;
    }

    private void join() {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Collects the options of an {@link Engine}. */
    public static final class Builder extends FilterBuilder<Builder> {
        private static final int MAX_ROW_BYTES = 2 * 1024 * 1024;

        /** An Ethernet packet's payload, and a few columns. */
        private static final int USUAL_ROW_BYTES = 1536;

        private int ringSize = 8192;
        private int maxRowBytes;
        private boolean singlePublisher;
        private @Nullable IdleStrategy idleStrategy;
        private ThreadFactory threadFactory = task -> new Thread(task, "highwater");

        private Builder(Rule rule) {
            super(rule);
        }

        /** Sets how many rows the ring holds, a power of two. The default is 8,192. */
        public Builder ringSize(int rows) {
            if (rows <= 0 || Integer.bitCount(rows) != 1) {
                throw new IllegalArgumentException("the ring size must be a power of two, not " + rows);
            }
            ringSize = rows;
            return this;
        }

        /**
         * Sets the largest row, from 16 bytes to 2 MiB; the default is 1,536. A row takes its payload, 8 bytes for a
         * number or for every 7 bytes of text, and 16 for a timestamp or a null. The ring keeps this much heap per row.
         */
        public Builder maxRowBytes(int bytes) {
            if (bytes < 2 * Long.BYTES || bytes > MAX_ROW_BYTES) {
                throw new IllegalArgumentException("the largest row must be 16 bytes to 2 MiB, not " + bytes);
            }
            maxRowBytes = bytes;
            return this;
        }

        /**
         * Allows one publisher only, which saves an atomic operation on each claim. Close the engine from that
         * publisher's thread, or after it has stopped: rows in a call that races the end of the engine may be neither
         * delivered nor refused, and then show only in {@link Counters#undelivered()}.
         */
        public Builder singlePublisher() {
            singlePublisher = true;
            return this;
        }

        /** Sets what the engine does with an empty ring. By default it spins briefly, then sleeps up to 1 ms at a time. */
        public Builder idleStrategy(IdleStrategy idleStrategy) {
            this.idleStrategy = Objects.requireNonNull(idleStrategy, "idleStrategy");
            return this;
        }

        /** Sets the maker of the engine's thread. By default it is named "highwater". */
        public Builder threadFactory(ThreadFactory threadFactory) {
            this.threadFactory = Objects.requireNonNull(threadFactory, "threadFactory");
            return this;
        }

        /** Makes the engine and starts its thread. The caller must close it. */
        public Engine start(Listener listener) {
            return new Engine(this, Objects.requireNonNull(listener, "listener"));
        }

        @Override
        Builder self() {
            return this;
        }

        /** Rows are stamped as they are published, so that a backlog never looks like a long wait. */
        @Override
        boolean readsClockAsItHolds() {
            return false;
        }

        /** The default gives way in a ring of a million rows, which it would take past the limit of 1 GiB. */
        private int rowBytes() {
            return maxRowBytes != 0 ? maxRowBytes : ringSize < 1 << 20 ? USUAL_ROW_BYTES : 1024;
        }

        private IdleStrategy newIdleStrategy() {
            return idleStrategy != null
                    ? idleStrategy
                    : new BackoffIdleStrategy(100, 10, 1000, TimeUnit.MILLISECONDS.toNanos(1));
        }
    }
}
