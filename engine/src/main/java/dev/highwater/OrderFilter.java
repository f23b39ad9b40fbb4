package dev.highwater;

import dev.highwater.internal.core.Command;
import dev.highwater.internal.core.Intake;
import dev.highwater.internal.core.Pipeline;
import dev.highwater.internal.core.SnapshotRequest;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link Rule} on the caller's thread: offer a row, get its verdict. For code that already has an event loop.
 *
 * <p>One thread at a time; only {@link #counters()} may be read from others. In steady state nothing is allocated. Dead
 * keys are swept as rows are offered, so call {@link #poll()} when there are none. An exception from the listener, a
 * policy or a store, or running out of direct memory, stops the filter for good. It must be closed to free its memory.
 */
public final class OrderFilter extends Commands implements AutoCloseable {
    private static final int READY = 0;
    private static final int ENDED = 1;
    private static final int BUSY = 2;
    private static final int FAILED = 3;
    private static final int CLOSED = 4;

    private final Counters counters;
    private final Pipeline pipeline;
    private final Intake intake;
    private final boolean takesLongs;
    private final Entry lookup;
    private final Values maximum;
    private int state = READY;
    private @Nullable Throwable fault;

    private OrderFilter(Builder builder) {
        super(builder.rule, builder.stamps());
        var tally = new Tally();
        counters = new Counters(tally, () -> 0, () -> 0);
        takesLongs = rule.plan().takesLongs();
        lookup = rule.plan().newEntry();
        maximum = new Values(lookup.order);
        pipeline = Pipeline.open(builder.setup(builder.listener), tally);
        intake = pipeline.intake;
    }

    /** Starts a filter for the rule. */
    public static Builder builder(Rule rule) {
        return new Builder(rule);
    }

    /**
     * Judges a row, and empties it.
     *
     * @throws InvalidRowException if the row is not whole; nothing has changed
     */
    public Verdict offer(Row row) {
        requireReady();
        try {
            return Outcome.verdict(judge(row.encode(rule)));
        } finally {
            row.clear();
        }
    }

    /**
     * Judges a row of a rule with one {@code int64} key column, one {@code int64} order column, no partitions and no
     * clock in rows. A rule that does not use time ignores the event time.
     */
    public Verdict offer(long key, long order, long eventTime) {
        requireLongs();
        long reading = begin();
        try {
            int outcome = intake.offer(key, order, eventTime, reading);
            state = READY;
            return Outcome.verdict(outcome);
        } catch (Throwable e) {
            fail(e);
            throw e;
        }
    }

    /**
     * Does {@link #offer(long, long, long)} for each index from {@code from} up to {@code to}, and sets {@code passed} at
     * that index. The rows share one clock reading. This is the fastest way in, above all with many keys, whose cache
     * misses then overlap.
     *
     * @return how many of the rows passed
     */
    public int offer(long[] keys, long[] orders, long[] eventTimes, boolean[] passed, int from, int to) {
        requireLongs();
        Objects.checkFromToIndex(
                from, to, Math.min(Math.min(keys.length, orders.length), Math.min(eventTimes.length, passed.length)));
        long reading = begin();
        try {
            int total = intake.offer(keys, orders, eventTimes, reading, passed, from, to);
            state = READY;
            return total;
        } catch (Throwable e) {
            fail(e);
            throw e;
        }
    }

    /**
     * Looks up a key's maximum without renewing the key. Only the row's key columns need be set; the row is emptied.
     *
     * @return a view that is valid until the next call to this filter, or null if the key has no live state
     */
    public @Nullable Values maximumOf(Row key) {
        requireUsable();
        key.moveKeyTo(lookup, rule);
        return pipeline.readMaximum(lookup) ? maximum : null;
    }

    /**
     * Brings the watermark up to the clock, and frees a bounded number of dead keys. Call it when no rows are arriving.
     *
     * @return the amount of work done, 0 for none, as an Agrona idle strategy expects
     */
    public int poll() {
        requireUsable();
        long reading = readClock();
        int before = enter();
        try {
            int work = (clock != null && pipeline.tick(reading) ? 1 : 0) + pipeline.sweep(true);
            state = before;
            return work;
        } catch (Throwable e) {
            fail(e);
            throw e;
        }
    }

    /** Reports and frees every key that is dead, however many there are. It does not read the clock. */
    public void flush() {
        requireUsable();
        int before = enter();
        try {
            pipeline.sweepAll();
            state = before;
        } catch (Throwable e) {
            fail(e);
            throw e;
        }
    }

    /** The live counters, for any thread. */
    public Counters counters() {
        return counters;
    }

    /** Reports the keys that are due, then frees the memory. Closing again does nothing. */
    @Override
    public void close() {
        if (state == BUSY) {
            throw unusable();
        }
        if (state != CLOSED) {
            try (pipeline) {
                if (state != FAILED) {
                    flush();
                }
            } finally {
                state = CLOSED;
            }
        }
    }

    @Override
    void submit(Entry command, @Nullable SnapshotRequest request) {
        int after = Command.of(command) == Command.END_OF_INPUT ? ENDED : READY;
        enter();
        try {
            pipeline.execute(command, request);
            state = after;
        } catch (Throwable e) {
            fail(e);
            throw e;
        }
    }

    Pipeline pipeline() {
        return pipeline;
    }

    private int judge(Entry row) {
        stamp(row);
        state = BUSY;
        try {
            int outcome = intake.offer(row);
            state = READY;
            return outcome;
        } catch (Throwable e) {
            fail(e);
            throw e;
        }
    }

    /** Returns the clock reading for the rows of this call. */
    private long begin() {
        requireReady();
        long reading = readClock();
        state = BUSY;
        return reading;
    }

    private long readClock() {
        return clock == null ? Times.NONE : clock.getAsLong();
    }

    private int enter() {
        int before = state;
        state = BUSY;
        return before;
    }

    private void fail(Throwable cause) {
        fault = cause;
        state = FAILED;
    }

    @Override
    void requireReady() {
        if (state != READY) {
            throw unusable();
        }
    }

    private void requireUsable() {
        if (state > ENDED) {
            throw unusable();
        }
    }

    private void requireLongs() {
        if (!takesLongs) {
            throw new IllegalStateException("offering longs needs one int64 key column, one int64 order column, no"
                    + " partitions and no clock in rows. Offer a Row for this rule: " + rule);
        }
    }

    private IllegalStateException unusable() {
        return switch (state) {
            case ENDED -> new IllegalStateException("the input has ended");
            case BUSY -> new IllegalStateException("the filter was called from its own listener, or by two threads");
            case FAILED -> new IllegalStateException("the filter stopped after a fault: " + fault, fault);
            default -> new IllegalStateException("the filter is closed");
        };
    }

    /** Collects the options of an {@link OrderFilter}. */
    public static final class Builder extends FilterBuilder<Builder> {
        private @Nullable Listener listener;

        private Builder(Rule rule) {
            super(rule);
        }

        /** Also reports each row, watermark and expiry to a listener, during the call that causes it. */
        public Builder listener(Listener listener) {
            this.listener = Objects.requireNonNull(listener, "listener");
            return this;
        }

        /** Makes the filter, which the caller must close. */
        public OrderFilter build() {
            return new OrderFilter(this);
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
