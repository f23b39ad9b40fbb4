package dev.highwater.kafka;

import static dev.highwater.Verdict.FULL;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.kafka.Member.ONE;
import static dev.highwater.kafka.Member.ZERO;
import static dev.highwater.kafka.Reading.expiring;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Counters;
import dev.highwater.Rule;
import dev.highwater.StateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PartitionFiltersTest {
    private final Member.Log log = new Member.Log();

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void committedOutputEqualsAFiltersThroughAbortsAndCrashes(int seed) {
        var feed = new Feed(seed, 20, -1000);
        Rule rule = feed.rule();
        List<Reading> readings = feed.take(400);
        var member = new Member(rule, log, ZERO);
        for (int offset = 0; offset < readings.size(); ) {
            for (int end = Math.min(readings.size(), offset + feed.random.nextInt(40)); offset < end; offset++) {
                member.offer(ZERO, offset, readings.get(offset).toString());
            }
            switch (feed.random.nextInt(8)) {
                case 0 -> {
                    member.abort(feed.random.nextBoolean());
                    offset = (int) member.consumer.position(ZERO);
                }
                case 1 -> {
                    member.filters.close();
                    member = new Member(rule, log, ZERO);
                    offset = log.offsets.isEmpty()
                            ? 0
                            : (int) log.offsets.get(ZERO).offset();
                }
                default -> member.commit();
            }
        }
        member.filters.close();

        log.outcome.assertEquals(Outcome.unbroken(rule, readings));
    }

    @Test
    void savingCostsWhatChanged() {
        var member = new Member(expiring(1000), log, ZERO, ONE);
        for (int device = 0; device < 10_000; device++) {
            member.offer(ZERO, device, "d" + device + " 1 0");
        }
        assertThat(member.commit()).isEqualTo(10_000 + 2);

        for (int i = 0; i < 100; i++) {
            member.offer(ZERO, 10_000 + i, "d" + i % 3 + " " + i + " 1");
        }
        assertThat(member.commit()).isEqualTo(3 + 1);
        assertThat(member.commit()).isZero();
        assertThat(log.state).allMatch(record -> record.value().length < 500);
    }

    @Test
    void partitionThatIsAheadIsNoSilenceInAnother() {
        var member = new Member(expiring(10), log, ZERO, ONE);
        member.offer(ZERO, 0, "a 5 0");
        member.offer(ONE, 0, "b 5 1000");

        assertThat(member.offer(ZERO, 1, "a 4 1")).isEqualTo(OUT_OF_ORDER);
    }

    @Test
    void recordThatIsNotJudgedStillMovesTheOffset() {
        var member = new Member(expiring(10), log, ZERO);
        member.commit();
        member.filters.of(new ConsumerRecord<>("in", 0, 7, "a", null));

        assertThat(member.commit()).isZero();
        assertThat(log.offsets.get(ZERO).offset()).isEqualTo(8);
    }

    @Test
    void partitionLostInMidTransactionReportsNothingAndStopsTheCommit() {
        var member = new Member(expiring(10), log, ZERO, ONE);
        member.offer(ZERO, 0, "a 5 0");
        member.offer(ZERO, 1, "b 5 100");
        member.offer(ONE, 0, "c 5 0");
        member.consumer.losePartitions(List.of(ZERO));

        assertThat(member.uncommitted.reports).isEmpty();
        assertThatThrownBy(() -> member.offer(ZERO, 2, "a 6 0")).hasMessageContaining("in-0 is not assigned");
        assertThatThrownBy(member::commit).isInstanceOf(CommitFailedException.class);
        member.abort(/* afterSaving= */ false);
        assertThat(member.offer(ONE, 0, "c 4 0")).isEqualTo(PASS);
        member.commit();
        assertThat(log.offsets).containsOnlyKeys(ONE);
    }

    @Test
    void abortedRowsAreNotSavedAfterARewindThatFailed() {
        var member = new Member(expiring(10), log, ZERO);
        member.offer(ZERO, 0, "a 5 0");
        log.unreachable = true;
        assertThatThrownBy(() -> member.abort(/* afterSaving= */ false)).isInstanceOf(TimeoutException.class);
        log.unreachable = false;

        assertThatThrownBy(member::commit).isInstanceOf(CommitFailedException.class);
        member.abort(/* afterSaving= */ false);
        assertThat(member.offer(ZERO, 0, "a 4 0")).isEqualTo(PASS);
    }

    @Test
    void filtersThatWouldMissARebalanceAreRefused() {
        var member = new Member(expiring(10), log, ZERO);
        try (var deaf = PartitionFilters.builder(expiring(10)).buildOver(member.consumer, member)) {
            assertThatThrownBy(() -> deaf.of(ZERO)).hasMessageContaining("subscribe");
        }
    }

    @Test
    void partitionThatReturnsHasWhatHappenedMeanwhile() {
        List<Counters> watched = new ArrayList<>();
        Rule rule = expiring(10);
        var builder = PartitionFilters.builder(rule);
        builder.watch((partition, counters) -> {
            watched.add(counters);
            return () -> watched.remove(counters);
        });
        var first = new Member(rule, builder, log, ZERO);
        first.offer(ZERO, 0, "a 5 0");
        first.commit();
        first.consumer.rebalance(List.of());
        assertThat(watched).isEmpty();

        var second = new Member(rule, log, ZERO);
        second.offer(ZERO, 1, "a 7 0");
        second.commit();
        first.consumer.rebalance(List.of(ZERO));

        assertThat(first.offer(ZERO, 2, "a 6 0")).isEqualTo(OUT_OF_ORDER);
        assertThat(watched).singleElement().matches(counters -> counters.rows() == 1);
    }

    @Test
    void forgottenKeysStayForgottenAndAreDeleted() {
        var first = new Member(expiring(10), log, ZERO);
        first.offer(ZERO, 0, "a 5 0");
        first.offer(ZERO, 1, "b 5 0");
        first.commit();
        first.offer(ZERO, 2, "c 5 0");
        first.filters.of(ZERO).forgetAll();
        first.offer(ZERO, 3, "c 3 0");
        first.commit();

        var second = new Member(expiring(10), log, ZERO);
        assertThat(second.offer(ZERO, 4, "a 1 0")).isEqualTo(PASS);
        assertThat(second.offer(ZERO, 5, "c 2 0")).isEqualTo(OUT_OF_ORDER);
        second.commit();
        assertThat(log.state).filteredOn(record -> record.value() == null).hasSize(1);
    }

    @Test
    void changedRuleActsAsOnASnapshotOrIsRefused() {
        var first = new Member(expiring(100), log, ZERO);
        first.offer(ZERO, 0, "a 5 0");
        first.offer(ZERO, 1, "b 5 50");
        first.commit();

        var second = new Member(
                Reading.rule().expireAfter(Duration.ofMillis(10)).maxKeys(1).build(), log, ZERO);
        assertThat(second.uncommitted.reports)
                .as("reports during the rebalance")
                .isEmpty();
        assertThat(second.offer(ZERO, 2, "c 1 50")).isEqualTo(FULL);
        assertThat(second.uncommitted.reports).containsExactly("a {seq=5}");

        var third = new Member(Reading.rule().build(), log, ZERO);
        assertThatThrownBy(third::commit).isInstanceOf(StateException.class).hasMessageContaining("incompatible rule");
    }
}
