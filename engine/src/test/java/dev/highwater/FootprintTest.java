package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.FULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Seeds;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FootprintTest {
    private static final int LIVE = 20_000;
    private static final int ROWS = 40 * LIVE;

    @Test
    void keysAndBytesLevelOffUnderChurn() {
        try (OrderFilter filter =
                OrderFilter.builder(byNumber().expireAfter(ms(LIVE)).build()).build()) {
            assertLevelsOff(filter.counters(), i -> filter.offer(i, 0, i));
        }
    }

    @Test
    void keysAndBytesLevelOffBehindTheRingAtFullSpeed() {
        Rule rule = bySymbol().expireAfter(ms(LIVE)).build();
        Row row = rule.newRow();
        try (Engine engine = Engine.builder(rule).ringSize(1024).start((view, verdict) -> {})) {
            Publisher publisher = engine.newPublisher();
            assertLevelsOff(
                    engine.counters(),
                    i -> publisher.publish(
                            row.set(SYMBOL, name(i)).set(SEQUENCE, 0).eventTime(i)));
        }
    }

    @Test
    void bytesLevelOffWhileKeysAreForgottenAndRebornAndTimeStandsStill() {
        Rule rule = byNumber().expireAfter(ms(LIVE)).build();
        Row row = rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            assertLevelsOff(filter.counters(), i -> {
                filter.forget(row.set(KEY, i % LIVE));
                filter.offer(i % LIVE, 0, 0);
            });
            Audit.check(filter, false);
            filter.endOfInput();
            assertThat(filter.counters().keysExpired()).isEqualTo(LIVE);
        }
    }

    @Test
    void bytesLevelOffWhileLongMaximaReplaceOneAnother() {
        Rule rule = Rule.builder()
                .keyBy(KEY)
                .orderBy(SEQUENCE.ascending(), SYMBOL.ascending())
                .build();
        Row row = rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            assertLevelsOff(
                    filter.counters(),
                    i -> filter.offer(
                            row.set(KEY, i % (LIVE - 1)).set(SEQUENCE, i).set(SYMBOL, name(i))));
        }
    }

    @Test
    void reservedFilterWithAKeyLimitNeverGrows() {
        Seeds.check(4, seed -> {
            var random = new Random(seed);
            int limit = random.nextInt(1, 40_000);
            boolean text = random.nextBoolean();
            Rule rule = (text ? bySymbol() : byNumber())
                    .expireAfter(ms(2L * limit))
                    .maxKeys(limit)
                    .build();
            Row row = rule.newRow();
            OrderFilter.Builder builder = Audit.seeded(OrderFilter.builder(rule), seed);
            try (OrderFilter filter =
                    builder.reserve(limit, text ? 3L * 60 * limit : 0).build()) {
                long reserved = filter.counters().offHeapBytes();
                for (int i = 0; i < 8 * limit; i++) {
                    long key = random.nextInt(10 * limit);
                    row = text ? row.set(SYMBOL, name(key)) : row.set(KEY, key);
                    if (i % 5 == 0) {
                        filter.forget(row);
                    } else {
                        filter.offer(row.set(SEQUENCE, 0).eventTime(i));
                    }
                }
                assertThat(filter.counters().rows(FULL)).isPositive();
                assertThat(filter.counters().offHeapBytes()).isEqualTo(reserved);
            }
        });
    }

    @Test
    void reservedFilterNeverGrowsAsKeyLengthsDrift() {
        Rule rule = bySymbol().expireAfter(ms(2000)).maxKeys(2000).build();
        Row row = rule.newRow();
        try (OrderFilter filter =
                OrderFilter.builder(rule).reserve(2000, 2L * 1032 * 2000).build()) {
            long reserved = filter.counters().offHeapBytes();
            for (int i = 0; i < 88_000; i++) {
                String name = (i + "x".repeat(900)).substring(0, 40 + i / 2000 * 20);
                filter.offer(row.set(SYMBOL, name).set(SEQUENCE, 0).eventTime(i));
            }
            assertThat(filter.counters().offHeapBytes()).isEqualTo(reserved);
        }
    }

    @Test
    void shortTextNeedsNoSpillBytesInHoweverManyColumns() {
        List<Column.OfString> columns =
                IntStream.range(0, 9).mapToObj(i -> Column.string("c" + i)).toList();
        Rule rule = Rule.builder()
                .keyBy(columns.toArray(Column[]::new))
                .orderBy(SEQUENCE.ascending())
                .build();
        Row row = rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(rule).reserve(2000).build()) {
            long reserved = filter.counters().offHeapBytes();
            for (int i = 0; i < 2000; i++) {
                String text = "%028d".formatted(i);
                columns.forEach(column -> row.set(column, text));
                filter.offer(row.set(SEQUENCE, 0));
            }
            assertThat(filter.counters().offHeapBytes()).isEqualTo(reserved);
        }
    }

    /** Up to 60 bytes, and too long for a slot two times in three. */
    private static String name(long number) {
        return "a rather long name, twice ".repeat((int) (number % 3)) + number;
    }

    /** The second half of the rows may add a little where a peak falls badly, but nothing like their share. */
    private static void assertLevelsOff(Counters counters, LongConsumer step) {
        long halfway = 0;
        long mostKeys = 0;
        for (long i = 0; i < ROWS; i++) {
            step.accept(i);
            if (i % 1000 == 0) {
                mostKeys = Math.max(mostKeys, counters.keysHeld());
                halfway = i <= ROWS / 2 ? counters.offHeapBytes() : halfway;
            }
        }
        // Dead keys wait while a wide bucket of the wheel is sorted into narrow ones, at four entries a row.
        assertThat(mostKeys).isBetween(LIVE - 1L, LIVE * 13L / 10);
        assertThat(counters.offHeapBytes())
                .isLessThanOrEqualTo(halfway * 11 / 10)
                .isLessThan(400L * LIVE);
    }
}
