package dev.highwater;

import dev.highwater.internal.core.Command;
import dev.highwater.internal.core.Inlet;
import dev.highwater.internal.core.Pipeline;
import dev.highwater.internal.core.Setup;
import dev.highwater.internal.core.SnapshotRequest;
import dev.highwater.internal.core.Turnstile;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link Rule} on the caller's thread: offer a row, get its verdict. For code that already has an event loop.
 * A rule that {@linkplain Rule#holdsRows holds rows} needs a {@link Resequencer} instead.
 *
 * <p>One thread at a time; only {@link #counters()} may be read from others. In steady state nothing is allocated. Dead
 * keys are swept as rows are offered, so call {@link #poll()} when there are none. An exception from the listener, a
 * policy or a store, or running out of direct memory, stops the filter for good. It must be closed to free its memory.
 */
public final class OrderFilter extends Commands implements AutoCloseable {
    private final Tally tally = new Tally();
    private final Counters counters = new Counters(tally, () -> 0, () -> 0);
    private final Turnstile turnstile;
    private final boolean takesLongs;
    private final Entry lookup;
    private final Values maximum;
    private final @Nullable LongSupplier idleClock;

    // Both are dropped at the close, so that a closed filter keeps no memory from the collector.
    private @Nullable Pipeline pipeline;
    private @Nullable Inlet inlet;

    /** Takes any rule, for the sake of a {@link Resequencer}. */
    OrderFilter(FilterBuilder<?> builder, @Nullable Listener listener) {
        super(builder.rule, builder.stamps());
        idleClock = builder.idleClock();
        takesLongs = rule.plan().takesLongs();
        lookup = rule.plan().newEntry();
        maximum = new Values(lookup.order);
        Setup setup = builder.setup(listener);
        turnstile = new Turnstile(setup);
        pipeline = Pipeline.open(setup, tally);
        inlet = pipeline.inlet;
        try {
            pipeline.shedExcess();
        } catch (RuntimeException | Error e) {
            pipeline.close();
            throw e;
        }
    }

    /**
     * Starts a filter for the rule.
     *
     * @throws IllegalArgumentException if the rule holds rows
     */
    public static Builder builder(Rule rule) {
        rule.requireHoldsNone("an OrderFilter answers at once. Use a Resequencer, or an Engine.");
        return new Builder(rule);
    }

    /**
     * Judges a row, and empties it.
     *
     * @throws InvalidRowException if the row is not whole; nothing has changed
     */
    public Verdict offer(Row row) {
        return Outcome.verdict(turnstile.trustsCaller() ? judge(row.take(rule)) : enterAndOffer(row));
    }

    /**
     * Judges a row of a rule with one {@code int64} key column, one {@code int64} order column, no partitions and no
     * clock in rows. A rule that does not use time ignores the event time.
     */
    public Verdict offer(long key, long order, long eventTime) {
        return Outcome.verdict(
                turnstile.trustsCallerWithLongs()
                        ? judge(key, order, eventTime)
                        : enterAndOffer(key, order, eventTime));
    }

    /**
     * Does {@link #offer(long, long, long)} for each index from {@code from} up to {@code to}, and sets {@code passed} at
     * that index. The rows share one clock reading. With many keys this is the fastest way in, as their cache
     * misses then overlap.
     *
     * @return how many of the rows passed
     */
    public int offer(long[] keys, long[] orders, long[] eventTimes, boolean[] passed, int from, int to) {
        requireLongs();
        Objects.checkFromToIndex(
                from, to, Math.min(Math.min(keys.length, orders.length), Math.min(eventTimes.length, passed.length)));
        enterWithLongs();
        long before = tally.rows(Verdict.PASS);
        try {
            pipeline().judge.offer(keys, orders, eventTimes, passed, from, to);
        } catch (Throwable e) {
            turnstile.fail(e);
            throw e;
        }
        turnstile.leave(false);
        return (int) (tally.rows(Verdict.PASS) - before);
    }

    /**
     * Looks up a key's maximum without renewing the key. Only the row's key columns need be set, and it stays as it is.
     *
     * @return a view that is valid until the next call to this filter, or null if the key has no live state
     */
    public @Nullable Values maximumOf(Row key) {
        turnstile.requireUsable();
        key.copyKeyTo(lookup, rule);
        boolean ended = turnstile.enter();
        try {
            return pipeline().readMaximum(lookup) ? maximum : null;
        } finally {
            turnstile.leave(ended);
        }
    }

    /**
     * Brings the watermark up to the clock, and frees a bounded number of dead keys. Call it when no rows are arriving.
     *
     * @return the amount of work done, 0 for none, as an Agrona idle strategy expects
     */
    public int poll() {
        turnstile.requireUsable();
        long reading = idleClock == null ? Times.NONE : idleClock.getAsLong();
        boolean ended = turnstile.enter();
        try {
            int work = ((idleClock != null || rule.waits) && pipeline().tick(reading) ? 1 : 0)
                    + pipeline().sweep(true);
            turnstile.leave(ended);
            return work;
        } catch (Throwable e) {
            turnstile.fail(e);
            throw e;
        }
    }

    /** Reports and frees every key that is dead, however many there are. It does not read the clock. */
    public void flush() {
        boolean ended = turnstile.enter();
        try {
            pipeline().sweepAll();
            turnstile.leave(ended);
        } catch (Throwable e) {
            turnstile.fail(e);
            throw e;
        }
    }

    /** The live counters, for any thread. */
    public Counters counters() {
        return counters;
    }

    /**
     * Reports the keys that are due, then frees the memory. If another thread that has used the filter is running, the
     * memory goes back at the next garbage collection instead. Closing again does nothing.
     */
    @Override
    public void close() {
        close(/* reports= */ true);
    }

    /** Closes without reporting anything, as when the rows since the last saved state are to be judged again elsewhere. */
    public void abandon() {
        close(/* reports= */ false);
    }

    private void close(boolean reports) {
        if (turnstile.isClosed()) {
            return;
        }
        boolean sound = turnstile.enterToClose();
        try (Pipeline closing = pipeline()) {
            try {
                if (sound && reports) {
                    closing.drain();
                } else if (reports) {
                    closing.abandonHeld();
                }
            } finally {
                if (!turnstile.close()) {
                    closing.abandonMemory();
                }
                pipeline = null;
                inlet = null;
            }
        }
    }

    @Override
    void requireReady() {
        turnstile.requireReady();
    }

    @Override
    boolean submit(Entry command, @Nullable SnapshotRequest request, boolean wait) {
        turnstile.enter();
        try {
            pipeline().execute(command, request);
            turnstile.leave(Command.of(command).isLast());
            return true;
        } catch (Throwable e) {
            turnstile.fail(e);
            throw e;
        }
    }

    Pipeline pipeline() {
        return requireOpen(pipeline);
    }

    /** Returns the outcome, as do the methods below. */
    int enterAndOffer(Row row) {
        requireReady();
        try {
            Entry entry = stamp(row.encode(rule));
            turnstile.enter();
            return leave(judge(entry));
        } finally {
            row.clear();
        }
    }

    int enterAndOffer(long key, long order, long eventTime) {
        requireLongs();
        enterWithLongs();
        return leave(judge(key, order, eventTime));
    }

    private int judge(Entry entry) {
        try {
            return requireOpen(inlet).offer(entry);
        } catch (Throwable e) {
            turnstile.fail(e);
            throw e;
        }
    }

    private int judge(long key, long order, long eventTime) {
        try {
            return requireOpen(inlet).offer(key, order, eventTime);
        } catch (Throwable e) {
            turnstile.fail(e);
            throw e;
        }
    }

    private void enterWithLongs() {
        requireReady();
        if (clock != null) {
            requireOpen(inlet).stampLongs(clock.getAsLong());
        }
        turnstile.enter();
    }

    private int leave(int outcome) {
        turnstile.leave(false);
        return outcome;
    }

    private void requireLongs() {
        if (!takesLongs) {
            throw new IllegalStateException("offering longs needs one int64 key column, one int64 order column, no"
                    + " partitions and no clock in rows. Offer a Row for this rule: " + rule);
        }
    }

    /** Only a call that races the close can get this far and find nothing. */
    private static <T> T requireOpen(@Nullable T part) {
        if (part == null) {
            throw new IllegalStateException("the filter is closed");
        }
        return part;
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
            return new OrderFilter(this, listener);
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
