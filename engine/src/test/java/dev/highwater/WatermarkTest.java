package dev.highwater;

import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.LATE;
import static dev.highwater.WatermarkPolicy.NONE;
import static dev.highwater.WatermarkPolicy.external;
import static dev.highwater.WatermarkPolicy.lagAndLull;
import static dev.highwater.WatermarkPolicy.realTimeLag;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WatermarkTest {
    @AutoClose
    private final Scenario scenario = new Scenario();

    @Test
    void streamWaitsForItsSlowestPartition() {
        scenario.given(bySymbol().partitions(0, 1));
        scenario.event(0, 50).watermarkIs(NONE);
        scenario.event(1, 20).watermarkIs(20);
        scenario.event(1, 90).watermarkIs(50);
    }

    @Test
    void partitionThatJoinsBehindHoldsTheWatermarkButNeverLowersIt() {
        scenario.given(bySymbol().partitions());
        scenario.event(0, 50);
        scenario.event(1, 20).watermarkIs(50);
        scenario.event(0, 90).watermarkIs(50);
        scenario.event(1, 60).watermarkIs(60);
    }

    @Test
    void partitionIsIdleAfterExactlyTheIdleTime() {
        scenario.given(bySymbol().partitions(0, 1).idleAfter(ms(10)));
        scenario.clock(0).event(0, 20);
        scenario.clock(5).event(1, 50);
        scenario.waitUntil(9).watermarkIs(20);
        scenario.waitUntil(10).watermarkIs(50);
        scenario.counts(Counters::idlePartitions, 1);
    }

    @Test
    void silentPartitionCountsFromTheFirstReadingAfterItWasDeclared() {
        scenario.given(bySymbol().partitions(0, 1).idleAfter(ms(10)));
        scenario.clock(1000).event(0, 20);
        scenario.clock(1009).event(0, 21).watermarkIs(NONE);
        scenario.waitUntil(1010).watermarkIs(21);
    }

    @Test
    void whenAllAreIdleTheWatermarkIsTheirMaximum() {
        scenario.given(bySymbol().partitions(0, 1).idleAfter(ms(10)));
        scenario.event(0, 20);
        scenario.event(1, 50);
        scenario.waitUntil(10).watermarkIs(50);
    }

    @Test
    void partitionsAreDeclaredMarkedIdleAndRemovedWhileRunning() {
        scenario.given(bySymbol().partitions(0));
        scenario.then(filter -> filter.declarePartition(7));
        scenario.event(0, 20).watermarkIs(NONE);
        scenario.then(filter -> filter.markIdle(7)).watermarkIs(20);
        scenario.event(7, 25);
        scenario.event(0, 40).watermarkIs(25);
        scenario.then(filter -> filter.removePartition(7)).watermarkIs(40);
        scenario.counts(Counters::partitions, 1);
    }

    @Test
    void lullAddsOnlyTheExcessAndNeverFalls() {
        scenario.given(bySymbol().watermark(lagAndLull(ms(5), ms(10))));
        scenario.event(100);
        scenario.waitUntil(10).watermarkIs(95);
        scenario.waitUntil(30).watermarkIs(115);
        scenario.event(101).watermarkIs(115);
    }

    @Test
    void realTimeLagFollowsTheClockFromTheFirstRow() {
        scenario.given(bySymbol().watermark(realTimeLag(ms(5))));
        scenario.then(filter -> filter.announceWatermark(1));
        scenario.waitUntil(100).watermarkIs(1);
        scenario.event(7000).watermarkIs(95);
        scenario.waitUntil(200).watermarkIs(195);
        scenario.waitUntil(150).watermarkIs(195);
    }

    @Test
    void externalWatermarkMovesOnlyWhenAnnounced() {
        scenario.given(bySymbol().watermark(external()));
        scenario.event(100);
        scenario.then(filter -> filter.announceWatermark(40));
        scenario.then(filter -> filter.announceWatermark(30));
        scenario.heard("PASS other", "watermark 40");
        scenario.counts(Counters::announcements, 2);
    }

    @Test
    void announcementRestartsTheIdleTimerAsARowDoes() {
        scenario.given(bySymbol().watermark(external()).partitions(0, 1).idleAfter(ms(10)));
        scenario.clock(0).then(filter -> filter.announceWatermark(0, 20));
        scenario.clock(9).then(filter -> filter.announceWatermark(1, 50));
        scenario.watermarkIs(20);
        scenario.waitUntil(10).watermarkIs(50);
    }

    @Test
    void eachPartitionGetsItsOwnInstanceOfAUsersPolicy() {
        WatermarkPolicy.Factory previousRow = (unit, clock) -> new WatermarkPolicy() {
            private long previous = NONE;
            private long latest = NONE;

            @Override
            public long reportEvent(long timestamp) {
                previous = latest;
                latest = timestamp;
                return previous;
            }

            @Override
            public long getCurrentWatermark() {
                return previous;
            }
        };
        scenario.given(bySymbol().watermark(previousRow).partitions(0, 1));
        scenario.event(0, 10).event(1, 30).event(0, 40).watermarkIs(NONE);
        scenario.event(1, 50).watermarkIs(10);
        scenario.event(0, 1).watermarkIs(30);
        scenario.event(0, 2).watermarkIs(30);
    }

    @Test
    void stepThrottlesReportsButNotVerdicts() {
        scenario.given(bySymbol().dropLateRows(), builder -> builder.watermarkStep(ms(10)));
        scenario.event(-3).event(19);
        scenario.row("a", 1).at(18).is(LATE);
        scenario.event(20);
        scenario.heard(
                "watermark -10",
                "PASS other",
                "watermark 10",
                "PASS other",
                "LATE a late",
                "watermark 20",
                "PASS other");
    }

    @Test
    void boundedOutOfOrdernessTrailsTheHighestTime() {
        var generator = new BoundedOutOfOrderness(5);
        assertThat(generator.getCurrentWatermark()).isEqualTo(NONE);
        assertThat(LongStream.of(10, 8, 15, 12).map(generator::reportEvent).toArray())
                .containsExactly(5, 5, 10, 10);
        assertThat(generator.getCurrentWatermark()).isEqualTo(10);
    }

    @Test
    void boundedOutOfOrdernessStopsAtTheBeginningOfTime() {
        var generator = new BoundedOutOfOrderness(Long.MAX_VALUE);
        assertThat(generator.reportEvent(-2)).isEqualTo(NONE);
        assertThat(generator.reportEvent(Long.MAX_VALUE)).isZero();
    }
}
