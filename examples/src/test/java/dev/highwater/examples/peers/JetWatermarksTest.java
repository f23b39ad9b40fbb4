package dev.highwater.examples.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.WatermarkPolicy;
import dev.highwater.examples.peers.Feed.Arrival;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class JetWatermarksTest {
    @Test
    void limitingLagAgrees() {
        Feed.seeds().forEach(seed -> {
            Feed feed = Feed.random(seed);
            var jet = com.hazelcast.jet.core.WatermarkPolicy.limitingLag(feed.lag())
                    .get();
            WatermarkPolicy ours = WatermarkPolicy.limitingLag(feed.lag()).create(TimeUnit.MILLISECONDS, () -> 0);
            assertThat(ours.getCurrentWatermark()).isEqualTo(jet.getCurrentWatermark());
            for (Arrival arrival : feed.arrivals()) {
                jet.reportEvent(arrival.eventTime());
                assertThat(ours.reportEvent(arrival.eventTime()))
                        .as("seed %d, %s", seed, arrival)
                        .isEqualTo(jet.getCurrentWatermark());
            }
        });
    }

    @Test
    void everyRowMeetsTheSameWatermarkWithPartitionsIdlenessAndThrottling() {
        Feed.seeds().forEach(seed -> {
            Feed feed = Feed.random(seed);
            var jet = new Jet(feed.partitions(), feed.lag(), feed.idle(), feed.step());
            try (var ours = new Ours(feed.partitions(), feed.lag(), feed.idle(), feed.step())) {
                for (Arrival arrival : feed.arrivals()) {
                    jet.take(arrival);
                    ours.take(arrival);
                    assertThat(ours.emitted).as("seed %d, %s", seed, arrival).isEqualTo(lastWatermarkOn(jet.emitted));
                    jet.emitted.clear();
                    ours.emitted.clear();
                }
            }
        });
    }

    @Test
    void weNoticeIdlenessBeforeTheRowThatEndsItAndJetOnlyIfAsked() {
        var jet = new Jet(2, 0, 100, 1);
        try (var ours = new Ours(2, 0, 100, 1)) {
            for (Arrival row : List.of(new Arrival(1000, 0, 10), new Arrival(1050, 1, 60), new Arrival(1100, 0, 20))) {
                jet.takeAtOnce(row);
                ours.take(row);
            }
            assertThat(jet.watermark()).isEqualTo(20);
            assertThat(ours.watermark()).isEqualTo(60);
        }
    }

    @Test
    void removedPartitionHasNoSayOnceAllAreIdleThoughInJetItHas() {
        var jet = new Jet(2, 0, 100, 1);
        try (var ours = new Ours(2, 0, 100, 1)) {
            for (Arrival row : List.of(new Arrival(1000, 0, 10), new Arrival(1000, 1, 9_999))) {
                jet.take(row);
                ours.take(row);
            }
            jet.remove(1000, 1);
            ours.filter.removePartition(1);
            var silence = new Arrival(1100, -1, 0);
            jet.take(silence);
            ours.take(silence);

            assertThat(jet.watermark()).isEqualTo(9_999);
            assertThat(ours.watermark()).isEqualTo(10);
        }
    }

    /** Jet is called twice for a row, so it can emit two watermarks before it where we emit the second alone. */
    private static List<String> lastWatermarkOn(List<String> emitted) {
        return emitted.subList(Math.max(0, emitted.size() - 2), emitted.size());
    }
}
