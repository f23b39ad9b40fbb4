package dev.highwater.internal.rule;

import dev.highwater.Column;
import dev.highwater.WatermarkPolicy;
import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.encoding.Draft;
import dev.highwater.internal.encoding.Entry;
import java.util.function.Supplier;

/**
 * A rule as the engine runs it, with every duration a count of the time unit. Immutable.
 *
 * @param description the rule in words
 * @param builtInPolicy whether the factory is one of ours, so that what its policies do between rows is known
 * @param lateness if the watermark is simply the highest event time less a constant, that constant; else -1
 * @param longestIdle unsigned: the longest silence that leaves a partition active, or {@link Times#FOREVER}
 */
public record Plan(
        Supplier<String> description,
        ColumnList key,
        ColumnList order,
        Shape shape,
        Decision decision,
        Holding holding,
        Timing timing,
        WatermarkPolicy.Factory policy,
        boolean builtInPolicy,
        long lateness,
        long longestIdle) {
    public Entry newEntry() {
        return new Entry(key, order);
    }

    /** Whether the watermark or step 2 does. */
    public boolean usesClock() {
        return shape.has(Shape.USES_CLOCK);
    }

    /** Whether anything does, a wait included. */
    public boolean needsClock() {
        return usesClock() || holding.usesClock();
    }

    /** What a row needs besides its columns, as {@link Draft} marks it. */
    public long rowParts() {
        return (timing.usesEventTime() ? Draft.EVENT_TIME : 0)
                | (timing.partitioned() ? Draft.PARTITION : 0)
                | (timing.clockInRows() ? Draft.CLOCK : 0);
    }

    /** Whether three longs can say all that a row needs. */
    public boolean takesLongs() {
        return isLong(key) && isLong(order) && (rowParts() & ~Draft.EVENT_TIME) == 0;
    }

    private static boolean isLong(ColumnList tuple) {
        return tuple.size() == 1 && tuple.column(0).type() == Column.Type.INT64;
    }
}
