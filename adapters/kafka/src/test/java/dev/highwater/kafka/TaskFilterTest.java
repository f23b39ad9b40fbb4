package dev.highwater.kafka;

import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.kafka.Reading.expiring;
import static dev.highwater.kafka.Task.AT_LEAST_ONCE;
import static dev.highwater.kafka.Task.EXACTLY_ONCE;
import static dev.highwater.kafka.Task.STORES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TaskFilterTest {
    private static final List<String> PER_KEY = List.of("keys", "deadlines");

    static IntStream seeds() {
        return IntStream.range(0, 100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void taskThatMovesNowAndThenEqualsAFilter(int seed) {
        var feed = new Feed(seed, 20, -1000);
        Rule rule = feed.rule();
        String guarantee = seed % 2 == 0 || !isSafeToReplay(rule) ? EXACTLY_ONCE : AT_LEAST_ONCE;
        List<Reading> readings = feed.take(400);
        var task = new Task(rule, guarantee);
        for (int offset = 0; offset < readings.size(); offset++) {
            task.offer("in", offset, readings.get(offset));
            if (feed.random.nextInt(20) == 0) {
                task.sweep();
            }
            if (feed.random.nextInt(100) == 0) {
                task = new Task(rule, guarantee, task.contents(STORES), task.outcome);
            }
        }
        task.sweep().outcome.assertEquals(Outcome.unbroken(rule, readings));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noGoodRowIsLostHoweverFarAheadEachStoreIs(int seed) {
        var feed = new Feed(seed, 20, 0);
        Rule rule = Stream.generate(feed::rule)
                .filter(TaskFilterTest::isSafeToReplay)
                .findFirst()
                .orElseThrow();
        List<Reading> readings = feed.take(300);
        int committed = 100;
        Map<String, Integer> reached = new HashMap<>();
        STORES.forEach(store -> reached.put(store, committed + feed.random.nextInt(3) * feed.random.nextInt(50)));
        Map<String, String> survived = new HashMap<>();
        var crashing = new Task(rule, AT_LEAST_ONCE);
        for (int offset = 0; offset < 200; offset++) {
            for (String store : STORES) {
                if (reached.get(store) == offset) {
                    survived.putAll(crashing.contents(List.of(store)));
                }
            }
            crashing.offer("in", offset, readings.get(offset));
            if (offset % 16 == 0) {
                crashing.sweep();
            }
        }

        Outcome unbroken = Outcome.unbroken(rule, readings);
        var task = new Task(rule, AT_LEAST_ONCE, survived, new Outcome());
        for (int offset = committed; offset < readings.size(); offset++) {
            boolean passed = task.offer("in", offset, readings.get(offset)).passed();
            assertThat(passed || !unbroken.verdicts.get(offset).passed())
                    .as("row %d is not lost", offset)
                    .isTrue();
        }
    }

    @Test
    void onlyRowsThatAnEarlierRunHadPassedSkipTheRule() {
        Rule rule = Reading.rule().build();
        var first = new Task(rule, AT_LEAST_ONCE);
        first.offer("east", 70, Reading.parse("a 5 0"));
        first.offer("west", 3, Reading.parse("a 7 0"));
        assertThat(first.offer("west", 3, Reading.parse("a 6 0")))
                .as("a second row of one record")
                .isEqualTo(OUT_OF_ORDER);

        var second = new Task(rule, AT_LEAST_ONCE, first.contents(STORES), new Outcome());
        assertThat(second.offer("west", 4, Reading.parse("a 6 0"))).isEqualTo(OUT_OF_ORDER);
        assertThat(second.offer("west", 5, Reading.parse("a 8 0"))).isEqualTo(PASS);
        assertThat(second.offer("east", 70, Reading.parse("a 5 0"))).isEqualTo(PASS);
        assertThat(second.offer("east", 71, Reading.parse("a 7 0"))).isEqualTo(OUT_OF_ORDER);
    }

    @Test
    void storedWatermarkReturnsOnceTheReplayIsOver() {
        var first = new Task(expiring(10), AT_LEAST_ONCE);
        List.of("stray 1 9000", "a 5 0", "a 6 1").forEach(first::offer);
        var second = new Task(expiring(10), AT_LEAST_ONCE, first.contents(STORES), new Outcome());
        second.offer("in", 1, Reading.parse("a 5 0"));
        var third = new Task(expiring(10), AT_LEAST_ONCE, second.contents(STORES), second.outcome);
        third.offer("in", 2, Reading.parse("a 6 1"));

        assertThat(third.offer("in", 3, Reading.parse("b 5 2"))).isEqualTo(PASS);
        assertThat(third.offer("in", 4, Reading.parse("b 4 3"))).isEqualTo(OUT_OF_ORDER);
        assertThat(third.sweep().outcome.reports).isEmpty();
    }

    @Test
    void lateRowThatIsReplayedShutsOutNoGoodOne() {
        Rule rule = Reading.rule().dropLateRows().build();
        var first = new Task(rule, AT_LEAST_ONCE);
        List.of("a 1 100", "a 900 0").forEach(first::offer);
        var second = new Task(rule, AT_LEAST_ONCE, first.contents(STORES), new Outcome());
        second.offer("in", 1, Reading.parse("a 900 0"));

        assertThat(second.offer("in", 2, Reading.parse("a 2 101"))).isEqualTo(PASS);
        assertThat(second.offer("in", 3, Reading.parse("a 1 102"))).isEqualTo(OUT_OF_ORDER);
    }

    @Test
    void replayedRowIsNotFutureForWantOfEarlierClockReadings() {
        Rule rule = Reading.rule().clockInRows().maxAhead(Duration.ofMillis(1)).build();
        var first = new Task(rule, AT_LEAST_ONCE);
        first.offer("a 3 100");
        assertThat(first.offer("b 2 100")).isEqualTo(PASS);
        var second = new Task(rule, AT_LEAST_ONCE, first.contents(List.of("progress")), new Outcome());

        assertThat(second.offer("in", 1, Reading.parse("b 2 100"))).isEqualTo(PASS);
    }

    @Test
    void keyWhoseDeadlineWasLostInACrashStillExpires() {
        var first = new Task(expiring(10), AT_LEAST_ONCE).sweep();
        first.offer("a 5 0");
        var second = new Task(expiring(10), AT_LEAST_ONCE, first.contents(List.of("keys", "progress")), new Outcome());
        second.offer("a 5 0");
        second.offer("b 5 10");

        assertThat(second.sweep().outcome.reports).containsExactly("a {seq=5}");
    }

    @Test
    void renewedKeyKeepsItsOneDeadline() {
        var task = new Task(expiring(10), EXACTLY_ONCE).sweep();
        task.offer("a 1 0");
        Map<String, String> atBirth = task.contents(List.of("deadlines"));
        task.offer("a 2 9");
        assertThat(task.sweep().contents(List.of("deadlines"))).hasSize(1).isEqualTo(atBirth);

        task.offer("a 3 10");
        assertThat(task.sweep().contents(List.of("deadlines"))).hasSize(1).isNotEqualTo(atBirth);
        assertThat(task.outcome.reports).isEmpty();
    }

    @Test
    void sweepsAreBounded() {
        var task = new Task(expiring(10), EXACTLY_ONCE).sweep();
        for (int device = 0; device < 12_000; device++) {
            task.offer("d" + device + " 1 0");
        }
        task.sweep().offer("last 1 10");
        assertThat(task.sweep().outcome.reports).hasSize(5001);
        assertThat(task.sweep().sweep().outcome.reports).hasSize(12_000).doesNotHaveDuplicates();
        assertThat(task.contents(PER_KEY)).hasSize(2);
    }

    @Test
    void longerExpiryRevivesNoKey() {
        var task = new Task(expiring(10), EXACTLY_ONCE);
        List.of("a 5 0", "b 5 0", "c 5 1", "d 5 10").forEach(task::offer);
        task = task.restart(expiring(100));
        task.offer("d 6 11");
        task = task.restart(expiring(100));

        assertThat(task.offer("a 1 20")).isEqualTo(PASS);
        assertThat(task.offer("c 1 20")).isEqualTo(OUT_OF_ORDER);
        assertThat(task.sweep().outcome.reports).containsExactly("a {seq=5}", "b {seq=5}");
    }

    @Test
    void shorterOrFirstExpiryReachesKeysThatAreQuiet() {
        Rule lasting = Reading.rule().watermark(WatermarkPolicy.limitingLag(0)).build();
        for (Rule earlier : List.of(expiring(1000), lasting)) {
            var task = new Task(earlier, EXACTLY_ONCE).sweep();
            List.of("a 5 0", "b 5 15", "c 5 20").forEach(task::offer);
            task = task.restart(expiring(10));
            task.offer("c 6 20");
            task = task.restart(expiring(10));
            assertThat(task.sweep().outcome.reports).containsExactly("a {seq=5}");

            task.offer("c 7 25");
            assertThat(task.sweep().outcome.reports).containsExactly("a {seq=5}", "b {seq=5}");
        }
    }

    @Test
    void firstSilenceReachesKeysThatAreQuiet() {
        var task = new Task(expiring(1000), EXACTLY_ONCE).sweep();
        task.offer("a 5 0");
        task = task.restart(Reading.rule()
                .expireAfter(Duration.ofMillis(1000))
                .silentAfter(Duration.ofMillis(10))
                .build());
        task.offer("b 5 10");

        assertThat(task.sweep().outcome.reports).containsExactly("a {seq=5} silent since 10");
    }

    @Test
    void keyThatDiedUnsweptBeforeAMoveStillFallsSilentFirst() {
        Rule rule = Reading.rule()
                .expireAfter(Duration.ofMillis(20))
                .silentAfter(Duration.ofMillis(10))
                .build();
        var task = new Task(rule, EXACTLY_ONCE);
        List.of("a 5 0", "b 5 20").forEach(task::offer);

        assertThat(task.restart(rule).sweep().outcome.reports)
                .containsExactly("a {seq=5} silent since 10", "a {seq=5}");
    }

    @Test
    void optionsThatAReplayWouldMisleadNeedExactlyOnce() {
        Rule renewing = Reading.rule()
                .expireAfter(Duration.ofMillis(10))
                .renewOnPassOnly()
                .build();
        assertThatThrownBy(() -> new Task(renewing, AT_LEAST_ONCE))
                .hasMessageContainingAll("renewOnPassOnly", "exactly_once_v2");
        assertThatThrownBy(() -> new Task(Reading.rule().maxJump(5).build(), AT_LEAST_ONCE))
                .hasMessageContainingAll("maxJump", "exactly_once_v2");
        assertThatThrownBy(() -> new Task(Reading.rule().resetFall(5).build(), AT_LEAST_ONCE))
                .hasMessageContainingAll("resetFall", "exactly_once_v2");
    }

    @Test
    void incompatibleRuleIsRefused() {
        var task = new Task(expiring(10), EXACTLY_ONCE);
        task.offer("a 5 0");

        assertThatThrownBy(() -> task.restart(
                        Rule.builder().orderBy(Reading.SEQUENCE.descending()).build()))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("incompatible rule");
    }

    private static boolean isSafeToReplay(Rule rule) {
        return !rule.options().contains("maxJump")
                && !rule.options().contains("resetFall")
                && !(rule.options().contains("renewOnPassOnly") && rule.expiry().isPresent());
    }
}
