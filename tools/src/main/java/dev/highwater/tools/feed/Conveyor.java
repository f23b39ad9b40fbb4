package dev.highwater.tools.feed;

import dev.highwater.Commands;
import dev.highwater.Counters;
import dev.highwater.Row;
import dev.highwater.codecs.RecordReader;

/** Has rows judged, and brings each to the report with its record. For the reading thread. */
interface Conveyor extends AutoCloseable {
    /** The records from now on are in these buffers. Everything before must have been delivered. */
    default void switchTo(Buffers buffers) {}

    /** The row to fill for a record of this length. */
    Row rowFor(int length);

    /** Takes that row, filled from the reader's current record, which is the data row with this number. */
    void send(Row row, RecordReader reader, long number);

    /**
     * Makes a call to the report in the place of a record that is not judged.
     *
     * @param dataRows how many there have been, up to and with that record
     * @param length of the bytes that the call keeps
     */
    void setAside(long dataRows, int length, Runnable call);

    /** Has the clock read for the rows so far, and puts them ahead of any command. */
    default void publish() {}

    /** Returns once the report has had every record but those that the rule holds back. */
    void deliverAll();

    /** Returns once the records of so many rows are no longer needed in their buffers. */
    default void awaitDelivery(long rows) {}

    /** Follows the clock, unless another thread does. Returns whether the report may have had anything. */
    default boolean poll() {
        return false;
    }

    Commands commands();

    Counters counters();

    @Override
    void close();
}
