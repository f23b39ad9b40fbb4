package dev.highwater.tools.feed;

import dev.highwater.Column;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.codecs.Schema;
import java.util.List;
import java.util.StringJoiner;

/** How verdicts and values are spelled in output. */
public final class Names {
    private Names() {}

    public static String of(Verdict verdict) {
        return switch (verdict) {
            case PASS -> "pass";
            case OUT_OF_ORDER -> "out_of_order";
            case DUPLICATE -> "duplicate";
            case LATE -> "late";
            case FUTURE -> "future";
            case FULL -> "full";
        };
    }

    /** The values of the given columns, with a bar between them. Null is empty. */
    public static String of(Schema schema, Values values, List<Column> columns) {
        StringJoiner text = new StringJoiner("|");
        for (Column column : columns) {
            text.add(schema.formatValue(column, values.getObject(column)));
        }
        return text.toString();
    }
}
