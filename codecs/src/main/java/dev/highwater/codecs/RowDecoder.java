package dev.highwater.codecs;

import dev.highwater.Row;
import dev.highwater.Rule;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Fills rows from the records of one reader, on that reader's thread.
 *
 * <p>It allocates nothing per row, except for a time with a stated pattern and a decimal whose digits exceed a long.
 */
public final class RowDecoder {
    private final Schema schema;
    private final FieldDecoder[] columns;
    private final @Nullable FieldDecoder time;
    private final @Nullable FieldDecoder clock;
    private final long unitsPerSecond;
    private @Nullable Rule checked;

    RowDecoder(Schema schema, FieldDecoder[] columns, @Nullable FieldDecoder time, @Nullable FieldDecoder clock) {
        this.schema = schema;
        this.columns = columns;
        this.time = time;
        this.clock = clock;
        this.unitsPerSecond = schema.timeUnit().convert(1, TimeUnit.SECONDS);
    }

    /**
     * Sets the key and order columns, the event time and the clock from the reader's current record.
     *
     * @param row a row of a rule that fits the schema, as one begun by {@link Schema#ruleBuilder} does
     * @throws SchemaException if the row's rule differs from the schema in its columns, in its time unit, or in whether
     *     it has an event time or a clock
     * @throws UnreadableRecordException if the record is malformed or a value does not fit; the row is then partly set
     */
    @SuppressWarnings("ReferenceEquality") // A rule is immutable, so each instance is checked once.
    public void decode(Row row) {
        if (row.rule() != checked) {
            RuleFit.require(row.rule(), schema, time != null, clock != null);
            checked = row.rule();
        }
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
