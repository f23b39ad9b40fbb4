package dev.highwater.codecs;

import dev.highwater.Row;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Fills rows from the records of one reader, on that reader's thread.
 *
 * <p>It allocates nothing per row, except for a time with a stated pattern and a decimal whose digits exceed a long.
 */
public final class RowDecoder {
    private final FieldDecoder[] columns;
    private final @Nullable FieldDecoder time;
    private final @Nullable FieldDecoder clock;
    private final long unitsPerSecond;

    RowDecoder(FieldDecoder[] columns, @Nullable FieldDecoder time, @Nullable FieldDecoder clock, TimeUnit unit) {
        this.columns = columns;
        this.time = time;
        this.clock = clock;
        this.unitsPerSecond = unit.convert(1, TimeUnit.SECONDS);
    }

    /**
     * Sets the key and order columns, the event time and the clock from the reader's current record.
     *
     * @param row a row of a rule that was built from the schema's columns and time unit
     * @throws UnreadableRecordException if the record is malformed or a value does not fit; the row is then partly set
     */
    public void decode(Row row) {
        for (FieldDecoder column : columns) {
            column.decode(row);
        }
        if (time != null) {
            row.eventTime(time.decodeTime(unitsPerSecond));
        }
        if (clock != null) {
            row.clock(clock.decodeTime(unitsPerSecond));
        }
    }
}
