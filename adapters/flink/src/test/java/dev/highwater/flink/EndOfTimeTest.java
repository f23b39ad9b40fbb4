package dev.highwater.flink;

import static dev.highwater.flink.Tick.bySymbol;
import static dev.highwater.flink.Tick.expiringAfter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.api.Test;

/** Flink's last watermark, when rows follow it. */
class EndOfTimeTest {
    @Test
    void onlyTheEndOfInputForgetsEveryKey() throws Exception {
        try (var task = afterTheLastWatermark()) {
            assertThat(task.offer("a", 4, 100)).isEqualTo("OUT_OF_ORDER");
            assertThat(task.offer("b", 1, 100)).isEqualTo("PASS");
            assertThat(task.offer("c", 1, 99)).isEqualTo("LATE");
            task.harness.endInput();
            assertThat(task.harness.numKeyedStateEntries()).isZero();
        }
    }

    @Test
    void operatorsDownstreamSeeIdlenessUntilTheInputEnds() throws Exception {
        try (var task = Subtask.of(expiringAfter(10))) {
            task.watermark(Long.MAX_VALUE);
            assertThat(task.harness.getOutput()).containsExactly(WatermarkStatus.IDLE);
            task.harness.endInput();
            assertThat(task.harness.getOutput())
                    .containsExactly(WatermarkStatus.IDLE, WatermarkStatus.ACTIVE, Watermark.MAX_WATERMARK);
        }
    }

    /** An assigner with {@code withIdleness} passes the last watermark on, and still reports its own status. */
    @Test
    void inputThatWakesDoesNotMakeOperatorsDownstreamWait() throws Exception {
        try (var task = Subtask.of(bySymbol().dropLateRows())) {
            task.watermark(Long.MAX_VALUE);
            task.harness.processWatermarkStatus(WatermarkStatus.IDLE);
            task.harness.processWatermarkStatus(WatermarkStatus.ACTIVE);
            assertThat(task.harness.getOutput()).containsOnly(WatermarkStatus.IDLE);
        }
    }

    @Test
    void ruleWithoutTimePassesEveryWatermarkOn() throws Exception {
        try (var task = Subtask.of(bySymbol())) {
            task.watermark(Long.MAX_VALUE);
            task.harness.endInput();
            assertThat(task.harness.getOutput()).containsExactly(Watermark.MAX_WATERMARK);
        }
    }

    @Test
    void keyIsForgottenOnceEveryRowIsTwoExpiriesPastIt() throws Exception {
        try (var task = afterTheLastWatermark()) {
            task.offer("b", 5, 200);
            sweepAfter(task, 5000, 219);
            assertThat(task.counters()).containsEntry("keys_expired", 1L);
            sweepAfter(task, 220);
            assertThat(task.counters()).containsEntry("keys_expired", 2L);
            assertThat(task.offer("b", 4, 100)).isEqualTo("PASS");
        }
    }

    @Test
    void silenceAndFutureRowsForgetNothing() throws Exception {
        var rule = expiringAfter(10).watermark(WatermarkPolicy.external()).maxAhead(Duration.ofMillis(100));
        try (var task = Subtask.of(rule)) {
            task.offer("a", 5, 100);
            task.watermark(Long.MAX_VALUE);
            sweepAfter(task);
            sweepAfter(task, 1_000_000);
            assertThat(task.offer("a", 4, 100)).isEqualTo("OUT_OF_ORDER");
        }
    }

    /** Key "a" has passed 5 at time 100, and the watermark before the last was 99. */
    private static Subtask afterTheLastWatermark() throws Exception {
        var task = Subtask.of(expiringAfter(10).dropLateRows());
        task.offer("a", 5, 100);
        task.watermark(99);
        task.watermark(Long.MAX_VALUE);
        return task;
    }

    /** Lets the present period end, and then one that has rows of another key at these times. */
    private static void sweepAfter(Subtask task, long... times) throws Exception {
        task.harness.setProcessingTime(task.harness.getProcessingTime() + 1000);
        for (long time : times) {
            task.offer("other", 1, time);
        }
        task.harness.setProcessingTime(task.harness.getProcessingTime() + 1000);
    }
}
