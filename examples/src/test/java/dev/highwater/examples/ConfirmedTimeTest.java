package dev.highwater.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import dev.highwater.WatermarkPolicy;
import org.junit.jupiter.api.Test;

class ConfirmedTimeTest {
    private final Rule rule = Rule.builder()
            .keyBy(Column.int64("key"))
            .orderBy(Column.int64("sequence").ascending())
            .watermark((unit, clock) -> new ConfirmedTime())
            .build();

    @Test
    void loneWildTimeMovesNothing() {
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            assertThat(watermarkAfter(filter, 10)).isEqualTo(WatermarkPolicy.NONE);
            assertThat(watermarkAfter(filter, 1_000_000)).isEqualTo(10);
            assertThat(watermarkAfter(filter, 12)).isEqualTo(12);
        }
    }

    @Test
    void unconfirmedTimeSurvivesASnapshot() {
        Snapshot snapshot;
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            filter.offer(1, 1, 10);
            snapshot = filter.snapshot(new byte[0]);
        }
        try (OrderFilter filter = OrderFilter.builder(rule).restore(snapshot).build()) {
            assertThat(watermarkAfter(filter, 20)).isEqualTo(10);
        }
    }

    private static long watermarkAfter(OrderFilter filter, long eventTime) {
        filter.offer(1, 1, eventTime);
        return filter.counters().watermark();
    }
}
