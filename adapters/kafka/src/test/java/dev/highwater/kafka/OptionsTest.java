package dev.highwater.kafka;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.streams.StreamsBuilder;
import org.junit.jupiter.api.Test;

class OptionsTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    @Test
    void neitherDesignLetsTheWallClockMakeSilence() {
        refusedByBoth(Reading.rule().watermark(WatermarkPolicy.lagAndLull(SECOND, SECOND)), "lagAndLull");
        refusedByBoth(Reading.rule().watermark(WatermarkPolicy.realTimeLag(SECOND)), "realTimeLag");
        refusedByBoth(Reading.rule().partitions().idleAfter(SECOND), "idleAfter");
    }

    @Test
    void neitherDesignHoldsRows() {
        refusedByBoth(Reading.rule().sortByEventTime().maxHeld(10, 1 << 20), "sortByEventTime");
        refusedByBoth(Reading.rule().waitForGaps(SECOND).firstSequence(1), "waitForGaps");
    }

    @Test
    void streamsRefusesWhatATaskCannotKnow() {
        refusedByStreams(Reading.rule().maxKeys(1), "maxKeys");
        refusedByStreams(Reading.rule().watermark(WatermarkPolicy.external()), "external");
    }

    @Test
    void consumerMustBeSetUpForTransactions() {
        var builder = PartitionFilters.builder(Reading.rule().build());
        var consumer = new MockConsumer<>("earliest");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.build(consumer, Map.of()))
                .withMessageContaining("group.id");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.build(consumer, Map.of("group.id", "g")))
                .withMessageContaining("enable.auto.commit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.build(consumer, Map.of("group.id", "g", "enable.auto.commit", false)))
                .withMessageContaining("read_committed");
    }

    private static void refusedByBoth(Rule.Builder rule, String name) {
        refusedByStreams(rule, name);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PartitionFilters.builder(rule.build()))
                .withMessageContaining(name);
    }

    private static void refusedByStreams(Rule.Builder rule, String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Highwater.filter(new StreamsBuilder().stream("in"), rule.build(), (key, value, row) -> {}))
                .withMessageContaining(name);
    }
}
