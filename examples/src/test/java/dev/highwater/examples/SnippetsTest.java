package dev.highwater.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.Listener;
import dev.highwater.OrderFilter;
import dev.highwater.Resequencer;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** The code that the manual shows and that no example has. */
class SnippetsTest {
    private final Column.OfString symbol = Column.string("symbol");
    private final Column.OfLong sequence = Column.int64("sequence");

    @Test
    void filterAnswersOnTheCallersThread() {
        Rule rule = Rule.builder().keyBy(symbol).orderBy(sequence.ascending()).build();
        List<Long> book = new ArrayList<>();

        Row row = rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            for (long number : new long[] {41, 43, 42}) {
                Verdict verdict = filter.offer(row.set(symbol, "ACME").set(sequence, number));
                if (verdict.passed()) {
                    book.add(number);
                }
            }
        }
        assertThat(book).containsExactly(41L, 43L);
    }

    @Test
    void rowWaitsForTheOneBeforeItUntilTheClockGivesUp() {
        Rule rule = Rule.builder()
                .keyBy(symbol)
                .orderBy(sequence.ascending())
                .waitForGaps(Duration.ofMillis(50))
                .build();
        var now = new AtomicLong();
        List<Long> seen = new ArrayList<>();
        Listener listener = (view, verdict) -> seen.add(view.get(sequence));
        Row row = rule.newRow();
        try (Resequencer feed = Resequencer.builder(rule).clock(now::get).build(listener)) {
            for (long number : new long[] {41, 43, 42, 45}) {
                feed.offer(row.set(symbol, "ACME").set(sequence, number));
            }
            assertThat(seen).containsExactly(41L, 42L, 43L);

            now.set(50);
            feed.poll();
            assertThat(seen).endsWith(45L);
            assertThat(feed.counters().numbersLost()).isOne();
        }
    }

    @Test
    void sortedRowsLeaveOnceTheWatermarkReachesThem() {
        Rule rule = Rule.builder()
                .keyBy(symbol)
                .orderBy(sequence.ascending())
                .watermark(WatermarkPolicy.limitingLag(Duration.ofSeconds(5)))
                .sortByEventTime()
                .build();
        List<String> seen = new ArrayList<>();
        Row row = rule.newRow();
        try (Resequencer feed =
                Resequencer.builder(rule).build((view, verdict) -> seen.add(view.get(sequence) + " " + verdict))) {
            for (long second : new long[] {3, 1, 2, 7}) {
                feed.offer(row.set(symbol, "ACME").set(sequence, second).eventTime(second * 1_000));
            }
            assertThat(seen).containsExactly("1 PASS", "2 PASS");
        }
        assertThat(seen).endsWith("3 PASS", "7 PASS");
    }

    @Test
    void silentPartitionHoldsTheWatermarkUntilItIsIdle() {
        Rule rule = Rule.builder()
                .keyBy(symbol)
                .orderBy(sequence.ascending())
                .watermark(WatermarkPolicy.limitingLag(Duration.ofSeconds(2)))
                .partitions(0, 1)
                .idleAfter(Duration.ofSeconds(30))
                .build();
        var now = new AtomicLong();
        Row row = rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(rule).clock(now::get).build()) {
            filter.poll();
            now.set(10_000);
            filter.offer(row.set(symbol, "ACME").set(sequence, 1).partition(0).eventTime(9_000));
            assertThat(filter.counters().watermark()).isEqualTo(WatermarkPolicy.NONE);

            now.set(30_000);
            filter.poll();
            assertThat(filter.counters().watermark()).isEqualTo(7_000);
        }
    }
}
