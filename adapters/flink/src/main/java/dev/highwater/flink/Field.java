package dev.highwater.flink;

import dev.highwater.Column;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * A field of a stream of Flink rows.
 *
 * @param position where it is, or -1 if the stream's type does not list its fields, as with rows from a table
 * @param declared the column that would hold it, or null likewise
 */
record Field(String name, int position, @Nullable Column declared) implements Serializable {
    static Field of(TypeInformation<Row> type, String name) {
        if (!(type instanceof RowTypeInfo rowType)) {
            return new Field(name, -1, null);
        }
        int position = rowType.getFieldIndex(name);
        if (position < 0) {
            throw new IllegalArgumentException("the stream has no field \"" + name + "\". Use one of "
                    + Arrays.toString(rowType.getFieldNames()) + ".");
        }
        FieldType<?, ?> fieldType = FieldType.of(rowType.getTypeAt(position).getTypeClass());
        if (fieldType == null) {
            throw new IllegalArgumentException("field \"" + name + "\" is " + rowType.getTypeAt(position)
                    + ", which no column can hold. Convert it in a RowFiller, and call Highwater.filter.");
        }
        return new Field(name, position, fieldType.newColumn(name));
    }

    static Column columnOf(TypeInformation<Row> type, String name) {
        Column declared = of(type, name).declared();
        if (declared == null) {
            throw new IllegalArgumentException("the stream's type does not give the type of field \"" + name + "\": "
                    + type + ". Make the column with a method of Column, or give the stream a Types.ROW_NAMED type.");
        }
        return declared;
    }

    /** A row made by {@link Row#withNames} has no positions, and one made by {@link Row#of} has no names. */
    @Nullable
    Object valueIn(Row row) {
        return position < 0 || row.getFieldNames(false) != null ? row.getField(name) : row.getField(position);
    }
}
