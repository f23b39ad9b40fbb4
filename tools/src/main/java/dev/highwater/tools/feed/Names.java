package dev.highwater.tools.feed;

import dev.highwater.Column;
import dev.highwater.Values;
import dev.highwater.Verdict;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How verdicts and values are spelled in output. */
public final class Names {
    private static final int MAX_PLAIN_SCALE = 40;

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
    public static String of(Values values, List<Column> columns) {
        StringJoiner text = new StringJoiner("|");
        for (Column column : columns) {
            text.add(ofValue(values.getObject(column)));
        }
        return text.toString();
    }

    public static String ofValue(@Nullable Object value) {
        if (value instanceof BigDecimal number && Math.abs((long) number.scale()) <= MAX_PLAIN_SCALE) {
            return number.toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value == null ? "" : value.toString();
    }
}
