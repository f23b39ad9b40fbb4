package dev.highwater.codecs;

import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.codecs.internal.parse.Decisions;
import dev.highwater.codecs.internal.parse.Rollover;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Fills rows from the records of one reader, on that reader's thread.
 *
 * <p>It allocates nothing per row, except for a time with a stated pattern and a decimal whose digits exceed a long.
 */
public final class RowDecoder {
    /** Under a longer limit, the highest count of nanoseconds might not be too far ahead. */
    private static final Duration LONGEST_MAX_AHEAD = Duration.ofDays(36_500);

    private final Schema schema;
    private final Map<String, Rollover> rollovers;
    private final RecordReader reader;
    private final BooleanSupplier[] restarts;
    private final int[] fields;
    private final FieldDecoder[] columns;
    private final @Nullable FieldDecoder time;
    private final @Nullable FieldDecoder clock;
    private final long unitsPerSecond;
    private @Nullable Rule checked;
    private boolean dropsFuture;

    /** The rollovers are by each mapping's source, and may have served earlier readers. */
    RowDecoder(Schema schema, RecordReader reader, Map<String, Rollover> rollovers) throws IOException {
        this.schema = schema;
        this.reader = reader;
        this.rollovers = rollovers;
        List<Marker> restarts = schema.restarts;
        this.restarts = new BooleanSupplier[restarts.size()];
        for (int i = 0; i < restarts.size(); i++) {
            this.restarts[i] = restarts.get(i).in(reader);
        }
        List<Mapping> named = schema.keysAndOrders();
        this.fields = new int[named.size()];
        this.columns = new FieldDecoder[named.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = reader.field(named.get(i).column().name());
            columns[i] = decoderOf(named.get(i));
        }
        this.time = schema.time == null ? null : decoderOf(schema.time);
        this.clock = schema.clock == null ? null : decoderOf(schema.clock);
        this.unitsPerSecond = schema.timeUnit().convert(1, TimeUnit.SECONDS);
    }

    private FieldDecoder decoderOf(Mapping mapping) throws IOException {
        return new FieldDecoder(reader, mapping, schema.options, rollovers.get(mapping.source()));
    }

    /**
     * Returns a decoder for the next input of the same stream, to use in place of this one. It goes on from the day or
     * year that a {@linkplain Schema.Builder#rollover rollover} has reached.
     *
     * @throws SchemaException if the reader lacks a column
     */
    public RowDecoder continueWith(RecordReader next) throws IOException {
        return new RowDecoder(schema, next, rollovers);
    }

    /** Returns the {@link Schema#decisions}, and with them how far a rollover has come with the rows decoded so far. */
    public Map<String, String> decisions() {
        Decisions decisions = new Decisions(schema.decisions());
        rollovers.forEach((source, rollover) -> decisions.putLastSecond(source, rollover.last()));
        return decisions.asMap();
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
     * Sets the key and order columns, the event time and the clock from the reader's current record. Under
     * {@link Rule.Builder#maxAhead}, an event time too late for a long is {@link Long#MAX_VALUE}, and so is future.
     *
     * @param row a row of a rule that fits the schema, as one begun by {@link Schema#ruleBuilder} does
     * @throws SchemaException if the row's rule differs from the schema in its columns, in its time unit, or in whether
     *     it has an event time or a clock
     * @throws UnreadableRecordException if the record is malformed or a value does not fit; the row is then partly set
     */
    @SuppressWarnings("ReferenceEquality") // A rule is immutable, so each instance is checked once.
    public void decode(Row row) {
        if (row.rule() != checked) {
            adopt(row.rule());
        }
        for (FieldDecoder column : columns) {
            column.decode(row);
        }
        if (time != null) {
            row.eventTime(time.decodeTime(unitsPerSecond, dropsFuture));
        }
        if (clock != null) {
            row.clock(clock.decodeTime(unitsPerSecond, false));
        }
    }

    private void adopt(Rule rule) {
        RuleFit.require(rule, schema, time != null, clock != null);
        dropsFuture = rule.maxAhead()
                .filter(limit -> limit.compareTo(LONGEST_MAX_AHEAD) <= 0)
                .isPresent();
        checked = rule;
    }
}
