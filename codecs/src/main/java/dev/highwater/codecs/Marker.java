package dev.highwater.codecs;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.BooleanSupplier;

/** A value in one column that marks a record. */
record Marker(String column, String value) {
    /** The marker in the records of one reader. */
    BooleanSupplier in(RecordReader reader) throws IOException {
        int field = reader.field(column);
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        return () -> reader.rawCell(field).toUtf8().holds(bytes);
    }
}
