package dev.highwater.flink;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import dev.highwater.Order;
import dev.highwater.Rule;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Fills each column from the field of a Flink row that has its name. */
final class FieldFiller implements RowFiller<Row> {
    private static final long serialVersionUID = 1;

    private final Column[] columns;
    private final RowField[] fields;
    private final @Nullable RowField time;

    FieldFiller(TypeInformation<Row> type, Rule rule, @Nullable String timeField) {
        columns = Stream.concat(
                        rule.keyColumns().stream(), rule.orders().stream().map(Order::column))
                .distinct()
                .toArray(Column[]::new);
        fields = Arrays.stream(columns).map(column -> fieldFor(type, column)).toArray(RowField[]::new);
        time = timeField == null ? null : timeField(type, timeField);
    }

    @Override
    public void fill(Row record, dev.highwater.Row row) {
        for (int i = 0; i < columns.length; i++) {
            set(row, columns[i], fields[i].valueIn(record));
        }
        if (time != null) {
            row.eventTime(millisOf(time, time.valueIn(record)));
        }
    }

    private static void set(dev.highwater.Row row, Column column, @Nullable Object value) {
        if (value == null) {
            row.setNull(column);
            return;
        }
        FieldType<?, ?> type = FieldType.of(value.getClass());
        if (type == null || !type.fits(column)) {
            throw new InvalidRowException(misfit(column, "a " + value.getClass().getTypeName()));
        }
        type.set(row, column, value);
    }

    private static long millisOf(RowField field, @Nullable Object value) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        Instant instant = value == null ? null : FieldType.instantOf(value);
        if (instant == null) {
            throw new InvalidRowException(notATime(field, value));
        }
        try {
            return instant.toEpochMilli();
        } catch (ArithmeticException e) {
            throw new InvalidRowException(notATime(field, value));
        }
    }

    private static RowField fieldFor(TypeInformation<Row> type, Column column) {
        RowField field = RowField.of(type, column.name());
        Column declared = field.declared();
        if (declared != null && !declared.getClass().isInstance(column)) {
            throw new IllegalArgumentException(misfit(column, declared));
        }
        return field;
    }

    private static RowField timeField(TypeInformation<Row> type, String name) {
        RowField field = RowField.of(type, name);
        Column declared = field.declared();
        if (declared != null && !(declared instanceof Column.OfLong || declared instanceof Column.OfTimestamp)) {
            throw new IllegalArgumentException(notATime(field, declared));
        }
        return field;
    }

    private static String misfit(Column column, Object found) {
        return "column " + column + " cannot hold its field, which is " + found + ". Give the column the field's type.";
    }

    private static String notATime(RowField field, @Nullable Object found) {
        return "the event time in field \"" + field.name() + "\" must be a long count of milliseconds, or a timestamp"
                + " within that range, not " + found;
    }
}
