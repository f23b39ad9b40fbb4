package dev.highwater.flink;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A rule, and the rows and Flink watermarks to feed it: each step is a {@link Tick} or a {@code Long}. */
record Script(Rule rule, RowFiller<Tick> filler, List<Object> steps) {
    static final String UNREADABLE = "UNREADABLE";

    private static final Column.OfLong NUMBER = Column.int64("number");
    private static final Column.OfDecimal TENTHS = Column.decimal("tenths");

    /** Random options and columns, over keys that die and return, with rows that tie, fall behind and come late. */
    static Script random(long seed, int length) {
        var random = new Random(seed);
        Rule.Builder rule = Rule.builder().watermark(WatermarkPolicy.external());
        if (random.nextInt(5) > 0) {
            rule.expireAfter(Duration.ofMillis(1 + random.nextInt(60)));
        }
        List<Runnable> options =
                List.of(rule::dropLateRows, rule::dropTies, rule::renewOnPassOnly, () -> rule.resetFall(6));
        options.stream().filter(option -> random.nextBoolean()).forEach(Runnable::run);
        RowFiller<Tick> filler = chooseColumns(rule, Math.floorMod(seed, 4));
        return new Script(rule.build(), filler, randomSteps(random, length));
    }

    static List<Object> randomSteps(Random random, int length) {
        List<Object> steps = new ArrayList<>();
        long watermark = -100;
        for (int id = 0; id < length; id++) {
            if (random.nextInt(8) == 0) {
                watermark += 1 + random.nextInt(random.nextInt(20) == 0 ? 80 : 8);
                steps.add(watermark);
            } else {
                int key = random.nextInt(30);
                String symbol = key == 0 ? null : "é".repeat(key % 9) + key;
                steps.add(new Tick(
                        id, symbol, (id / 8) % 256 + random.nextInt(12) - 2, watermark - 5 + random.nextInt(25)));
            }
        }
        return steps;
    }

    /** Each row's verdict by its id, as the engine gives it. */
    Map<Integer, String> expected() {
        Map<Integer, String> verdicts = new TreeMap<>();
        Row row = rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            for (Object step : steps) {
                if (step instanceof Tick tick) {
                    verdicts.put(tick.id(), offer(filter, row, tick));
                } else {
                    filter.announceWatermark((Long) step + 1);
                }
            }
        }
        return verdicts;
    }

    private String offer(OrderFilter filter, Row row, Tick tick) {
        try {
            filler.fill(tick, row);
            return filter.offer(row.eventTime(tick.time())).name();
        } catch (InvalidRowException e) {
            return UNREADABLE;
        }
    }

    private static RowFiller<Tick> chooseColumns(Rule.Builder rule, int choice) {
        switch (choice) {
            case 0 -> {
                rule.keyBy(Tick.SYMBOL).orderBy(Tick.WRAPPING.ascending());
                return (tick, row) -> row.set(Tick.SYMBOL, tick.symbol()).set(Tick.WRAPPING, tick.sequence());
            }
            case 1 -> {
                rule.keyBy(NUMBER).orderBy(Tick.SEQUENCE.descending());
                return (tick, row) -> row.set(
                                NUMBER,
                                tick.symbol() == null
                                        ? Long.MIN_VALUE
                                        : tick.symbol().hashCode())
                        .set(Tick.SEQUENCE, -tick.sequence());
            }
            case 2 -> {
                rule.keyBy(Tick.SYMBOL, NUMBER).orderBy(Tick.SEQUENCE.ascending(), TENTHS.descending());
                return (tick, row) -> row.set(Tick.SYMBOL, tick.symbol())
                        .set(NUMBER, tick.id() % 2)
                        .set(Tick.SEQUENCE, tick.sequence())
                        .set(TENTHS, tick.id() % 3, 1);
            }
            default -> {
                rule.orderBy(Tick.SEQUENCE.ascending(), Tick.SYMBOL.ascending());
                return Tick::fill;
            }
        }
    }
}
