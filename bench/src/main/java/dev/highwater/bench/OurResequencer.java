package dev.highwater.bench;

import dev.highwater.Listener;
import dev.highwater.Resequencer;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Values;
import dev.highwater.Verdict;

/** A {@link Resequencer} that is offered three longs. Its clock is a cached one, which each row's time sets. */
final class OurResequencer implements Contender, Listener {
    private final Receipt receipt = new Receipt();
    final Resequencer resequencer;
    private long now;

    OurResequencer(Rule.Builder rule) {
        resequencer = Resequencer.builder(rule.build()).clock(() -> now).build(this);
    }

    @Override
    public long judge(RowBlock rows) {
        for (int i = 0; i < rows.count; i++) {
            now = rows.times[i];
            resequencer.offer(rows.keys[i], rows.orders[i], now);
        }
        return receipt.sum();
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        if (verdict.passed()) {
            receipt.row(row.get(Workload.KEY), row.get(Workload.ORDER));
        }
    }

    @Override
    public void onLoss(Values key, Values session, long first, long last) {
        receipt.loss(key.get(Workload.KEY), first, last);
    }

    @Override
    public void close() {
        resequencer.close();
    }
}
