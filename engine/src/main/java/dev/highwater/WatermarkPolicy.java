package dev.highwater;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Derives one partition's watermark from its event times. The watermark is the event time before which no more rows are
 * expected.
 *
 * <p>Each partition has its own instance, called from the filter's thread alone and on its hot path: do not block or
 * allocate. A result lower than an earlier one is ignored. An exception stops the filter.
 */
public interface WatermarkPolicy {
    /** No watermark yet. */
    long NONE = Long.MIN_VALUE;

    /** The most bytes that {@link #save} may write. */
    int MAX_STATE_BYTES = 256;

    /** Notes a row's event time, and returns the watermark that comes before that row, or {@link #NONE}. */
    long reportEvent(long timestamp);

    /** Returns the watermark when there is no row to report, or {@link #NONE}. It may have moved with the clock. */
    long getCurrentWatermark();

    /**
     * Writes what {@link #restore} needs. Unless this is overridden, snapshots and stores are refused.
     *
     * @param state empty and big-endian, to be filled up to its position; has room for {@link #MAX_STATE_BYTES}, and is valid during this call only
     */
    default void save(ByteBuffer state) {
        throw new UnsupportedOperationException(getClass().getName() + " does not implement save and restore");
    }

    /**
     * Takes on what a policy of the same class saved. Called on a new instance, before anything else.
     *
     * @param state exactly the bytes that {@link #save} wrote, valid during this call only
     * @param clockContinues true if the clock goes on from where it was; false if the process may have been down
     *     meanwhile, so that timers should start again
     */
    default void restore(ByteBuffer state, boolean clockContinues) {
        throw new UnsupportedOperationException(getClass().getName() + " does not implement save and restore");
    }

    /** The highest event time less the lag, which is a count of the rule's time unit. */
    static Factory limitingLag(long lag) {
        return new Policies.LimitingLagCount(lag);
    }

    /** The highest event time less the lag. Also known as bounded out-of-orderness. */
    static Factory limitingLag(Duration lag) {
        return new Policies.LimitingLag(lag);
    }

    /** Like {@link #limitingLag}, but once the partition has been quiet for longer than the lull, the excess is added. */
    static Factory lagAndLull(Duration lag, Duration lull) {
        return new Policies.LagAndLull(lag, lull);
    }

    /** The clock less the lag, from the partition's first row on. */
    static Factory realTimeLag(Duration lag) {
        return new Policies.RealTimeLag(lag);
    }

    /** Rows move nothing: the watermark is whatever {@link Commands#announceWatermark} says. */
    static Factory external() {
        return new Policies.External();
    }

    /** Makes a policy for each partition. It is serializable so that a rule can travel to a cluster. */
    @FunctionalInterface
    interface Factory extends Serializable {
        /**
         * Makes a policy. Some are made only to be looked at, as when the rule is built or state is saved.
         *
         * @param unit the unit of event time and of the clock
         * @param clock the filter's latest clock reading, which never falls and costs nothing to ask for
         */
        WatermarkPolicy create(TimeUnit unit, LongSupplier clock);

        /** Return false if the policies ignore the clock, so that it need not be read for every row. */
        default boolean usesClock() {
            return true;
        }
    }
}
