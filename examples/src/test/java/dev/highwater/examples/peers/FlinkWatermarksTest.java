package dev.highwater.examples.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.WatermarkPolicy;
import dev.highwater.examples.peers.Feed.Arrival;
import org.junit.jupiter.api.Test;

class FlinkWatermarksTest {
    /** Flink's split is idle after more than its timeout and ours after exactly that, so ours gets one more. */
    @Test
    void oursIsFlinksPlusOneWithPartitionsAndIdleness() {
        Feed.seeds().forEach(seed -> {
            Feed feed = Feed.random(seed);
            var flink = new Flink(feed.partitions(), feed.lag(), feed.idle());
            try (var ours = new Ours(feed.partitions(), feed.lag(), feed.idle() == 0 ? 0 : feed.idle() + 1, 1)) {
                for (Arrival arrival : feed.arrivals()) {
                    flink.take(arrival);
                    ours.take(arrival);
                    long expected = flink.watermark() == Long.MIN_VALUE ? WatermarkPolicy.NONE : flink.watermark() + 1;
                    assertThat(ours.watermark())
                            .as("seed %d, %s", seed, arrival)
                            .isEqualTo(expected);
                }
            }
        });
    }

    @Test
    void silenceOfExactlyTheTimeoutIsIdleForUsAndNotYetForFlink() {
        var flink = new Flink(2, 0, 100);
        try (var ours = new Ours(2, 0, 100, 1)) {
            var row = new Arrival(Feed.START + 100, 0, 10);
            flink.take(row);
            ours.take(row);

            assertThat(flink.watermark()).isEqualTo(Long.MIN_VALUE);
            assertThat(ours.watermark()).isEqualTo(10);
        }
    }
}
