package dev.highwater.flink;

import dev.highwater.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.clusterframework.types.ResourceID;
import org.apache.flink.runtime.executiongraph.ExecutionGraphTestUtils;
import org.apache.flink.runtime.metrics.groups.AbstractMetricGroup;
import org.apache.flink.runtime.metrics.groups.TaskManagerMetricGroup;
import org.apache.flink.runtime.metrics.util.TestingMetricRegistry;
import org.apache.flink.runtime.operators.testutils.MockEnvironmentBuilder;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.OutputTag;

/** One subtask of the filter in Flink's operator harness, with no cluster. */
final class Subtask implements AutoCloseable {
    static final int KEY_GROUPS = 8;

    private static final OutputTag<Dropped<Tick>> DROPPED =
            new OutputTag<>("dropped", Dropped.typeOf(TypeInformation.of(Tick.class)));

    final KeyedOneInputStreamOperatorTestHarness<Key, Tick, Tick> harness;
    final List<StreamRecord<Dropped<Tick>>> dropped = new ArrayList<>();

    private final OutputTag<Silence> silent;
    private final OutputTag<Loss> lost;
    private final Map<String, Metric> metrics = new HashMap<>();

    Subtask(Rule rule, RowFiller<Tick> filler, int parallelism, int index, OperatorSubtaskState saved)
            throws Exception {
        var news = new News(rule);
        silent = news.subscribeToSilences();
        lost = news.subscribeToLosses();
        var registry = TestingMetricRegistry.builder()
                .setRegisterConsumer(this::register)
                .build();
        var group = TaskManagerMetricGroup.createTaskManagerMetricGroup(registry, "localhost", ResourceID.generate())
                .addJob(new JobID(), "job")
                .addTask(ExecutionGraphTestUtils.createExecutionAttemptId(), "task");
        harness = new KeyedOneInputStreamOperatorTestHarness<>(
                new FilterOperator<>(rule, filler, DROPPED, news),
                new RuleKeySelector<>(rule, filler),
                new KeyType(),
                new MockEnvironmentBuilder()
                        .setMaxParallelism(KEY_GROUPS)
                        .setParallelism(parallelism)
                        .setSubtaskIndex(index)
                        .setMetricGroup(group)
                        .build());
        harness.setup();
        harness.initializeState(saved);
        harness.open();
    }

    static Subtask of(Rule.Builder rule) throws Exception {
        return restore(rule, null);
    }

    static Subtask restore(Rule.Builder rule, OperatorSubtaskState saved) throws Exception {
        return new Subtask(rule.build(), Tick::fill, 1, 0, saved);
    }

    /** A symbol that Flink files under this key group. */
    static String keyIn(int keyGroup) {
        var selector = new RuleKeySelector<>(Tick.bySymbol().build(), Tick::fill);
        return IntStream.range(0, 1000)
                .mapToObj(i -> "k" + i)
                .filter(symbol -> keyGroup
                        == KeyGroupRangeAssignment.assignToKeyGroup(
                                selector.getKey(new Tick(0, symbol, 0, 0)), KEY_GROUPS))
                .findFirst()
                .orElseThrow();
    }

    String offer(String symbol, long sequence, long time) throws Exception {
        return offer(new Tick(0, symbol, sequence, time));
    }

    String offer(Tick tick) throws Exception {
        return offer(new StreamRecord<>(tick, tick.time()));
    }

    /** The record's verdict. */
    String offer(StreamRecord<Tick> record) throws Exception {
        harness.getOutput().clear();
        harness.processElement(record);
        if (!harness.getOutput().isEmpty()) {
            return "PASS";
        }
        StreamRecord<Dropped<Tick>> last = harness.getSideOutput(DROPPED).remove();
        dropped.add(last);
        return verdictOf(last.getValue());
    }

    static String verdictOf(Dropped<?> dropped) {
        return dropped.verdict() == null ? Script.UNREADABLE : dropped.verdict().name();
    }

    void watermark(long flinks) throws Exception {
        harness.processWatermark(flinks);
    }

    List<Silence> silences() {
        return valuesOf(silent);
    }

    List<Loss> losses() {
        return valuesOf(lost);
    }

    OperatorSubtaskState snapshot() throws Exception {
        return harness.snapshot(1, 1);
    }

    Map<String, Long> counters() {
        Map<String, Long> counts = new HashMap<>();
        metrics.forEach((name, metric) -> counts.put(name, ((Counter) metric).getCount()));
        return counts;
    }

    @Override
    public void close() {
        try {
            harness.close();
            harness.getEnvironment().close();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private <T> List<T> valuesOf(OutputTag<T> tag) {
        var records = harness.getSideOutput(tag);
        return records == null
                ? List.of()
                : records.stream().map(StreamRecord::getValue).toList();
    }

    private void register(Metric metric, String name, AbstractMetricGroup<?> group) {
        if (group.getMetricIdentifier(name).endsWith(".highwater." + name)) {
            metrics.put(name, metric);
        }
    }
}
