package dev.highwater.flink;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * A field of a stream of Flink rows.
 *
 * @param position where it is, or -1 if the stream's type does not list its fields
 * @param declared the column that would hold it, or null if the stream's type does not tell
 */
record RowField(String name, int position, @Nullable Column declared) implements Serializable {
    private static final String TABLE_API = "org.apache.flink.table.";

    static RowField of(TypeInformation<Row> type, String name) {
        if (type instanceof RowTypeInfo rowType) {
            int position = positionOf(name, List.of(rowType.getFieldNames()));
            return holding(rowType.getTypeAt(position).getTypeClass(), name, position);
        }
        List<String> names = type.getClass().getName().startsWith(TABLE_API) ? TableFields.names(type) : List.of();
        if (names.isEmpty()) {
            return new RowField(name, -1, null);
        }
        int position = positionOf(name, names);
        Class<?> values = TableFields.classAt(type, position);
        return FieldType.isSupertype(values) ? new RowField(name, position, null) : holding(values, name, position);
    }

    static Column columnOf(TypeInformation<Row> type, String name) {
        Column declared = of(type, name).declared();
        if (declared == null) {
            throw new IllegalArgumentException("the stream's type does not give the type of field \"" + name + "\": "
                    + type + ". Make the column with a method of Column, or give the stream a Types.ROW_NAMED type.");
        }
        return declared;
    }

    /**
     * A row made by {@link Row#withNames} has no positions, and one made by {@link Row#of} has no names.
     *
     * @throws InvalidRowException if the row shows that it has no such field, which the stream's type could not
     */
    @Nullable
    Object valueIn(Row row) {
        if (position >= 0 && row.getFieldNames(false) == null) {
            return row.getField(position);
        }
        try {
            return row.getField(name);
        } catch (IllegalArgumentException e) {
            throw new InvalidRowException("the row has no field \"" + name
                    + "\". Correct the name, or give the stream a Types.ROW_NAMED type.");
        }
    }

    private static int positionOf(String name, List<String> names) {
        int position = names.indexOf(name);
        if (position < 0) {
            throw new IllegalArgumentException("the stream has no field \"" + name + "\". Use one of " + names + ".");
        }
        return position;
    }

    private static RowField holding(Class<?> values, String name, int position) {
        FieldType<?, ?> fieldType = FieldType.of(values);
        if (fieldType == null) {
            throw new IllegalArgumentException("field \"" + name + "\" is " + values.getTypeName()
                    + ", which no column can hold. Convert it in a RowFiller, and call Highwater.filter.");
        }
        return new RowField(name, position, fieldType.newColumn(name));
    }
}
