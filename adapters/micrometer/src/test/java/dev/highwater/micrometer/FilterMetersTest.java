package dev.highwater.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.Engine;
import dev.highwater.OrderFilter;
import dev.highwater.Publisher;
import dev.highwater.Resequencer;
import dev.highwater.Row;
import dev.highwater.Rule;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FilterMetersTest {
    private final Column.OfLong key = Column.int64("key");
    private final Column.OfLong sequence = Column.int64("sequence");
    private final Rule rule = Rule.builder()
            .keyBy(key)
            .orderBy(sequence.ascending())
            .expireAfter(Duration.ofMillis(100))
            .resetFall(50)
            .build();
    private final MeterRegistry registry = new SimpleMeterRegistry();

    @Test
    void metersFollowARunningEngine() {
        try (Engine engine = Engine.builder(rule).start((row, verdict) -> {})) {
            new FilterMeters("quotes", engine.counters()).bindTo(registry);
            assertThat(read("watermark")).isNaN();

            Publisher feed = engine.newPublisher();
            Row row = rule.newRow();
            feed.publish(row.set(key, 1).set(sequence, 90).eventTime(10));
            feed.publish(row.set(key, 1).set(sequence, 89).eventTime(9));
            feed.publish(row.set(key, 1).set(sequence, 88).eventTime(8));
            feed.publish(row.set(key, 1).set(sequence, 1).eventTime(20));
            feed.publish(row.set(key, 2).set(sequence, 1).eventTime(500));
            engine.flush();

            assertThat(read("rows", "verdict", "pass")).isEqualTo(3);
            assertThat(read("rows", "verdict", "out_of_order")).isEqualTo(2);
            assertThat(read("rows", "verdict", "late")).isZero();
            assertThat(read("late.kept")).isEqualTo(2);
            assertThat(read("restarts")).isEqualTo(1);
            assertThat(read("keys.expired")).isEqualTo(1);
            assertThat(read("keys.held")).isEqualTo(1);
            assertThat(read("watermark")).isEqualTo(500);
            assertThat(read("backlog")).isZero();
            assertThat(read("offheap.bytes")).isPositive();
        }
    }

    @Test
    void metersShowWhatIsHeldFilledAndLost() {
        Rule waiting = Rule.builder()
                .keyBy(key)
                .orderBy(sequence.ascending())
                .silentAfter(Duration.ofMillis(10))
                .waitForGaps()
                .build();
        try (Resequencer feed = Resequencer.builder(waiting).build((row, verdict) -> {})) {
            new FilterMeters("quotes", feed.counters()).bindTo(registry);
            LongStream.of(1, 3, 2, 7).forEach(number -> feed.offer(1, number, 0));
            assertThat(read("rows.held")).isEqualTo(1);
            feed.endOfInput();

            assertThat(read("holes.filled")).isEqualTo(1);
            assertThat(read("numbers.lost")).isEqualTo(3);
            assertThat(read("silences")).isEqualTo(1);
        }
    }

    @Test
    void twoFiltersShareARegistry() {
        try (OrderFilter quotes = OrderFilter.builder(rule).build();
                OrderFilter trades = OrderFilter.builder(rule).build()) {
            new FilterMeters("quotes", quotes.counters()).bindTo(registry);
            new FilterMeters("trades", trades.counters()).bindTo(registry);
            trades.offer(1, 1, 0);

            assertThat(read("keys.held", "filter", "quotes")).isZero();
            assertThat(read("keys.held", "filter", "trades")).isEqualTo(1);
        }
    }

    @Test
    void closedMetersLeaveTheRegistryAndCanBeBoundAgain() {
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            var meters = new FilterMeters("quotes", filter.counters());
            meters.bindTo(registry);
            meters.close();
            assertThat(registry.getMeters()).isEmpty();

            filter.offer(1, 1, 0);
            meters.bindTo(registry);
            assertThat(read("rows", "verdict", "pass")).isEqualTo(1);
        }
    }

    @Test
    void laterFilterOfTheSameNameTakesOverWhicheverClosesFirst() {
        registry.config().commonTags("host", "a");
        try (OrderFilter replaced = OrderFilter.builder(rule).build();
                OrderFilter current = OrderFilter.builder(rule).build();
                var meters = new FilterMeters("quotes", current.counters())) {
            try (var earlier = new FilterMeters("quotes", replaced.counters())) {
                earlier.bindTo(registry);
                meters.bindTo(registry);
            }
            current.offer(1, 1, 0);

            assertThat(read("rows", "verdict", "pass")).isEqualTo(1);
            assertThat(read("keys.held")).isEqualTo(1);
        }
        assertThat(registry.getMeters()).isEmpty();
    }

    private double read(String name, String... tags) {
        Meter meter = registry.get("highwater." + name).tags(tags).meter();
        return meter.measure().iterator().next().getValue();
    }
}
