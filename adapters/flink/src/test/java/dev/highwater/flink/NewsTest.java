package dev.highwater.flink;

import static dev.highwater.flink.Silence.Kind.EXPIRED;
import static dev.highwater.flink.Silence.Kind.RESUMED;
import static dev.highwater.flink.Silence.Kind.SILENT;
import static dev.highwater.flink.Tick.SEQUENCE;
import static dev.highwater.flink.Tick.SYMBOL;
import static dev.highwater.flink.Tick.bySymbol;
import static dev.highwater.flink.Tick.expiringAfter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.Listener;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Silences, losses, and the other options that look at a key's own time or numbers. */
@ExtendWith(Cluster.class)
class NewsTest {
    private static final RowFiller<Tick> SYMBOL_ALONE = (tick, row) -> row.set(SYMBOL, tick.symbol());

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheEngineThroughRestarts(long seed) throws Exception {
        var random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
        Rule rule = randomRule(random);
        RowFiller<Tick> filler = rule.orders().isEmpty() ? SYMBOL_ALONE : Tick::fill;
        var expected = new Diary();
        var found = new Diary();
        var task = new Subtask(rule, filler, 1, 0, null);
        try (OrderFilter filter = OrderFilter.builder(rule).listener(expected).build()) {
            Row row = rule.newRow();
            for (Object step : Script.randomSteps(random, 1000)) {
                if (step instanceof Tick tick) {
                    filler.fill(tick, row);
                    assertThat(task.offer(tick))
                            .isEqualTo(filter.offer(row.eventTime(tick.time())).name());
                } else {
                    task.watermark((Long) step);
                    filter.announceWatermark((Long) step + 1);
                }
                if (random.nextInt(300) == 0) {
                    try (Subtask before = found.take(task)) {
                        task = new Subtask(rule, filler, 1, 0, before.snapshot());
                    }
                }
            }
        }
        found.take(task).close();

        assertThat(found.byKey).as("%s", rule).isEqualTo(expected.byKey);
    }

    @Test
    void changedSilenceReachesKeysThatAreQuiet() throws Exception {
        for (Rule.Builder earlier :
                List.of(expiringAfter(1000), expiringAfter(1000).silentAfter(millis(500)))) {
            try (var task = Subtask.restore(expiringAfter(1000).silentAfter(millis(10)), saved(earlier))) {
                task.watermark(9);

                assertThat(task.silences()).extracting(Silence::time).containsExactly(10L);
                assertThat(task.counters()).containsEntry("silences", 1L);
            }
        }
    }

    @Test
    void silentKeyIsFreedOnceThereIsAnExpiry() throws Exception {
        try (var task = Subtask.restore(expiringAfter(10), saved(bySymbol().silentAfter(millis(1))))) {
            task.watermark(9);

            assertThat(task.silences()).extracting(Silence::kind).containsExactly(EXPIRED);
        }
    }

    @Test
    void newsOfEveryTypeCrossesAShuffleWithoutKryo() {
        var flag = Column.bool("flag");
        var ratio = Column.float32("ratio");
        var bytes = Column.binary("bytes");
        var instant = Column.timestamp("instant");
        var day = Column.date("day");
        var price = Column.decimal("price");
        Rule rule = Rule.builder()
                .keyBy(SYMBOL, flag, ratio, bytes, instant, day, price)
                .orderBy(SEQUENCE.ascending())
                .silentAfter(millis(10))
                .expireAfter(millis(100))
                .reportLosses()
                .build();
        var env = Cluster.environment(Map.of("pipeline.generic-types", "false"));
        var feed = new Feed(1);
        feed.send(0, new Tick(0, null, 5, 0), 19L, new Tick(1, null, 4, 20), new Tick(2, null, 8, 21));
        feed.end();
        DataStream<Tick> ticks = feed.in(env);
        Filtered<Tick> filtered = Highwater.filter(
                ticks,
                rule,
                (tick, row) -> tick.fill(row.eventTime(tick.time())
                        .set(flag, true)
                        .set(ratio, 0.5)
                        .set(bytes, new byte[] {7}, 0, 1)
                        .set(instant, Instant.EPOCH)
                        .set(day, LocalDate.EPOCH)
                        .set(price, BigDecimal.ONE)));
        Queue<Silence> silences = collect(filtered.silent());
        Queue<Loss> losses = collect(filtered.lost());
        Cluster.run(env);

        assertThat(silences).extracting(Silence::kind).containsExactly(SILENT, RESUMED, SILENT, EXPIRED);
        assertThat(silences).extracting(Silence::time).containsExactly(10L, 20L, 31L, 121L);
        assertThat(losses).singleElement().satisfies(loss -> {
            assertThat(List.of(loss.first(), loss.last(), loss.session().getField("sequence")))
                    .containsExactly(6L, 7L, 8L);
            assertThat(rule.keyColumns().stream().map(column -> loss.key().getField(column.name())))
                    .containsExactly(null, true, 0.5, new byte[] {7}, Instant.EPOCH, LocalDate.EPOCH, BigDecimal.ONE);
        });
    }

    private static <T> Queue<T> collect(DataStream<T> stream) {
        var shared = new Shared<Queue<T>>(new ConcurrentLinkedQueue<>());
        stream.global().map(value -> shared.get().add(value), Types.BOOLEAN).sinkTo(new DiscardingSink<>());
        return shared.get();
    }

    private static OperatorSubtaskState saved(Rule.Builder rule) throws Exception {
        try (var task = Subtask.of(rule)) {
            task.offer("a", 5, 0);
            task.watermark(5);
            return task.snapshot();
        }
    }

    private static Rule randomRule(Random random) {
        Rule.Builder rule = Rule.builder().keyBy(SYMBOL).watermark(WatermarkPolicy.external());
        List<Runnable> options = new ArrayList<>(List.of(
                rule::dropLateRows, rule::renewOnPassOnly, () -> rule.silentAfter(millis(1 + random.nextInt(20)))));
        if (random.nextInt(5) == 0) {
            rule.dropTies();
        } else {
            rule.orderBy(SEQUENCE.ascending());
            options.addAll(List.of(
                    () -> rule.maxJump(6),
                    rule::reportLosses,
                    () -> rule.reportLosses().firstSequence(3)));
        }
        if (random.nextInt(5) > 0) {
            rule.expireAfter(millis(21 + random.nextInt(40)));
            options.add(rule::expireOnKeyTime);
        }
        options.stream().filter(option -> random.nextBoolean()).forEach(Runnable::run);
        return rule.build();
    }

    private static Duration millis(long count) {
        return Duration.ofMillis(count);
    }

    /** Each key's silences in order, and its losses in order. */
    private static final class Diary implements Listener {
        final Map<String, List<String>> byKey = new HashMap<>();

        Subtask take(Subtask task) {
            for (Silence silence : task.silences()) {
                note(silence.key().getField("symbol"), silence.kind(), silence.time());
            }
            for (Loss loss : task.losses()) {
                note("lost by " + loss.key().getField("symbol"), loss.first(), loss.last());
            }
            return task;
        }

        @Override
        public void onRow(RowView row, Verdict verdict) {}

        @Override
        public void onSilent(Values key, Values maximum, long since) {
            note(key.get(SYMBOL), SILENT, since);
        }

        @Override
        public void onSilenceEnded(Values key, long eventTime) {
            note(key.get(SYMBOL), RESUMED, eventTime);
        }

        @Override
        public void onExpired(Values key, Values maximum) {
            note(key.get(SYMBOL), EXPIRED, 0);
        }

        @Override
        public void onLoss(Values key, Values session, long first, long last) {
            note("lost by " + key.get(SYMBOL), first, last);
        }

        /** A listener is not told the time of an expiry. */
        private void note(Object key, Object what, long number) {
            byKey.computeIfAbsent(String.valueOf(key), unused -> new ArrayList<>())
                    .add(what == EXPIRED ? "expired" : what + " " + number);
        }
    }
}
