package dev.highwater.codecs;

import dev.highwater.Column;
import java.util.List;
import java.util.Locale;

/** The names by which users state types. */
final class TypeNames {
    static final String STRING = "string";
    static final String DECIMAL = "decimal";
    static final String TIMESTAMP = "timestamp";

    private static final List<String> NAMES = List.of(
            "boolean",
            "byte",
            "short",
            "int",
            "long",
            "float",
            "double",
            STRING,
            "binary",
            TIMESTAMP,
            "date",
            DECIMAL,
            "serial8",
            "serial16",
            "serial32");

    private TypeNames() {}

    static Column column(String name, String type) {
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "boolean" -> Column.bool(name);
            case "byte" -> Column.int8(name);
            case "short" -> Column.int16(name);
            case "int" -> Column.int32(name);
            case "long" -> Column.int64(name);
            case "float" -> Column.float32(name);
            case "double" -> Column.float64(name);
            case STRING -> Column.string(name);
            case "binary" -> Column.binary(name);
            case TIMESTAMP -> Column.timestamp(name);
            case "date" -> Column.date(name);
            case DECIMAL -> Column.decimal(name);
            case "serial8" -> Column.serial(name, 8);
            case "serial16" -> Column.serial(name, 16);
            case "serial32" -> Column.serial(name, 32);
            default ->
                throw new SchemaException("column " + Messages.quote(name) + ": there is no type "
                        + Messages.quote(type) + ". The types are " + String.join(", ", NAMES) + ".");
        };
    }
}
