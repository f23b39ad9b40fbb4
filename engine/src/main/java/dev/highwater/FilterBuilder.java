package dev.highwater;

import dev.highwater.internal.core.Setup;
import dev.highwater.internal.core.Sink;
import dev.highwater.internal.rule.Times;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The options that an {@link OrderFilter}, a {@link Resequencer} and an {@link Engine} share.
 *
 * @param <B> the builder itself
 */
public abstract sealed class FilterBuilder<B extends FilterBuilder<B>>
        permits OrderFilter.Builder, Resequencer.Builder, Engine.Builder {
    final Rule rule;

    // Tests fix the seed, and run the templates as they are.
    long seed = ThreadLocalRandom.current().nextLong();
    boolean stamped = true;

    private long watermarkStep = 1;
    private long reservedKeys;
    private long reservedSpillBytes;
    private @Nullable Snapshot snapshot;
    private @Nullable Store store;
    private LongSupplier clock;
    private LongSupplier idleClock;

    FilterBuilder(Rule rule) {
        this.rule = rule;
        clock = Times.wallClock(rule.timeUnit());
        idleClock = Times.coarseClock(rule.timeUnit());
    }

    /**
     * Replaces the wall clock with one that counts in the rule's unit. It may step backwards. It is read only if the rule
     * needs it and does not carry it in rows; an engine reads it from every publisher's thread and from its own.
     */
    public final B clock(LongSupplier clock) {
        this.clock = Objects.requireNonNull(clock, "clock");
        idleClock = clock;
        return self();
    }

    /** Reports only multiples of the step to {@link Listener#onWatermark}. Verdicts and expiry are not affected. */
    public final B watermarkStep(Duration step) {
        String what = "the watermark step";
        watermarkStep = Times.count(what, Times.requirePositive(what, step), rule.timeUnit());
        return self();
    }

    /**
     * Allocates and touches memory for this many keys at the start. With a {@linkplain Rule.Builder#maxKeys key limit}
     * no higher, and values that fit their slots, the filter never asks for more. By default it grows as needed.
     */
    public final B reserve(long keys) {
        return reserve(keys, 0);
    }

    /**
     * The same, with room for values that do not fit their slots: nulls, text over 28 bytes a column, and rare ones such
     * as empty text. One spills its whole key or maximum, so allow that twice its encoded length, and no less than 32
     * bytes. A number is encoded in 8 bytes, a null or a timestamp in 16, and text in 8 for every 7.
     */
    public final B reserve(long keys, long spillBytes) {
        if (keys < 0 || spillBytes < 0) {
            throw new IllegalArgumentException("cannot reserve a negative amount: " + Math.min(keys, spillBytes));
        }
        reservedKeys = keys;
        reservedSpillBytes = spillBytes;
        return self();
    }

    /**
     * Starts from a snapshot. The rule's columns and time unit must be those it was taken with, and it must use event
     * time if and only if that one did, or building throws
     * {@link StateException}; its other options may differ, as long as it can hold any rows that were held.
     */
    public final B restore(Snapshot snapshot) {
        this.snapshot = Objects.requireNonNull(snapshot, "snapshot");
        return requireOneSource();
    }

    /**
     * Keeps the state in a store, and starts from what it holds. Building opens it and closing closes it. A store that
     * cannot be opened, or that an incompatible rule wrote, makes building throw {@link StateException}.
     *
     * @throws IllegalArgumentException if the rule {@linkplain Rule#holdsRows holds rows}
     */
    public final B store(Store store) {
        rule.requireHoldsNone("a store does not keep them. Take snapshots instead.");
        this.store = Objects.requireNonNull(store, "store");
        return requireOneSource();
    }

    /** The clock to stamp rows with, or null if they need no stamp. */
    final @Nullable LongSupplier stamps() {
        boolean needed =
                readsClockAsItHolds() ? rule.plan().usesClock() : rule.plan().needsClock();
        return needed && !rule.hasClockInRows() ? clock : null;
    }

    /** Whether rows are judged as they come, so that a wait can read the clock itself, and only while rows are held. */
    boolean readsClockAsItHolds() {
        return true;
    }

    /**
     * The clock to read while no rows arrive, or null. The default is coarse, or a watermark that follows it would rise
     * at every poll, and the polling thread would never rest.
     */
    final @Nullable LongSupplier idleClock() {
        return stamps() == null ? null : rule.plan().usesClock() ? idleClock : clock;
    }

    final Setup setup(@Nullable Listener listener) {
        Store kept = store;
        return new Setup(
                rule.plan(),
                seed,
                stamped,
                reservedKeys,
                reservedSpillBytes,
                snapshot == null ? null : snapshot.state,
                kept,
                () -> Objects.requireNonNull(kept).open(rule),
                rule.plan().holding().usesClock() && !rule.hasClockInRows() && stamps() == null ? clock : null,
                listener == null ? Sink.NONE : new ListenerSink(rule.plan(), listener, watermarkStep));
    }

    abstract B self();

    private B requireOneSource() {
        if (snapshot != null && store != null) {
            throw new IllegalStateException("a filter starts from a snapshot or from a store, not from both");
        }
        return self();
    }
}
