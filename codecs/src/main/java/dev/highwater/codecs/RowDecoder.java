package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Fills rows from the records of one reader, on that reader's thread.
 *
 * <p>It allocates nothing per row, except for a time with a stated pattern and a decimal whose digits exceed a long.
 */
public final class RowDecoder {
    private final Schema schema;
    private final RecordReader reader;
    private final BooleanSupplier[] restarts;
    private final int[] fields;
    private final FieldDecoder[] columns;
    private final @Nullable FieldDecoder time;
    private final @Nullable FieldDecoder clock;
    private final long unitsPerSecond;
    private @Nullable Rule checked;

    RowDecoder(
            Schema schema,
            RecordReader reader,
            List<Marker> restarts,
            FieldDecoder[] columns,
            @Nullable FieldDecoder time,
            @Nullable FieldDecoder clock)
            throws IOException {
        this.reader = reader;
        this.restarts = new BooleanSupplier[restarts.size()];
        for (int i = 0; i < restarts.size(); i++) {
            this.restarts[i] = restarts.get(i).in(reader);
        }
        List<Column> named = new ArrayList<>(schema.keyColumns());
        named.addAll(schema.orderColumns());
        this.fields = new int[named.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = reader.field(named.get(i).name());
        }
        this.schema = schema;
        this.columns = columns;
        this.time = time;
        this.clock = clock;
        this.unitsPerSecond = schema.timeUnit().convert(1, TimeUnit.SECONDS);
    }

    /**
     * Returns whether a key or order column has no value in the reader's current record, as in a control message.
     *
     * @throws UnreadableRecordException if the record is malformed
     */
    public boolean isMissingValues() {
        for (int field : fields) {
            if (reader.rawCell(field).isNull()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns whether the current record has a value given to {@link Schema.Builder#restartWhen}. If so, decode it and
     * {@linkplain dev.highwater.Commands#forget forget} its key, then decode it again to be judged.
     *
     * @throws UnreadableRecordException if the record is malformed
     */
    public boolean announcesRestart() {
        for (BooleanSupplier restart : restarts) {
            if (restart.getAsBoolean()) {
                return true;
            }
        }
        return false;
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
