package dev.highwater;

/**
 * Receives a filter's output, in the order of its input, on the filter's one thread.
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
     * An engine that has failed had accepted this row, and will never pass it to {@link #onRow}. The view has no
     * watermark and no maximum. An exception from this method is ignored.
     */
    default void onUndelivered(RowView row) {}
}
