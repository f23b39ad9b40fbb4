package dev.highwater.bench;

import dev.highwater.Column;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;

/** A rule unlike the workloads' own, on their long keys: a counter that wraps, with ties dropped and a lateness. */
public final class SerialFilter extends OurFilter {
    private static final Column.OfLong COUNTER = Column.serial("counter", 32);

    public SerialFilter(Workload workload) {
        super(Rule.builder()
                .keyBy(Workload.KEY)
                .orderBy(COUNTER.ascending())
                .dropTies()
                .watermark(WatermarkPolicy.limitingLag(Duration.ofSeconds(1)))
                .expireAfter(Duration.ofMillis(workload.expiry())));
    }

    @Override
    public long judge(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            row.set(Workload.KEY, rows.keys[i]).set(COUNTER, rows.orders[i] & 0xFFFF_FFFFL);
            passed += filter.offer(row.eventTime(rows.times[i])).passed() ? 1 : 0;
        }
        return passed;
    }
}
