package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DefaultClockTest {
    private static final int ROWS = 20_000;

    private final BlockingQueue<Long> rises = new LinkedBlockingQueue<>();
    private final Rule following = byNumber()
            .timeUnit(NANOSECONDS)
            .watermark(WatermarkPolicy.realTimeLag(Duration.ZERO))
            .build();
    private final Listener listener = new Listener() {
        @Override
        public void onRow(RowView row, Verdict verdict) {}

        @Override
        public void onWatermark(long watermark) {
            rises.add(watermark);
        }
    };

    @ParameterizedTest
    @EnumSource(names = {"MICROSECONDS", "NANOSECONDS"})
    void presentRowsAreNotFromTheFuture(TimeUnit unit) {
        Rule rule =
                byNumber().timeUnit(unit).maxAhead(Duration.ofNanos(200_000)).build();
        try (OrderFilter filter = OrderFilter.builder(rule).build();
                Engine engine = Engine.builder(rule).start((row, verdict) -> {})) {
            Publisher publisher = engine.newPublisher();
            Row row = rule.newRow();
            for (int i = 0; i < ROWS; i++) {
                long now = unit.convert(Duration.between(Instant.EPOCH, Instant.now()));
                filter.offer(1, i, now);
                publisher.publish(row.set(KEY, 1).set(SEQUENCE, i).eventTime(now));
            }
            engine.flush();
            assertThat(filter.counters().rows(Verdict.PASS)).isEqualTo(ROWS);
            assertThat(engine.counters().rows(Verdict.PASS)).isEqualTo(ROWS);
        }
    }

    @Test
    void pollFindsWorkOnlyOnceAMillisecond() throws InterruptedException {
        try (OrderFilter filter =
                OrderFilter.builder(following).listener(listener).build()) {
            filter.offer(1, 1, 1);
            while (rises.size() < 6) {
                filter.poll();
            }
            assertRisesByMillisecondsAfterTheRow();
        }
    }

    @Test
    void idleEngineFindsWorkOnlyOnceAMillisecond() throws InterruptedException {
        try (Engine engine = Engine.builder(following).start(listener)) {
            engine.newPublisher()
                    .publish(following.newRow().set(KEY, 1).set(SEQUENCE, 1).eventTime(1));
            assertRisesByMillisecondsAfterTheRow();
        }
    }

    private void assertRisesByMillisecondsAfterTheRow() throws InterruptedException {
        List<Long> heard = new ArrayList<>();
        while (heard.size() < 6) {
            heard.add(rises.take());
        }
        assertThat(heard.subList(1, 6)).allMatch(watermark -> watermark % 1_000_000 == 0);
    }
}
