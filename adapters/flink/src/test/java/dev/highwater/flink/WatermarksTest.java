package dev.highwater.flink;

import static dev.highwater.flink.Tick.bySymbol;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.BoundedOutOfOrdernessWatermarks;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.util.clock.ManualClock;
import org.apache.flink.util.clock.RelativeClock;
import org.junit.jupiter.api.Test;

class WatermarksTest {
    private final ManualClock wall = new ManualClock();
    private final RisingClock clock = new RisingClock(wall::absoluteTimeMillis);
    private final Downstream downstream = new Downstream();

    private static final class Downstream implements WatermarkOutput {
        Long watermark;
        boolean idle;

        @Override
        public void emitWatermark(Watermark mark) {
            watermark = mark.getTimestamp();
        }

        @Override
        public void markIdle() {
            idle = true;
        }

        @Override
        public void markActive() {
            idle = false;
        }
    }

    @Test
    void limitingLagEqualsFlinksBoundedOutOfOrderness() {
        var ours = Highwater.<Tick>watermarks(WatermarkPolicy.limitingLag(5)).createWatermarkGenerator(context());
        var flinks = new BoundedOutOfOrdernessWatermarks<Tick>(ofMillis(5));
        for (long time : new long[] {10, 8, 15, 12, -3, 1000}) {
            assertThat(after(ours, time)).isEqualTo(after(flinks, time));
        }
    }

    @Test
    void lullFollowsTheClockOnceTheSplitIsQuiet() {
        var generator = new PolicyWatermarks<Tick>(WatermarkPolicy.lagAndLull(ofMillis(5), ofMillis(100)), clock);
        assertThat(after(generator, 50)).isEqualTo(44);
        wall.advanceTime(ofMillis(100));
        assertThat(periodic(generator)).isEqualTo(44);
        wall.advanceTime(ofMillis(30));
        assertThat(after(generator, 0)).isEqualTo(74);
    }

    @Test
    void realTimeLagStartsWithTheFirstRowAndNeverFalls() {
        var generator = new PolicyWatermarks<Tick>(WatermarkPolicy.realTimeLag(ofMillis(5)), clock);
        wall.advanceTime(Duration.ofSeconds(1));
        assertThat(after(generator, Long.MIN_VALUE)).isNull();
        assertThat(after(generator, 1)).isEqualTo(994);
        wall.advanceTime(ofMillis(-500));
        assertThat(periodic(generator)).isEqualTo(994);
    }

    @Test
    void unreadableAndFutureRowsMoveNothing() {
        Rule rule = bySymbol()
                .watermark(WatermarkPolicy.limitingLag(0))
                .maxAhead(ofMillis(100))
                .build();
        var generator = new RuleWatermarks<>(rule, Tick::fill, clock);
        assertThat(after(generator, 10)).isEqualTo(9);
        generator.onEvent(new Tick(0, "\ud800", 1, 50), 50, downstream);
        assertThat(after(generator, 101)).isEqualTo(9);
        assertThat(after(generator, 100)).isEqualTo(99);
    }

    @Test
    void rulesPolicyFollowsTheFillersEventTime() {
        Rule rule = bySymbol().watermark(WatermarkPolicy.limitingLag(0)).build();
        var generator = new RuleWatermarks<Tick>(rule, (tick, row) -> tick.fill(row.eventTime(77)), clock);

        assertThat(after(generator, 5000)).isEqualTo(76);
    }

    @Test
    void idleAfterMarksAQuietSubtaskIdle() {
        Rule rule = bySymbol()
                .watermark(WatermarkPolicy.limitingLag(0))
                .idleAfter(ofMillis(100))
                .build();
        var generator = RuleWatermarks.strategy(rule, Tick::fill).createWatermarkGenerator(context());
        wall.advanceTime(ofMillis(1));
        after(generator, 10);
        periodic(generator);
        assertThat(downstream.idle).isFalse();
        wall.advanceTime(ofMillis(101));
        periodic(generator);
        assertThat(downstream.idle).isTrue();
    }

    @Test
    void endsOfTimeMapToThemselves() {
        for (long end : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
            assertThat(FlinkTime.fromFlink(end)).isEqualTo(end);
            assertThat(FlinkTime.toFlink(end)).isEqualTo(end);
        }
    }

    @Test
    void lagFinerThanAMillisecondIsRefusedWhenTheJobIsBuilt() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Highwater.watermarks(WatermarkPolicy.limitingLag(Duration.ofNanos(1))))
                .withMessageContaining("finer");
    }

    private Long after(WatermarkGenerator<Tick> generator, long timestamp) {
        generator.onEvent(new Tick(0, "a", 1, timestamp), timestamp, downstream);
        return periodic(generator);
    }

    private Long periodic(WatermarkGenerator<Tick> generator) {
        downstream.watermark = null;
        generator.onPeriodicEmit(downstream);
        return downstream.watermark;
    }

    private WatermarkGeneratorSupplier.Context context() {
        return new WatermarkGeneratorSupplier.Context() {
            @Override
            public MetricGroup getMetricGroup() {
                return new UnregisteredMetricsGroup();
            }

            @Override
            public RelativeClock getInputActivityClock() {
                return wall;
            }
        };
    }
}
