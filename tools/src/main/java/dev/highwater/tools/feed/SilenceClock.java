package dev.highwater.tools.feed;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.highwater.Resequencer;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.codecs.RowDecoder;
import dev.highwater.internal.rule.Times;
import dev.highwater.tools.io.RunClock;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The engine's clock under a rule that times silence. Time that the run spends writing is not the input's silence. */
final class SilenceClock implements LongSupplier, AutoCloseable {
    // The engine has one clock, and max ahead must still be judged by the wall. So a row that is in the future only
    // because this clock lags brings it forward, to the earliest moment at which that row can have arrived.

    private static final long MILLISECOND = MILLISECONDS.toNanos(1);

    private final RunClock clock;
    private final TimeUnit unit;
    private final Thread reader = Thread.currentThread();
    private final long maxAhead;
    private final Row copy;

    /** Shows a row's event time, which a row cannot be asked for. To it all rows are future, so it holds no key. */
    private final @Nullable Resequencer probe;

    private long eventTime;

    private SilenceClock(Rule rule, RunClock clock) {
        this.clock = clock;
        unit = rule.timeUnit();
        maxAhead = rule.maxAhead().map(unit::convert).orElse(0L);
        copy = rule.newRow();
        probe = rule.maxAhead().isEmpty()
                ? null
                : Resequencer.builder(rule)
                        .clock(() -> Long.MIN_VALUE + 1)
                        .build((row, verdict) -> eventTime = row.eventTime());
    }

    /** For the reading thread to call. Returns null unless the rule times silence or a wait by the wall clock. */
    static @Nullable SilenceClock of(Rule rule, boolean timesWaits, RunClock clock) {
        boolean timesSilence = timesWaits
                || rule.idleTimeout().isPresent()
                || rule.watermarkPolicy().usesClock();
        return timesSilence && !rule.hasClockInRows() ? new SilenceClock(rule, clock) : null;
    }

    /** The engine's own readings are whole milliseconds, so that it can rest during a lull. */
    @Override
    public long getAsLong() {
        long nanos = clock.running();
        return unit.convert(Thread.currentThread().equals(reader) ? nanos : nanos - nanos % MILLISECOND, NANOSECONDS);
    }

    /** Whether the decoder's current record needs a {@link #catchUp}, after the rows before it have been stamped. */
    boolean lagsBehind(RowDecoder decoder) {
        if (probe == null) {
            return false;
        }
        decoder.decode(copy.clear());
        probe.offer(copy.rule().isPartitioned() ? copy.partition(0) : copy);
        return earliestArrival() > clock.running() && earliestArrival() <= clock.wall();
    }

    void catchUp() {
        clock.catchUp(earliestArrival());
    }

    private long earliestArrival() {
        return unit.toNanos(Times.minus(eventTime, maxAhead));
    }

    @Override
    public void close() {
        if (probe != null) {
            probe.close();
        }
    }
}
