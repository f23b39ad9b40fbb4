package dev.highwater.flink;

import static dev.highwater.flink.Tick.bySymbol;
import static dev.highwater.flink.Tick.expiringAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(Cluster.class)
class JobTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments("sortByEventTime", bySymbol().sortByEventTime()),
                arguments("waitForGaps", bySymbol().waitForGaps(MINUTE).stallOnLoss()),
                arguments("maxKeys", bySymbol().maxKeys(10)),
                arguments("partitions", bySymbol().partitions(0, 1)),
                arguments("clockInRows", bySymbol().clockInRows()),
                arguments("timeUnit(MICROSECONDS)", bySymbol().timeUnit(TimeUnit.MICROSECONDS)),
                arguments("idleAfter", bySymbol().idleAfter(MINUTE)),
                arguments("idleAfter", bySymbol().idleAfter(MINUTE).watermark(WatermarkPolicy.external())),
                arguments("maxAhead", bySymbol().maxAhead(MINUTE)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusals")
    void optionThatCannotWorkIsRefusedByName(String option, Rule.Builder rule) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Highwater.filter(ticks(Map.of()), rule.build(), Tick::fill))
                .withMessageStartingWith(option);
    }

    @Test
    void batchModeIsRefused() {
        DataStream<Tick> ticks = ticks(Map.of("execution.runtime-mode", "BATCH"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Highwater.filter(ticks, bySymbol().build(), Tick::fill))
                .withMessageContaining("STREAMING");
    }

    @Test
    void batchModeThatFlinkChoosesIsRefusedAtTheStart() {
        DataStream<Tick> ticks = ticks(Map.of("execution.runtime-mode", "AUTOMATIC"));
        Outputs.of(Highwater.filter(ticks, bySymbol().build(), Tick::fill));

        assertThatThrownBy(() -> Cluster.run(ticks.getExecutionEnvironment()))
                .rootCause()
                .hasMessageContaining("STREAMING");
    }

    @Test
    void uidReachesEveryOperatorThatWasAdded() {
        DataStream<Tick> ticks = ticks(Map.of());
        Rule rule = bySymbol().watermark(WatermarkPolicy.limitingLag(0)).build();
        Highwater.filter(ticks, rule, Tick::fill).uid("mine");

        assertThat(ticks.getExecutionEnvironment().getStreamGraph().getStreamNodes())
                .filteredOn(node -> node.getOperatorName().startsWith("Highwater"))
                .extracting(StreamNode::getTransformationUID)
                .containsExactlyInAnyOrder("mine", "mine-watermarks");
    }

    @Test
    void rulesOwnPolicyWorksWithIdlenessAndAFutureLimit() {
        DataStream<Tick> ticks = ticks(Map.of());
        Rule rule = expiringAfter(1000)
                .watermark(WatermarkPolicy.limitingLag(MINUTE))
                .idleAfter(MINUTE)
                .maxAhead(MINUTE)
                .build();
        var outputs = Outputs.of(Highwater.filter(ticks, rule, (tick, row) -> tick.fill(row.eventTime(tick.time()))));
        Cluster.run(ticks.getExecutionEnvironment());

        assertThat(outputs.passed()).extracting(Tick::id).containsExactly(0, 3);
        assertThat(outputs.dropped()).extracting(Subtask::verdictOf).containsExactly("OUT_OF_ORDER", "FUTURE");
    }

    @Test
    void policyServesAsTheStreamsOwnStrategy() {
        var lag = WatermarkPolicy.limitingLag(Duration.ofSeconds(2));
        WatermarkStrategy<Tick> strategy = Highwater.<Tick>watermarks(lag)
                .withTimestampAssigner((tick, previous) -> tick.time())
                .withIdleness(Duration.ofMinutes(1));
        DataStream<Tick> ticks =
                ticks(Map.of("pipeline.auto-watermark-interval", "0")).assignTimestampsAndWatermarks(strategy);
        var outputs = Outputs.of(Highwater.filter(ticks, expiringAfter(1000).build(), Tick::fill));
        Cluster.run(ticks.getExecutionEnvironment());

        assertThat(outputs.passed()).extracting(Tick::id).containsExactly(0, 2);
    }

    private static DataStream<Tick> ticks(Map<String, String> settings) {
        return Cluster.environment(settings)
                .fromData(
                        new Tick(0, "a", 5, 10),
                        new Tick(1, "a", 4, 20),
                        new Tick(2, "a", 9, Long.MAX_VALUE / 2),
                        new Tick(3, "a", 6, 30));
    }
}
