package dev.highwater.tools.feed;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.RowView;
import dev.highwater.Values;
import dev.highwater.codecs.Schema;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.parse.Cycle;
import dev.highwater.codecs.internal.parse.Decisions;
import dev.highwater.codecs.internal.parse.Decisions.Topic;
import dev.highwater.codecs.internal.parse.TimeStyle;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Doubts a fall of over half a day or year in times that start over, once. For the engine's thread. */
final class RolloverDoubt {
    // Only a fall that costs a row counts: a file that lists one key's day after another's falls too, and is clean.

    private final Consumer<String> doubt;
    private final Map<Column, Cycle> orders = new HashMap<>();
    private final String timeColumn;
    private @Nullable Cycle timeCycle;

    RolloverDoubt(Schema schema, List<Order> ranked, @Nullable String timeColumn, Consumer<String> doubt) {
        this.doubt = doubt;
        this.timeColumn = Objects.requireNonNullElse(timeColumn, "");
        Decisions decisions = new Decisions(schema.decisions());
        timeCycle = timeColumn == null ? null : unfollowed(decisions, timeColumn);
        for (Order order : ranked) {
            Column column = order.column();
            Cycle cycle = unfollowed(decisions, column.name());
            if (cycle != null) {
                orders.put(column, cycle);
            }
        }
    }

    private static @Nullable Cycle unfollowed(Decisions decisions, String column) {
        List<String> names = decisions.spellings(column, Topic.TIME);
        TimeStyle style = names.isEmpty() ? null : decisions.style(names.get(0));
        return style == null || style.rolls() ? null : style.cycle();
    }

    /** Takes every row. */
    void judged(RowView row) {
        if (timeCycle != null && row.isLate()) {
            check(timeColumn, timeCycle, TimeUnit.NANOSECONDS.toSeconds(row.watermark() - row.eventTime()));
        }
    }

    /** Takes a row that lost to its key's maximum, or tied with it. */
    void dropped(RowView row) {
        Column column = orders.isEmpty() ? null : row.decidingColumn();
        Cycle cycle = column == null ? null : orders.get(column);
        if (column != null && cycle != null) {
            Values maximum = Objects.requireNonNull(row.maximum());
            if (!row.isNull(column) && !maximum.isNull(column)) {
                check(column.name(), cycle, secondOf(maximum.getObject(column)) - secondOf(row.getObject(column)));
            }
        }
    }

    private static long secondOf(@Nullable Object value) {
        if (value instanceof LocalDate date) {
            return TimeUnit.DAYS.toSeconds(date.toEpochDay());
        }
        return value instanceof Instant time ? time.getEpochSecond() : 0;
    }

    private void check(String column, Cycle cycle, long fall) {
        if (cycle.isOverHalf(fall)) {
            orders.clear();
            timeCycle = null;
            doubt.accept("column " + Messages.quote(column) + ": a row fell behind by more than half a "
                    + (cycle == Cycle.DAY ? "day, as at midnight." : "year, as at New Year.")
                    + " Pass --rollover if the times run on.");
        }
    }
}
