package dev.highwater.kafka;

import dev.highwater.InvalidRowException;
import dev.highwater.Row;

/**
 * Copies the values that a rule needs out of a record. All the stream threads share it.
 *
 * @param <K> the type of the records' keys
 * @param <V> the type of their values
 */
@FunctionalInterface
public interface RowFiller<K, V> {
    /**
     * Sets every column of the rule. The event time is the record's timestamp unless {@link Row#eventTime} is set.
     *
     * @param value never null: a tombstone is not judged
     * @param row an empty row, valid during this call only
     * @throws InvalidRowException to drop the record as unreadable. Any other exception goes to Streams.
     */
    void fill(K key, V value, Row row);
}
