package dev.highwater.flink;

import static dev.highwater.flink.Tick.bySymbol;
import static org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus.ACTIVE;
import static org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus.IDLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WatermarkOperatorTest {
    private final Rule.Builder rule = bySymbol().watermark(WatermarkPolicy.limitingLag(0));

    @AutoClose
    private OneInputStreamOperatorTestHarness<Tick, Tick> harness;

    @Test
    void lastRowsCountBeforeIdlenessAndTheNextRowEndsIt() throws Exception {
        open(rule);
        offer(10);
        harness.processWatermarkStatus(IDLE);
        pass(1000);
        offer(20);
        pass(1000);

        assertThat(signals()).containsExactly(new Watermark(9), IDLE, ACTIVE, new Watermark(19));
    }

    @Test
    void lullMovesTheWatermarkOfAnIdleInput() throws Exception {
        var policy = WatermarkPolicy.lagAndLull(Duration.ZERO, Duration.ofMillis(300));
        open(context -> new PolicyWatermarks<>(policy, new RisingClock(harness::getProcessingTime)));
        offer(10);
        harness.processWatermarkStatus(IDLE);
        pass(200);
        pass(200);

        assertThat(signals()).containsExactly(new Watermark(9), IDLE, ACTIVE, new Watermark(109), IDLE);
    }

    @Test
    void streamsWatermarksAreReplacedAndItsLastIsIdleness() throws Exception {
        open(rule);
        harness.processWatermark(5000);
        offer(10);
        harness.processWatermark(Long.MAX_VALUE);
        harness.endInput();

        assertThat(signals()).containsExactly(new Watermark(9), IDLE);
    }

    @Test
    void sourceThatIsActiveAgainDoesNotCancelIdleAfter() throws Exception {
        open(rule.idleAfter(Duration.ofMillis(500)));
        pass(1000);
        pass(1000);
        harness.processWatermarkStatus(IDLE);
        harness.processWatermarkStatus(ACTIVE);
        pass(1000);

        assertThat(signals()).containsExactly(IDLE);
    }

    @Test
    void rowAtTheEndOfTimeIsNotTakenForAFinishedInput() throws Exception {
        open(rule);
        offer(Long.MAX_VALUE);
        pass(1000);

        assertThat(signals()).containsExactly(new Watermark(Long.MAX_VALUE - 1));
    }

    private void open(Rule.Builder rule) throws Exception {
        open(RuleWatermarks.strategy(rule.build(), Tick::fill));
    }

    private void open(WatermarkStrategy<Tick> strategy) throws Exception {
        harness = new OneInputStreamOperatorTestHarness<>(new WatermarkOperator<>(strategy));
        harness.getExecutionConfig().setAutoWatermarkInterval(200);
        harness.open();
    }

    private void offer(long time) throws Exception {
        harness.processElement(new Tick(0, "a", 1, time), time);
    }

    private void pass(long millis) throws Exception {
        harness.setProcessingTime(harness.getProcessingTime() + millis);
    }

    private List<Object> signals() {
        return harness.getOutput().stream()
                .filter(element -> !(element instanceof StreamRecord))
                .toList();
    }
}
