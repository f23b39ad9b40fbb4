package dev.highwater.flink;

import static dev.highwater.flink.Subtask.keyIn;
import static dev.highwater.flink.Tick.bySymbol;
import static dev.highwater.flink.Tick.expiringAfter;
import static org.apache.flink.runtime.state.KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex;
import static org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness.repackageState;
import static org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness.repartitionOperatorState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFinalizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest {
    private static final List<String> LATE_IN_THE_UPPER_HALF =
            List.of("PASS", "PASS", "PASS", "PASS", "LATE", "LATE", "LATE", "LATE");

    @Test
    void watermarkSurvivesAndNeverFalls() throws Exception {
        try (var task =
                Subtask.restore(bySymbol().dropLateRows(), saved(bySymbol().dropLateRows(), 99))) {
            assertThat(task.offer("b", 1, 99)).isEqualTo("LATE");
            task.watermark(10);
            assertThat(task.offer("b", 1, 99)).isEqualTo("LATE");
            assertThat(task.offer("b", 1, 100)).isEqualTo("PASS");
        }
    }

    @Test
    void staleRowRenewsFromTheRestoredWatermark() throws Exception {
        try (var task = Subtask.restore(expiringAfter(10), saved(expiringAfter(10), 99))) {
            task.offer("b", 5, 0);
            task.watermark(108);
            assertThat(task.offer("b", 4, 0)).isEqualTo("OUT_OF_ORDER");
        }
    }

    @Test
    void rowsJudgedWhileACheckpointIsBeingWrittenAreNotInIt() throws Exception {
        OperatorSubtaskState saved;
        try (var task = Subtask.of(bySymbol())) {
            task.offer("a", 5, 0);
            var pending = task.harness
                    .getOperator()
                    .snapshotState(
                            1,
                            1,
                            CheckpointOptions.forCheckpointWithDefaultLocation(),
                            new MemCheckpointStreamFactory(1 << 20));
            task.offer("a", 9, 0);
            saved = OperatorSnapshotFinalizer.create(pending).getJobManagerOwnedState();
            assertThat(task.offer("a", 8, 0)).isEqualTo("OUT_OF_ORDER");
        }
        try (var task = Subtask.restore(bySymbol(), saved)) {
            assertThat(task.offer("a", 4, 0)).isEqualTo("OUT_OF_ORDER");
            assertThat(task.offer("a", 6, 0)).isEqualTo("PASS");
        }
    }

    @Test
    void shorterExpiryAppliesAtOnce() throws Exception {
        try (var task = Subtask.restore(expiringAfter(10), saved(expiringAfter(1000), 99))) {
            assertThat(task.offer("a", 4, 100)).isEqualTo("PASS");
            task.watermark(999);
            assertThat(task.harness.numKeyedStateEntries()).isZero();
        }
    }

    @Test
    void keysSavedWithNoExpiryAreFreedOnceThereIsOne() throws Exception {
        var saved = saved(bySymbol().watermark(WatermarkPolicy.external()), 5);
        try (var task = Subtask.restore(expiringAfter(10), saved)) {
            assertThat(task.harness.numKeyedStateEntries()).isOne();
            task.watermark(9);
            assertThat(task.harness.numKeyedStateEntries()).isZero();
        }
    }

    @Test
    void oldTimersFreeNothingOnceTheExpiryIsRemoved() throws Exception {
        try (var task =
                Subtask.restore(bySymbol().watermark(WatermarkPolicy.external()), saved(expiringAfter(10), 5))) {
            task.watermark(1000);
            assertThat(task.offer("a", 4, 1001)).isEqualTo("OUT_OF_ORDER");
            assertThat(task.harness.numEventTimeTimers()).isZero();
        }
    }

    @Test
    void drainedJobCanBeStartedAgain() throws Exception {
        OperatorSubtaskState saved;
        try (var task = Subtask.restore(expiringAfter(10), saved(expiringAfter(10), 99))) {
            task.offer("a", 5, 100);
            task.watermark(Long.MAX_VALUE);
            task.harness.endInput();
            saved = task.snapshot();
        }
        try (var task = Subtask.restore(expiringAfter(10).dropLateRows(), saved)) {
            assertThat(task.offer("a", 1, 99)).isEqualTo("LATE");
            assertThat(task.offer("a", 1, 100)).isEqualTo("PASS");
            assertThat(task.offer("a", 0, 100)).isEqualTo("OUT_OF_ORDER");
        }
    }

    @ParameterizedTest(name = "parallelism {0}")
    @ValueSource(ints = {1, 2, 3, 8})
    void eachKeyGroupKeepsItsOwnWatermark(int parallelism) throws Exception {
        OperatorSubtaskState saved = savedBehindAndAhead(bySymbol().dropLateRows());

        assertThat(verdictsAt15(saved, 2, parallelism)).isEqualTo(LATE_IN_THE_UPPER_HALF);
    }

    @Test
    void keyGroupsKeepTheirWatermarksThroughASecondRescale() throws Exception {
        OperatorSubtaskState again;
        try (var task = merged(bySymbol().dropLateRows())) {
            task.watermark(12);
            again = task.snapshot();
        }

        assertThat(verdictsAt15(again, 1, 3)).isEqualTo(LATE_IN_THE_UPPER_HALF);
        try (var task = Subtask.restore(bySymbol().dropLateRows(), again)) {
            assertThat(task.offer(keyIn(0), 1, 12)).isEqualTo("LATE");
        }
    }

    @Test
    void keyDoesNotExpireByTheWatermarkOfAnotherKeyGroup() throws Exception {
        try (var task = merged(expiringAfter(15))) {
            task.watermark(11);
            assertThat(task.offer(keyIn(0), 4, 12)).isEqualTo("OUT_OF_ORDER");
        }
    }

    @Test
    void incompatibleRuleIsRefusedWithBothDescriptions() throws Exception {
        var saved = saved(expiringAfter(10), 5);
        var reversed = Rule.builder()
                .keyBy(Tick.SYMBOL)
                .orderBy(Tick.SEQUENCE.descending())
                .expireAfter(Duration.ofMillis(10));

        assertThatThrownBy(() -> Subtask.restore(reversed, saved))
                .isInstanceOf(StateException.class)
                .hasMessageContainingAll("int64 ascending", "int64 descending", "start afresh");
    }

    /** The state after key "a" passed 5 at time 0, and this watermark followed. */
    private static OperatorSubtaskState saved(Rule.Builder rule, long watermark) throws Exception {
        try (var task = Subtask.of(rule)) {
            task.offer("a", 5, 0);
            task.watermark(watermark);
            return task.snapshot();
        }
    }

    /** Two subtasks, at watermarks 10 and 20. A key of the first has passed 5 at time 0. */
    private static OperatorSubtaskState savedBehindAndAhead(Rule.Builder rule) throws Exception {
        try (var behind = new Subtask(rule.build(), Tick::fill, 2, 0, null);
                var ahead = new Subtask(rule.build(), Tick::fill, 2, 1, null)) {
            behind.offer(keyIn(0), 5, 0);
            behind.watermark(10);
            ahead.watermark(20);
            return repackageState(behind.snapshot(), ahead.snapshot());
        }
    }

    private static Subtask merged(Rule.Builder rule) throws Exception {
        return Subtask.restore(rule, repartitionOperatorState(savedBehindAndAhead(rule), Subtask.KEY_GROUPS, 2, 1, 0));
    }

    /** The verdict on a row of each key group. */
    private static List<String> verdictsAt15(OperatorSubtaskState saved, int before, int after) throws Exception {
        List<String> verdicts = new ArrayList<>();
        for (int index = 0; index < after; index++) {
            var share = repartitionOperatorState(saved, Subtask.KEY_GROUPS, before, after, index);
            try (var task = new Subtask(bySymbol().dropLateRows().build(), Tick::fill, after, index, share)) {
                for (int group : computeKeyGroupRangeForOperatorIndex(Subtask.KEY_GROUPS, after, index)) {
                    verdicts.add(task.offer(keyIn(group), 9, 15));
                }
            }
        }
        return verdicts;
    }
}
