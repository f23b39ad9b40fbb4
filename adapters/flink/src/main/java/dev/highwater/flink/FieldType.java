package dev.highwater.flink;

import dev.highwater.Column;
import dev.highwater.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Java class that a field of a Flink row may hold, and how its values go into a column. */
final class FieldType<V, C extends Column> {
    private static final Map<Class<?>, FieldType<?, ?>> BY_CLASS = List.<FieldType<?, ?>>of(
                    new FieldType<>(Boolean.class, Column::bool, (row, c, v) -> row.set(c, v)),
                    new FieldType<>(Byte.class, Column::int8, (row, c, v) -> row.set(c, v.longValue())),
                    new FieldType<>(Short.class, Column::int16, (row, c, v) -> row.set(c, v.longValue())),
                    new FieldType<>(Integer.class, Column::int32, (row, c, v) -> row.set(c, v.longValue())),
                    new FieldType<>(Long.class, Column::int64, (row, c, v) -> row.set(c, v)),
                    new FieldType<>(Float.class, Column::float32, (row, c, v) -> row.set(c, v.doubleValue())),
                    new FieldType<>(Double.class, Column::float64, (row, c, v) -> row.set(c, v)),
                    new FieldType<>(String.class, Column::string, (row, c, v) -> row.set(c, v)),
                    new FieldType<>(Character.class, Column::string, (row, c, v) -> row.set(c, v.toString())),
                    new FieldType<>(byte[].class, Column::binary, (row, c, v) -> row.set(c, v, 0, v.length)),
                    new FieldType<>(Instant.class, Column::timestamp, (row, c, v) -> row.set(c, v)),
                    new FieldType<>(Timestamp.class, Column::timestamp, (row, c, v) -> row.set(c, instantOf(v))),
                    new FieldType<>(LocalDateTime.class, Column::timestamp, (row, c, v) -> row.set(c, instantOf(v))),
                    new FieldType<>(LocalDate.class, Column::date, (row, c, v) -> row.set(c, v)),
                    new FieldType<>(Date.class, Column::date, (row, c, v) -> row.set(c, v.toLocalDate())),
                    new FieldType<>(BigDecimal.class, Column::decimal, (row, c, v) -> row.set(c, v)),
                    new FieldType<>(BigInteger.class, Column::decimal, (row, c, v) -> row.set(c, new BigDecimal(v))))
            .stream()
            .collect(Collectors.toUnmodifiableMap(type -> type.valueClass, type -> type));

    private final Class<V> valueClass;
    private final Function<String, C> newColumn;
    private final Class<? extends Column> columnClass;
    private final Setter<V, C> setter;

    private FieldType(Class<V> valueClass, Function<String, C> newColumn, Setter<V, C> setter) {
        this.valueClass = valueClass;
        this.newColumn = newColumn;
        this.setter = setter;
        columnClass = newColumn.apply("").getClass();
    }

    /** Null if no column holds values of this class. */
    static @Nullable FieldType<?, ?> of(Class<?> valueClass) {
        return BY_CLASS.get(valueClass);
    }

    /** Whether no column holds this class, but some hold a subclass, so that only a value can tell whether it fits. */
    static boolean isSupertype(Class<?> valueClass) {
        return of(valueClass) == null && BY_CLASS.keySet().stream().anyMatch(valueClass::isAssignableFrom);
    }

    /** Null if the value is not a timestamp. One with no zone is taken as UTC, so that every machine agrees. */
    static @Nullable Instant instantOf(Object value) {
        if (value instanceof LocalDateTime local) {
            return local.toInstant(ZoneOffset.UTC);
        }
        if (value instanceof Timestamp timestamp) {
            return timestamp.toInstant();
        }
        return value instanceof Instant instant ? instant : null;
    }

    Column newColumn(String name) {
        return newColumn.apply(name);
    }

    boolean fits(Column column) {
        return columnClass.isInstance(column);
    }

    /** Sets a column that this type {@link #fits}. */
    @SuppressWarnings("unchecked")
    void set(Row row, Column column, Object value) {
        setter.set(row, (C) column, valueClass.cast(value));
    }

    private interface Setter<V, C> {
        void set(Row row, C column, V value);
    }
}
