package dev.highwater.flink;

import dev.highwater.InvalidRowException;
import dev.highwater.Judge;
import dev.highwater.Row;
import dev.highwater.Rule;

/** Turns records into a judge's current row. One thread only. */
final class RowLoader<T> {
    private final Row row;
    private final Judge judge;
    private final RowFiller<T> filler;

    RowLoader(Rule rule, Judge judge, RowFiller<T> filler) {
        this.row = rule.newRow();
        this.judge = judge;
        this.filler = filler;
    }

    /** Does {@link #load}, and returns the record's key. */
    Key read(T record, long timestamp) {
        return Key.of(load(record, timestamp));
    }

    /**
     * Makes the record the judge's current row, and returns that judge.
     *
     * @param timestamp the event time unless the filler sets one, or {@link FlinkTime#NO_TIMESTAMP}
     * @throws InvalidRowException if the record cannot be read
     */
    Judge load(T record, long timestamp) {
        // A filler that threw may have left values behind.
        row.clear();
        if (timestamp != FlinkTime.NO_TIMESTAMP) {
            row.eventTime(timestamp);
        }
        filler.fill(record, row);
        judge.read(row);
        return judge;
    }
}
