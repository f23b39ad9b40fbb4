package dev.highwater;

/**
 * Receives a filter's output, in the order of its input unless the rule holds rows back, on the filter's one thread.
 *
 * <p>The views passed in are valid during the call only. A listener must not call back into its own filter or publish
 * to its own engine. An exception from any method stops the filter for good, and reaches whoever calls it next.
 */
@FunctionalInterface
public interface Listener {
    /** Receives every row once, passed or dropped. */
    void onRow(RowView row, Verdict verdict);

    /** The watermark rose. This comes before the row that raised it. */
    default void onWatermark(long watermark) {}

    /**
     * A key expired. The report may trail the watermark, and keys come in no set order, but it comes before any later
     * row of that key. A flush, a snapshot and a close first deliver all that are due.
     */
    default void onExpired(Values key, Values maximum) {}

    /** A live key was forgotten on command. Each life of a key ends in this or in {@link #onExpired}, once. */
    default void onForgotten(Values key, Values maximum) {}

    /**
     * A key has been {@linkplain Rule.Builder#silentAfter silent} since this event time, which is when it was last seen plus
     * the silence. Each silence is reported once, as an expiry is, and before the key's expiry.
     */
    default void onSilent(Values key, Values maximum, long since) {}

    /** A row with this event time has renewed a silent key. This comes before that row. */
    default void onSilenceEnded(Values key, long eventTime) {}

    /**
     * The sequence numbers from the first to the last, inclusive, are lost. This comes before the row after them. Across
     * the wrap of a serial, the first is the greater. Under {@link Rule.Builder#stallOnLoss} they may yet come, and pass.
     *
     * @param session the order columns of the row or heartbeat after them, which say in which session they are
     */
    default void onLoss(Values key, Values session, long first, long last) {}

    /**
     * Such numbers are still missing, and it is time to {@linkplain Rule.Builder#askForGaps ask} for them.
     *
     * @param attempt counts from 1 for each hole
     */
    default void onGap(Values key, Values session, long first, long last, long attempt) {}

    /**
     * A {@link Commands#resumeAt resumeAt} has raised the key's maximum to this: the time to load your book, as the rows
     * that follow it come next. There is no call if the key had got that far already, or if the key limit left it no room.
     */
    default void onResumedAt(Values key, Values maximum) {}

    /** A snapshot has been taken of exactly what this listener has had so far: the time to save your own state with it. */
    default void onSnapshot(Snapshot snapshot) {}

    /** A {@linkplain Commands#reset reset} has forgotten every key, and the watermark starts again from none. */
    default void onReset() {}

    /** An engine has delivered a batch of rows or reports: a good time to send on what you have gathered. */
    default void onBatchEnd() {}

    /**
     * An engine's ring has run empty since the last batch: a good time to flush, as nothing else is waiting. Unless the
     * engine fails, this follows its last batch before {@link Engine#close} returns.
     */
    default void onDrained() {}

    /**
     * This row was accepted and will never reach {@link #onRow}: the filter has failed, or the row's key was {@linkplain
     * Rule.Builder#stallOnLoss stalled} to the end. The view has no watermark and no maximum. After a failure, an exception
     * from this method is ignored.
     */
    default void onUndelivered(RowView row) {}
}
