package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.parse.Ranking;
import java.util.List;
import java.util.Locale;

/** The names by which users state types. */
final class TypeNames {
    static final String STRING = "string";
    static final String DECIMAL = "decimal";
    static final String TIMESTAMP = "timestamp";

    private static final List<String> NAMES = List.of(
            "boolean",
            "byte (int8)",
            "short (int16)",
            "int (int32)",
            "long (int64)",
            "float (float32)",
            "double (float64)",
            STRING,
            Ranking.NATURAL,
            Ranking.HEX,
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
            case "byte", "int8" -> Column.int8(name);
            case "short", "int16" -> Column.int16(name);
            case "int", "int32" -> Column.int32(name);
            case "long", "int64" -> Column.int64(name);
            case "float", "float32" -> Column.float32(name);
            case "double", "float64" -> Column.float64(name);
            case STRING -> Column.string(name);
            case "binary", Ranking.NATURAL, Ranking.HEX -> Column.binary(name);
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
