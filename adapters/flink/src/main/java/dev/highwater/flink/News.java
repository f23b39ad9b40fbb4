package dev.highwater.flink;

import dev.highwater.Column;
import dev.highwater.Keeper;
import dev.highwater.Order;
import dev.highwater.Rule;
import dev.highwater.Values;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.types.Row;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** The side outputs about keys. Each has a tag only if the job reads it, so that no other job pays to decode keys. */
final class News implements Serializable {
    private static final long serialVersionUID = 1;

    private final Rule rule;

    @Nullable
    OutputTag<Silence> silent;

    @Nullable
    OutputTag<Loss> lost;

    News(Rule rule) {
        this.rule = rule;
    }

    OutputTag<Silence> subscribeToSilences() {
        Map<String, TypeInformation<?>> fields = Map.of(
                "key", typeOf(rule.keyColumns()),
                "maximum", typeOf(orderColumns()),
                "kind", Types.ENUM(Silence.Kind.class),
                "time", Types.LONG);
        silent = new OutputTag<>("highwater-silent", Types.POJO(Silence.class, fields));
        return silent;
    }

    OutputTag<Loss> subscribeToLosses() {
        Map<String, TypeInformation<?>> fields = Map.of(
                "key",
                typeOf(rule.keyColumns()),
                "session",
                typeOf(orderColumns()),
                "first",
                Types.LONG,
                "last",
                Types.LONG);
        lost = new OutputTag<>("highwater-lost", Types.POJO(Loss.class, fields));
        return lost;
    }

    boolean isTimed() {
        return rule.usesEventTime();
    }

    Row key(Keeper keeper, Key key) {
        return toRow(keeper.key(Keeper.toBytes(key.words())), rule.keyColumns());
    }

    Row maximum(Keeper keeper, long[] state) {
        return toRow(keeper.maximum(state), orderColumns());
    }

    private List<Column> orderColumns() {
        return rule.orders().stream().map(Order::column).toList();
    }

    private static Row toRow(Values values, List<Column> columns) {
        Row row = Row.withNames();
        columns.forEach(column -> row.setField(column.name(), values.getObject(column)));
        return row;
    }

    private static TypeInformation<Row> typeOf(List<Column> columns) {
        return Types.ROW_NAMED(
                columns.stream().map(Column::name).toArray(String[]::new),
                columns.stream().map(News::typeOf).toArray(TypeInformation<?>[]::new));
    }

    private static TypeInformation<?> typeOf(Column column) {
        return switch (column.type()) {
            case BOOLEAN -> Types.BOOLEAN;
            case INT8, INT16, INT32, INT64, SERIAL -> Types.LONG;
            case FLOAT32, FLOAT64 -> Types.DOUBLE;
            case STRING -> Types.STRING;
            case BINARY -> Types.PRIMITIVE_ARRAY(Types.BYTE);
            case TIMESTAMP -> Types.INSTANT;
            case DATE -> Types.LOCAL_DATE;
            case DECIMAL -> Types.BIG_DEC;
        };
    }
}
