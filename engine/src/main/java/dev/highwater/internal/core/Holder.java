package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.format.SavedRows;
import java.util.function.Consumer;

/** What a pipeline asks of whatever holds its rows back. A row counts as held until just before it is reported. */
interface Holder {
    /** For a rule that holds none. */
    Holder IDLE = new Holder() {};

    /** Step 1, with a reading or {@link Times#NONE}. Returns whether anything may have been reported. */
    default boolean tick(long reading) {
        return false;
    }

    /** Releases the rows that the stream's watermark has reached. */
    default void catchUp() {}

    /** Lets go of one key's rows, as if they were due. */
    default void release(Entry key) {}

    /** The same for every key, and returns whether anything was held. Sorted rows raise the watermark only if asked to. */
    default boolean releaseAll(boolean withWatermark) {
        return false;
    }

    /** Forgets the clock. No row may be held. */
    default void reset() {}

    default SavedRows save() {
        return SavedRows.NONE;
    }

    /** Takes in rows that this rule can hold, once their keys are in the table. */
    default void restore(SavedRows rows, boolean clockContinues) {}

    /** After a fault: shows each row that counts as held, one that was on its way out included. */
    default void abandon(Consumer<Entry> undelivered) {}
}
