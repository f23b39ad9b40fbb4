package dev.highwater.flink;

import static dev.highwater.flink.Tick.bySymbol;
import static dev.highwater.flink.Tick.expiringAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.InvalidRowException;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FilterOperatorTest {
    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheEngineThroughRestarts(long seed) throws Exception {
        Script script = Script.random(seed, 1000);
        Map<Integer, String> verdicts = new TreeMap<>();
        var task = new Subtask(script.rule(), script.filler(), 1, 0, null);
        for (Object step : script.steps()) {
            if (step instanceof Tick tick) {
                verdicts.put(tick.id(), task.offer(tick));
                if (tick.id() % 300 == 299) {
                    try (Subtask before = task) {
                        task = new Subtask(script.rule(), script.filler(), 1, 0, before.snapshot());
                    }
                }
            } else {
                task.watermark((Long) step);
            }
        }
        task.close();

        assertThat(verdicts).as("seed %d: %s", seed, script.rule()).isEqualTo(script.expected());
    }

    @Test
    void keyDiesWhenFlinksWatermarkIsOneShortOfItsDeadline() throws Exception {
        try (var task = Subtask.of(expiringAfter(10))) {
            task.offer("a", 5, 100);
            task.watermark(108);
            assertThat(task.harness.numKeyedStateEntries()).isOne();
            task.watermark(109);
            assertThat(task.harness.numKeyedStateEntries()).isZero();
            assertThat(task.harness.numEventTimeTimers()).isZero();
            assertThat(task.offer("a", 4, 110)).isEqualTo("PASS");
        }
    }

    @Test
    void rowCannotExpireItsOwnKey() throws Exception {
        try (var task = Subtask.of(expiringAfter(10))) {
            task.offer("a", 5, 0);
            assertThat(task.offer("a", 4, 1000)).isEqualTo("OUT_OF_ORDER");
        }
    }

    @Test
    void busyKeyKeepsOneTimer() throws Exception {
        try (var task = Subtask.of(expiringAfter(10))) {
            for (int time = 0; time < 100; time++) {
                task.offer("a", time, time);
                task.watermark(time - 1);
                assertThat(task.harness.numEventTimeTimers()).isOne();
            }
        }
    }

    @Test
    void ruleWithoutTimeNeedsNoTimestampsAndKeepsNoTimers() throws Exception {
        try (var task = Subtask.of(bySymbol())) {
            task.watermark(1000);
            assertThat(task.offer(new StreamRecord<>(new Tick(0, "a", 5, 0)))).isEqualTo("PASS");
            assertThat(task.offer(new StreamRecord<>(new Tick(1, "a", 4, 0)))).isEqualTo("OUT_OF_ORDER");
            assertThat(task.dropped.get(0).hasTimestamp()).isFalse();
            assertThat(task.harness.numEventTimeTimers()).isZero();
            assertThat(task.counters()).containsEntry("late_kept", 0L);
        }
    }

    @Test
    void keyThatOutlivesTheEndOfTimeDoesNotHangTheLastWatermark() throws Exception {
        try (var task = Subtask.of(expiringAfter(10))) {
            task.offer("dies", 1, Long.MAX_VALUE - 10);
            task.offer("lives", 1, Long.MAX_VALUE - 9);
            task.watermark(Long.MAX_VALUE);
            task.harness.endInput();
            assertThat(task.harness.numKeyedStateEntries()).isOne();
            assertThat(task.harness.numEventTimeTimers()).isZero();
        }
    }

    @Test
    void recordWithNoEventTimeIsUnreadable() throws Exception {
        try (var task = Subtask.of(expiringAfter(10))) {
            var tick = new Tick(0, "a", 5, 0);
            task.offer(new StreamRecord<>(tick));
            task.offer(new StreamRecord<>(tick, Long.MIN_VALUE));

            assertThat(task.dropped).hasSize(2).allSatisfy(record -> {
                assertThat(record.getValue().value()).isEqualTo(tick);
                assertThat(record.getValue().error()).contains("eventTime");
            });
            assertThat(task.harness.numKeyedStateEntries()).isZero();
        }
    }

    @Test
    void fillerThatRefusesARecordLeavesNothingForTheNext() throws Exception {
        RowFiller<Tick> filler = (tick, row) -> {
            if (tick.id() == 0) {
                tick.fill(row);
                throw new InvalidRowException("not today");
            }
        };
        try (var task = new Subtask(bySymbol().build(), filler, 1, 0, null)) {
            task.offer(new Tick(0, "a", 5, 0));
            task.offer(new Tick(1, "a", 6, 0));

            assertThat(task.dropped.get(0).getValue().error()).isEqualTo("not today");
            assertThat(task.dropped.get(1).getValue().error()).contains("is not set");
        }
    }

    @Test
    void faultInTheFillerIsNotSwallowed() throws Exception {
        RowFiller<Tick> filler = (tick, row) -> {
            throw new IllegalStateException("a bug");
        };
        try (var task = new Subtask(bySymbol().build(), filler, 1, 0, null)) {
            assertThatThrownBy(() -> task.offer("a", 1, 0)).hasMessage("a bug");
        }
    }

    @Test
    void futureIsMeasuredOnProcessingTime() throws Exception {
        try (var task =
                Subtask.of(bySymbol().watermark(WatermarkPolicy.external()).maxAhead(Duration.ofMillis(50)))) {
            task.harness.setProcessingTime(1000);
            assertThat(task.offer("a", 9, 1051)).isEqualTo("FUTURE");
            assertThat(task.offer("a", 1, 1050)).isEqualTo("PASS");
        }
    }

    @Test
    void recordsCarryTheirEventTimeOnlyWhereTheRuleMakesTheWatermarks() throws Exception {
        RowFiller<Tick> filler = (tick, row) -> tick.fill(row.eventTime(tick.time()));
        var policies = Map.of(WatermarkPolicy.limitingLag(0), 77L, WatermarkPolicy.external(), 5L);
        for (var policy : policies.entrySet()) {
            try (var task = new Subtask(bySymbol().watermark(policy.getKey()).build(), filler, 1, 0, null)) {
                task.offer(new StreamRecord<>(new Tick(0, "a", 1, 77), 5));
                assertThat(task.harness.extractOutputStreamRecords().get(0).getTimestamp())
                        .isEqualTo(policy.getValue());
            }
        }
    }

    @Test
    void countsEveryOutcome() throws Exception {
        try (var task = Subtask.of(expiringAfter(10).dropTies().resetFall(100))) {
            task.offer("a", 500, 0);
            task.offer("a", 500, 0);
            task.offer("a", 499, 0);
            task.offer("a", 498, 0);
            task.offer("a", 1, 0);
            task.offer("\ud800", 1, 0);
            task.watermark(50);
            task.offer("a", 0, 50);

            assertThat(task.counters())
                    .hasSize(11)
                    .containsEntry("silences", 0L)
                    .containsEntry("losses", 0L)
                    .containsAllEntriesOf(Map.of(
                            "pass", 3L,
                            "duplicate", 1L,
                            "out_of_order", 2L,
                            "late", 0L,
                            "future", 0L,
                            "unreadable", 1L,
                            "late_kept", 1L,
                            "restarts", 1L,
                            "keys_expired", 1L));
        }
    }
}
