package dev.highwater.flink;

import java.lang.invoke.MethodType;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.DataTypeQueryable;

/** Reads the type of a stream that came from a table. No other class may name the Table API, which a job may lack. */
final class TableFields {
    private TableFields() {}

    /** Empty if the type lists none. */
    static List<String> names(TypeInformation<?> type) {
        return type instanceof DataTypeQueryable table ? DataType.getFieldNames(table.getDataType()) : List.of();
    }

    /** The class of the values in one of the {@link #names}. A row holds a primitive in its box. */
    static Class<?> classAt(TypeInformation<?> type, int position) {
        DataType field = DataType.getFieldDataTypes(((DataTypeQueryable) type).getDataType())
                .get(position);
        return MethodType.methodType(field.getConversionClass()).wrap().returnType();
    }
}
