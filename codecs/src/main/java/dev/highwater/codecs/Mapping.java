package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.codecs.internal.parse.Cycle;
import dev.highwater.codecs.internal.parse.Ranking;
import dev.highwater.codecs.internal.parse.TimeStyle;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * How one column of a schema is read in one role.
 *
 * @param source the name under which decisions about the input's column are kept, whatever its role
 * @param mayBeRounded whether the user has left open what a number such as 1.7E+12 is doing there
 */
record Mapping(
        Column column,
        String source,
        TimeStyle style,
        @Nullable Ranking ranking,
        boolean isFractionStated,
        boolean mayBeRounded) {
    private static final int MAX_PLAIN_SCALE = 40;

    /** Null unless the values are times that start over. */
    @Nullable
    Cycle cycle() {
        return column instanceof Column.OfTimestamp || column instanceof Column.OfDate ? style.cycle() : null;
    }

    String format(@Nullable Object value) {
        if (value instanceof byte[] bytes && ranking != null) {
            return ranking.newOrder().decode(bytes);
        }
        if (value instanceof LocalDate date && style.cycle() == Cycle.YEAR) {
            return style.format(date.atStartOfDay().toInstant(ZoneOffset.UTC)).replaceFirst("T.*", "");
        }
        return value instanceof Instant time ? style.format(time) : formatPlainly(value);
    }

    static String formatPlainly(@Nullable Object value) {
        if (value instanceof BigDecimal number && Math.abs((long) number.scale()) <= MAX_PLAIN_SCALE) {
            return number.toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value == null ? "" : value.toString();
    }
}
