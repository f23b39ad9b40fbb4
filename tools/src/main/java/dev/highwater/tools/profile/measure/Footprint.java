package dev.highwater.tools.profile.measure;

import dev.highwater.Column;
import dev.highwater.Judge;
import dev.highwater.Order;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.table.Spills;
import java.time.Duration;
import java.util.List;

/** Says how much memory a filter needs for some keys like those it has seen, by asking a real one to reserve it. */
public final class Footprint {
    /** From this size on, a filter's memory doubles as its keys do, so a trial scales. */
    private static final long TRIAL_BYTES = 8 << 20;

    private final Rule given;
    private final Entry entry;
    private final Words packed = new Words();
    private long keys;
    private long spilled;

    /** Takes only the columns from the rule. */
    Footprint(Rule given) {
        this.given = given;
        List<Order> key = given.keyColumns().stream()
                .map(column -> new Order(column, false))
                .toList();
        entry = new Entry(ColumnList.ofKey(key), ColumnList.ofOrder(given.orders()));
    }

    /** Takes the key of the judge's current row, and the state that starts its life: a time, then the packed maximum. */
    void add(Judge judge, long[] state) {
        keys++;
        packed.clear();
        for (int i = 0; i < judge.keyLength(); i++) {
            packed.add(judge.keyWord(i));
        }
        addSpill(entry.key);
        packed.set(state, 1, state.length - 1);
        addSpill(entry.order);
    }

    /** Keys that expire also need the timer wheel. */
    public long bytesFor(boolean expire, long liveKeys) {
        Rule.Builder builder = Rule.builder()
                .keyBy(given.keyColumns().toArray(Column[]::new))
                .orderBy(given.orders().toArray(Order[]::new));
        Rule rule = (expire ? builder.expireAfter(Duration.ofDays(1)) : builder).build();
        long spill = keys == 0 ? 0 : Math.round((double) spilled / (double) keys * (double) liveKeys);
        long before = 0;
        for (long scale = Long.highestOneBit(liveKeys >> 10); scale > 1; scale /= 2) {
            long bytes = reserved(rule, liveKeys / scale);
            if (bytes >= TRIAL_BYTES) {
                return spill + bytes + 2 * (scale - 1) * (bytes - before);
            }
            before = bytes;
        }
        return spill + reserved(rule, liveKeys);
    }

    private static long reserved(Rule rule, long keys) {
        try (OrderFilter filter = OrderFilter.builder(rule).reserve(keys).build()) {
            return filter.counters().offHeapBytes();
        }
    }

    private void addSpill(Entry.Part part) {
        part.set(packed);
        spilled += part.isInline() ? 0 : Spills.bytesFor(packed.length());
    }
}
