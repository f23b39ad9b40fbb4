package dev.highwater.bench;

import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;

/**
 * {@link OrderFilter}, one call a row. Settings: {@code arrays} for the call that takes many rows, {@code rows} to go
 * through {@link Row} even with long keys, and {@code reserve} to size the table at the start.
 */
final class OurFilter implements Contender {
    private final OrderFilter filter;
    private final Row row;
    private final boolean byRow;
    private final boolean byArray;
    private boolean[] verdicts = {};

    OurFilter(Workload workload, Settings settings) {
        Rule rule = workload.rule().build();
        filter = OrderFilter.builder(rule)
                .reserve(settings.has("reserve") ? workload.liveKeys() : 0)
                .build();
        row = rule.newRow();
        byRow = workload.isText() || settings.has("rows");
        byArray = settings.has("arrays");
    }

    @Override
    public long judge(RowBlock rows) {
        return byRow ? offerRows(rows) : byArray ? offerArrays(rows) : offerLongs(rows);
    }

    @Override
    public void close() {
        filter.close();
    }

    private long offerLongs(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            passed += filter.offer(rows.keys[i], rows.orders[i], rows.times[i]).passed() ? 1 : 0;
        }
        return passed;
    }

    private long offerRows(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            passed += filter.offer(rows.fill(row, i)).passed() ? 1 : 0;
        }
        return passed;
    }

    private long offerArrays(RowBlock rows) {
        if (verdicts.length < rows.count) {
            verdicts = new boolean[rows.count];
        }
        return filter.offer(rows.keys, rows.orders, rows.times, verdicts, 0, rows.count);
    }
}
