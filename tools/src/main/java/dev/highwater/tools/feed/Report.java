package dev.highwater.tools.feed;

import dev.highwater.RowView;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.codecs.Schema;
import dev.highwater.codecs.UnreadableRecordException;

/**
 * What a subcommand does with a feed. It gets every record once, in input order unless the rule holds rows back, and each
 * data row with its number, from 1. Calls come from two threads, but never overlap, except as {@link #onExpired} says. An
 * exception ends the run.
 */
public interface Report {
    /** Comes first, once the columns' types are known. The watermark is a saved one, or {@code Long.MIN_VALUE}. */
    default void onStart(Schema schema, long watermark) {}

    /** Comes before any record, unless every input is empty. */
    default void onStyle(InputStyle style) {}

    /** A judged row and its record. Both are valid only during the call. */
    void onRow(long number, RowView row, Verdict verdict, byte[] bytes, int offset, int length);

    void onUnreadable(long number, UnreadableRecordException why, byte[] record);

    /** A row that lacks a key or order value, which {@code --missing} passes or drops unjudged. */
    default void onMissing(long number, byte[] record, boolean passes) {}

    default void onBlank(byte[] line) {}

    /** On the thread that judges. Where the wall clock moves the watermark, it can overlap calls but onRow. */
    default void onExpired(Values key, Values maximum) {}

    /** Input has paused or ended, and every record so far has been delivered, or is held back. */
    default void onPause() {}
}
