package dev.highwater.flink;

import static dev.highwater.flink.ScriptSource.NEVER;
import static dev.highwater.flink.Tick.bySymbol;
import static dev.highwater.flink.Tick.expiringAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import dev.highwater.flink.ScriptSource.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Cluster.class)
@ParameterizedClass
@ValueSource(strings = {"hashmap", "rocksdb"})
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusterTest {
    private static final int MIDWAY = 1000;

    @Parameter
    String backend;

    @TempDir
    Path directory;

    private record Job(JobID id, Plan plan, Outputs<Tick> outputs) {
        Job finish() {
            Cluster.end(id).join();
            return this;
        }

        /** Each row's verdict by its id. A row that was judged twice must have had the same verdict twice. */
        Map<Integer, String> verdicts() {
            Map<Integer, String> verdicts = new TreeMap<>();
            Stream.concat(
                            outputs.passed().stream().map(tick -> Map.entry(tick.id(), "PASS")),
                            outputs.dropped().stream()
                                    .map(it -> Map.entry(it.value().id(), Subtask.verdictOf(it))))
                    .forEach(it -> verdicts.merge(it.getKey(), it.getValue(), (a, b) -> a.equals(b) ? a : a + "/" + b));
            return verdicts;
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {100, 101, 102, 103})
    void verdictsAreTheEngines(long seed) {
        Script script = Script.random(seed, 3000);
        Job job = start(script, 2, NEVER, NEVER, Map.of()).finish();

        assertThat(job.verdicts()).as("seed %d: %s", seed, script.rule()).isEqualTo(script.expected());
        assertThat(job.outputs.passed().size() + job.outputs.dropped().size())
                .isEqualTo(script.expected().size());
    }

    @Test
    void recoveryGivesTheOutputOfAnUnbrokenRun() {
        Script script = scriptThatNeedsItsWatermarkMidway();
        var restartOnce = Map.of(
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.attempts", "1",
                "restart-strategy.fixed-delay.delay", "0 s",
                "execution.checkpointing.interval", "1 d",
                "execution.checkpointing.checkpoints-after-tasks-finish", "false",
                "execution.checkpointing.dir", directory.toUri().toString());
        Job job = start(script, 2, MIDWAY, MIDWAY + 700, restartOnce);
        awaitPause(job);
        Cluster.get().triggerCheckpoint(job.id).join();
        job.plan.resumed.complete(null);

        assertThat(job.finish().verdicts()).isEqualTo(script.expected());
        assertThat(job.plan.failed).isDone();
        assertThat(job.plan.startedAt).isEqualTo(MIDWAY);
    }

    @Test
    void savepointRestoresAtParallelismThreeAndOne() {
        Script script = scriptThatNeedsItsWatermarkMidway();
        Job first = start(script, 2, MIDWAY, NEVER, Map.of());
        Map<String, String> savepoint = stopWithSavepoint(first);

        for (int parallelism : new int[] {3, 1}) {
            Map<Integer, String> verdicts = first.verdicts();
            Job second = start(script, parallelism, NEVER, NEVER, savepoint).finish();
            assertThat(second.plan.startedAt).isEqualTo(MIDWAY);
            verdicts.putAll(second.verdicts());
            assertThat(verdicts).isEqualTo(script.expected());
        }
    }

    /** Under a rule with no expiry, any state that was left in the savepoint would drop its key's lower row. */
    @Test
    void stateIsEmptyOnceAllKeysExpire() {
        List<Object> steps = new ArrayList<>();
        IntStream.range(0, 200).forEach(id -> steps.add(new Tick(id, "k" + id % 50, id, id)));
        steps.addAll(List.of(50L, 180L, 1000L, new Tick(200, "alive", 5, 1001)));
        int saveAt = steps.size();
        IntStream.range(0, 50).forEach(key -> steps.add(new Tick(300 + key, "k" + key, -1, 1001)));
        steps.add(new Tick(400, "alive", -1, 1001));
        Rule forever = bySymbol().watermark(WatermarkPolicy.external()).build();

        var savepoint = stopWithSavepoint(
                start(new Script(expiringAfter(100).build(), Tick::fill, steps), 2, saveAt, NEVER, Map.of()));
        Outputs<Tick> after = start(new Script(forever, Tick::fill, steps), 2, NEVER, NEVER, savepoint)
                .finish()
                .outputs;

        assertThat(after.passed()).hasSize(50);
        assertThat(after.dropped()).extracting(it -> it.value().symbol()).containsExactly("alive");
    }

    @Test
    void savepointOfAnIncompatibleRuleIsRefused() {
        Script script = scriptThatNeedsItsWatermarkMidway();
        var savepoint = stopWithSavepoint(start(script, 1, MIDWAY, NEVER, Map.of()));
        Rule unkeyed = Rule.builder()
                .orderBy(Tick.SEQUENCE.ascending(), Tick.SYMBOL.ascending())
                .dropLateRows()
                .build();

        assertThatThrownBy(() -> start(new Script(unkeyed, Tick::fill, script.steps()), 1, NEVER, NEVER, savepoint)
                        .finish())
                .rootCause()
                .hasMessageContainingAll("incompatible rule", "no key", "start afresh");
    }

    /** The rows just after the midway point are late, and no watermark comes before them to say so again. */
    private static Script scriptThatNeedsItsWatermarkMidway() {
        List<Object> steps = Script.randomSteps(new Random(7), 2 * MIDWAY);
        IntStream.range(0, 20).forEach(i -> steps.add(MIDWAY, new Tick(-1 - i, "late" + i, 1, 0)));
        var rule = expiringAfter(40).dropLateRows().dropTies().watermark(WatermarkPolicy.external());
        var script = new Script(rule.build(), Tick::fill, steps);
        assertThat(script.expected()).containsEntry(-1, "LATE").containsValues("PASS", "DUPLICATE", "OUT_OF_ORDER");
        return script;
    }

    private Job start(Script script, int parallelism, int pauseAt, int failAt, Map<String, String> extra) {
        var settings = new HashMap<>(extra);
        settings.put("state.backend.type", backend);
        var env = Cluster.environment(settings).setParallelism(parallelism);
        var plan = new Plan(script.steps(), pauseAt, failAt);
        @SuppressWarnings("deprecation")
        DataStream<Tick> ticks = env.addSource(new ScriptSource(plan), TypeInformation.of(Tick.class))
                .uid("script");
        var outputs = Outputs.of(
                Highwater.filter(ticks, script.rule(), script.filler()).uid("filter"));
        return new Job(Cluster.submit(env), plan, outputs);
    }

    /** Returns the settings that restore from it. */
    private Map<String, String> stopWithSavepoint(Job job) {
        awaitPause(job);
        String path = Cluster.get()
                .stopWithSavepoint(job.id, directory.toUri().toString(), false, SavepointFormatType.CANONICAL)
                .join();
        job.finish();
        return Map.of("execution.state-recovery.path", path);
    }

    private static void awaitPause(Job job) {
        CompletableFuture.anyOf(job.plan.paused, Cluster.end(job.id)).join();
        Cluster.awaitRunning(job.id);
    }
}
