package dev.highwater.bench.chronicle;

import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.bench.Contender;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import dev.highwater.chronicle.ChronicleStore;
import java.io.IOException;

/** {@link OrderFilter} with the Chronicle store, so that every row's effect would survive a kill. */
public final class StoredFilter implements Contender {
    private final ScratchDirectory directory = ScratchDirectory.create();
    private final OrderFilter filter;
    private final Row row;

    public StoredFilter(Workload workload) throws IOException {
        // The store needs a key limit. This one leaves room for dead keys that await the sweep.
        Rule rule = workload.rule().maxKeys(workload.liveKeys() * 9 / 8).build();
        filter = OrderFilter.builder(rule)
                .store(ChronicleStore.at(directory.path()))
                .build();
        row = rule.newRow();
    }

    @Override
    public long judge(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            passed += filter.offer(rows.fillLongs(row, i)).passed() ? 1 : 0;
        }
        return passed;
    }

    @Override
    public void close() {
        try (directory) {
            filter.close();
        }
    }
}
