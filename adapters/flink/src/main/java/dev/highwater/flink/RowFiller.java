package dev.highwater.flink;

import dev.highwater.InvalidRowException;
import dev.highwater.Row;
import java.io.Serializable;

/**
 * Copies the values that a rule needs out of a record.
 *
 * <p>Like a Flink key selector it is called more than once for a record, on both sides of the shuffle, so it must give
 * the same values each time. Each task calls its own copy from one thread.
 *
 * @param <T> the type of the records
 */
@FunctionalInterface
public interface RowFiller<T> extends Serializable {
    /**
     * Sets every column of the rule. The event time is the record's Flink timestamp unless {@link Row#eventTime} is set.
     *
     * @param row an empty row, valid during this call only
     * @throws InvalidRowException to drop the record as unreadable. Any other exception fails the job.
     */
    void fill(T record, Row row);
}
