package dev.highwater.flink;

import static dev.highwater.flink.Tick.bySymbol;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The way from a stream to the filter, under a rule with a policy. No job here sets a uid. */
@ExtendWith(Cluster.class)
@Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ShuffleTest {
    private static final Rule RULE =
            bySymbol().watermark(WatermarkPolicy.limitingLag(0)).build();
    private static final int ROWS_PER_SUBTASK = 5000;
    private static final Map<String, String> UNALIGNED =
            Map.of("execution.checkpointing.interval", "1 d", "execution.checkpointing.unaligned.enabled", "true");

    private final List<Feed> feeds = new ArrayList<>();

    enum Shape {
        PLAIN,
        FORWARDED,
        EVEN_UNION,
        WIDE_THEN_NARROW,
        NARROW_THEN_WIDE,
        NESTED_UNION,
        RESCALED_IN_A_UNION,
        REBALANCED,
        REBALANCED_UNION,
        KEYED_BY_ANOTHER_FIELD,
        NARROWED_AFTERWARDS
    }

    @ParameterizedTest
    @EnumSource
    void rowsOfAKeyKeepTheirOrder(Shape shape) {
        var env = Cluster.environment(Map.of());
        Outputs<Tick> outputs = build(shape, env);

        assertEveryRowPasses(env.getStreamGraph().getJobGraph(), outputs);
    }

    /** As an autoscaler does, which sets each task's parallelism once the job is built. */
    @Test
    void rowsOfAKeyKeepTheirOrderWhenTheTaskAfterAUnionIsWidened() {
        var env = Cluster.environment(Map.of());
        Outputs<Tick> outputs = filter(source(env, 1).union(source(env, 1)));
        JobGraph job = env.getStreamGraph().getJobGraph();
        assertThat(job.getVertices())
                .filteredOn(task -> task.getName().equals("Highwater watermarks"))
                .singleElement()
                .satisfies(task -> task.setParallelism(3));

        assertEveryRowPasses(job, outputs);
    }

    /** Flink derives the id under which it files an operator's state from the shape of the whole job. */
    @ParameterizedTest
    @EnumSource
    void operatorsKeepTheirVersion1Ids(Shape shape) throws IOException {
        var saved = new Properties();
        try (InputStream in = ShuffleTest.class.getResourceAsStream("v1/operators.properties")) {
            saved.load(in);
        }

        assertThat(operatorIds(shape, Map.of())).isEqualTo(saved.getProperty(shape.name()));
    }

    @ParameterizedTest
    @EnumSource
    void jobBuildsWithUnalignedCheckpoints(Shape shape) {
        assertThat(operatorIds(shape, UNALIGNED)).isEqualTo(operatorIds(shape, Map.of()));
    }

    /**
     * Both were taken at parallelism 2. Key "a" had passed 5, and rows 100 to 299, each of its own key, were in flight:
     * after the policy in the union's, and before it in the other. Stale rows with negative ids held them up.
     */
    @ParameterizedTest(name = "{0} at parallelism {1}")
    @CsvSource({"union, 1", "union, 2", "union, 3", "rebalanced, 1", "rebalanced, 2", "rebalanced, 3"})
    void version1UnalignedCheckpointRestoresWithItsRowsInFlight(String name, int parallelism) throws Exception {
        Path checkpoint = Path.of(ShuffleTest.class.getResource("v1/" + name).toURI());
        var env = Cluster.environment(
                Map.of("execution.state-recovery.path", checkpoint.toUri().toString()));
        DataStream<Tick> first = source(env, parallelism);
        Outputs<Tick> outputs = filter(name.equals("union") ? first.union(source(env, 1)) : first.rebalance());
        feeds.get(0).send(0, new Tick(1, "a", 4, 0));
        feeds.forEach(Feed::end);
        Cluster.run(env);

        assertThat(outputs.dropped())
                .extracting(it -> it.value().id())
                .filteredOn(id -> id >= 0)
                .containsExactly(1);
        assertThat(outputs.passed())
                .extracting(Tick::id)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(100, 300).boxed().toList());
    }

    private void assertEveryRowPasses(JobGraph job, Outputs<Tick> outputs) {
        int rows = 0;
        for (Feed feed : feeds) {
            for (int subtask = 0; subtask < feed.parallelism; subtask++) {
                String prefix = rows + "/";
                for (int i = 0; i < ROWS_PER_SUBTASK; i++) {
                    feed.send(subtask, new Tick(rows++, prefix + i % 7, i, i));
                }
            }
            feed.end();
        }
        Cluster.end(Cluster.get().submitJob(job).join().getJobID()).join();

        assertThat(outputs.dropped().size()).isZero();
        assertThat(outputs.passed().size()).isEqualTo(rows);
    }

    /** The ids, task by task. */
    private String operatorIds(Shape shape, Map<String, String> settings) {
        var env = Cluster.environment(settings);
        build(shape, env);
        return Stream.of(env.getStreamGraph().getJobGraph().getVerticesAsArray())
                .map(task -> task.getOperatorIDs().stream()
                        .map(ids -> ids.getGeneratedOperatorID().toHexString())
                        .collect(Collectors.joining("+")))
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private Outputs<Tick> build(Shape shape, StreamExecutionEnvironment env) {
        DataStreamSource<Tick> two = source(env, 2);
        Outputs<Tick> outputs = filter(
                switch (shape) {
                    case PLAIN -> two;
                    case NARROWED_AFTERWARDS -> two.setParallelism(3);
                    case FORWARDED -> two.forward();
                    case EVEN_UNION -> two.union(source(env, 2));
                    case WIDE_THEN_NARROW -> two.union(source(env, 1));
                    case NARROW_THEN_WIDE -> two.union(source(env, 3));
                    case NESTED_UNION -> two.union(source(env, 2).union(source(env, 1)));
                    case RESCALED_IN_A_UNION -> two.union(source(env, 1).rescale());
                    case REBALANCED_UNION -> two.union(source(env, 1)).rebalance();
                    case REBALANCED -> two.rebalance();
                    case KEYED_BY_ANOTHER_FIELD -> two.keyBy(Tick::id);
                });
        two.setParallelism(2);
        return outputs;
    }

    private DataStreamSource<Tick> source(StreamExecutionEnvironment env, int parallelism) {
        var feed = new Feed(parallelism);
        feeds.add(feed);
        return feed.in(env);
    }

    private static Outputs<Tick> filter(DataStream<Tick> ticks) {
        return Outputs.of(Highwater.filter(ticks, RULE, Tick::fill));
    }
}
