package dev.highwater;

import dev.highwater.internal.core.Pipeline;
import dev.highwater.internal.core.SnapshotRequest;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Outcome;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies any {@link Rule} on the caller's thread, those that {@linkplain Rule#holdsRows hold rows} back included. Every
 * row reaches the {@link Listener} once, during its own call or a later one.
 *
 * <p>One thread at a time; only {@link #counters()} may be read from others. In steady state nothing is allocated. A wait
 * ends only during a call, so call {@link #poll()} in every duty cycle. An exception from the listener or a policy stops
 * it for good, and closing then gives its held rows to {@link Listener#onUndelivered}. It must be closed to free its memory.
 */
public final class Resequencer extends Commands implements AutoCloseable {
    private final OrderFilter filter;

    private Resequencer(Builder builder, Listener listener) {
        super(builder.rule, builder.stamps());
        filter = new OrderFilter(builder, listener);
    }

    /** Starts a resequencer for the rule. */
    public static Builder builder(Rule rule) {
        return new Builder(rule);
    }

    /**
     * Takes a row, and empties it. A row that is held is copied with its payload, but a {@linkplain Row#handle handle} into
     * a buffer of yours will go stale unless you keep those bytes.
     *
     * @return true if the row is held, and false if the listener has had it
     * @throws InvalidRowException if the row is not whole; nothing has changed
     */
    public boolean offer(Row row) {
        return filter.enterAndOffer(row) == Outcome.HELD;
    }

    /** The same for three longs, under a rule that {@link OrderFilter#offer(long, long, long)} describes. */
    public boolean offer(long key, long order, long eventTime) {
        return filter.enterAndOffer(key, order, eventTime) == Outcome.HELD;
    }

    /** As {@link OrderFilter#maximumOf}. A key that has passed no row yet has none, whatever it holds. */
    public @Nullable Values maximumOf(Row key) {
        return filter.maximumOf(key);
    }

    /**
     * Reads the clock, gives up on the gaps and asks for those that are due, and frees a bounded number of dead keys.
     *
     * @return the amount of work done, 0 for none, as an Agrona idle strategy expects
     */
    public int poll() {
        return filter.poll();
    }

    /** Reports every key that is silent or dead. It does not read the clock, and held rows stay held. */
    public void flush() {
        filter.flush();
    }

    /** The live counters, for any thread. */
    public Counters counters() {
        return filter.counters();
    }

    /** Releases the held rows, unless they were {@linkplain #suspend suspended}, then closes as an {@link OrderFilter} does. */
    @Override
    public void close() {
        filter.close();
    }

    @Override
    void requireReady() {
        filter.requireReady();
    }

    @Override
    boolean submit(Entry command, @Nullable SnapshotRequest request, boolean wait) {
        return filter.submit(command, request, wait);
    }

    Pipeline pipeline() {
        return filter.pipeline();
    }

    /** Collects the options of a {@link Resequencer}. */
    public static final class Builder extends FilterBuilder<Builder> {
        private Builder(Rule rule) {
            super(rule);
        }

        /** Makes the resequencer, which the caller must close. */
        public Resequencer build(Listener listener) {
            return new Resequencer(this, Objects.requireNonNull(listener, "listener"));
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
