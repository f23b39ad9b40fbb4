package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** Shows what a decoder put in a row, by way of a filter's listener. */
final class Rules {
    private Rules() {}

    static Rule.Builder ascending(Schema schema) {
        return schema.ruleBuilder()
                .orderBy(schema.orderColumns().stream().map(Column::ascending).toArray(Order[]::new));
    }

    static Rule timed(Schema schema) {
        return ascending(schema).watermark(WatermarkPolicy.external()).build();
    }

    /** Each record as its values joined by bars and then "@" and its time if the schema has one, or as its problem. */
    static List<String> decode(Schema.Builder builder, String text) throws IOException {
        RecordReader reader = Inputs.reader(text, builder.names().toArray(String[]::new));
        Schema schema = builder.infer(reader);
        RowDecoder decoder = schema.decoder(reader);
        Rule rule = builder.names().contains("t")
                ? timed(schema)
                : ascending(schema).build();
        Row row = rule.newRow();
        List<String> rows = new ArrayList<>();
        try (OrderFilter filter = OrderFilter.builder(rule)
                .listener((view, verdict) -> rows.add(
                        values(rule, view) + (rule.usesEventTime() ? "@" + schema.formatTime(view.eventTime()) : "")))
                .build()) {
            while (reader.next()) {
                try {
                    decoder.decode(row.clear());
                    filter.offer(row);
                } catch (UnreadableRecordException e) {
                    rows.add(e.problem());
                }
            }
        }
        return rows;
    }

    static String values(Rule rule, RowView view) {
        List<Column> columns = new ArrayList<>(rule.keyColumns());
        rule.orders().forEach(order -> columns.add(order.column()));
        StringJoiner values = new StringJoiner("|");
        for (Column column : columns) {
            Object value = view.getObject(column);
            values.add(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value));
        }
        return values.toString();
    }
}
