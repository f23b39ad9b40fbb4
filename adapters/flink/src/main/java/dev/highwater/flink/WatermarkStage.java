package dev.highwater.flink;

import dev.highwater.Rule;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.transformations.MultipleInputTransformation;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.SideOutputTransformation;
import org.apache.flink.streaming.api.transformations.SourceTransformationWrapper;
import org.apache.flink.streaming.api.transformations.UnionTransformation;

/** Adds the operator that runs a rule's policy to a job, so that all of a key's rows from one subtask take one path. */
final class WatermarkStage<T> {
    // Saved state limits the choice. Flink derives the id of an operator with no uid from the job's nodes and their
    // chaining, so the stage is one node, chained only to a lone input of its own parallelism. And if no edge into it
    // is pointwise, an unaligned checkpoint may hold rows in flight on them, so they stay all to all, and go by key.
    private static final String NAME = "Highwater watermarks";

    private final DataStream<T> stream;
    private final Rule rule;
    private final RowFiller<T> filler;
    private final int parallelism;

    private WatermarkStage(DataStream<T> stream, Rule rule, RowFiller<T> filler) {
        this.stream = stream;
        this.rule = rule;
        this.filler = filler;
        parallelism = stream.getParallelism();
    }

    /** The stream with the policy's watermarks. Its transformation is the operator. */
    static <T> DataStream<T> after(DataStream<T> stream, Rule rule, RowFiller<T> filler) {
        Transformation<T> operator = new WatermarkStage<>(stream, rule, filler).operator();
        StreamExecutionEnvironment env = stream.getExecutionEnvironment();
        env.addOperator(operator);
        return new DataStream<>(env, operator);
    }

    private Transformation<T> operator() {
        List<Transformation<?>> branches =
                branchesOf(stream.getTransformation()).toList();
        return branches.size() > 1 && hasPointwiseEdge(stream.getTransformation()) ? ofUnion(branches) : ofOneInput();
    }

    private Transformation<T> ofUnion(List<Transformation<?>> branches) {
        var factory = new UnionWatermarkOperator.UnionFactory<>(RuleWatermarks.strategy(rule, filler), branches.size());
        var operator = new MultipleInputTransformation<>(NAME, factory, stream.getType(), parallelism, false);
        branches.forEach(branch -> operator.addInput(new PartitionTransformation<>(branch, new FirstChannel<>())));
        return operator;
    }

    private Transformation<T> ofOneInput() {
        var watermarks = new WatermarkOperator<>(RuleWatermarks.strategy(rule, filler));
        var operator =
                new OneInputTransformation<>(new Route(), NAME, watermarks, stream.getType(), parallelism, false);
        operator.setChainingStrategy(ChainingStrategy.ALWAYS);
        return operator;
    }

    /** The streams that make up this one, without the partitioning that the filter's own shuffle would override. */
    private static Stream<Transformation<?>> branchesOf(Transformation<?> input) {
        return input instanceof UnionTransformation || input instanceof PartitionTransformation
                ? input.getInputs().stream().flatMap(WatermarkStage::branchesOf)
                : Stream.of(input);
    }

    /** Whether, left to itself, Flink would join some branch to the operator subtask by subtask. */
    private boolean hasPointwiseEdge(Transformation<?> input) {
        if (input instanceof PartitionTransformation<?> partition) {
            return partition.getPartitioner().isPointwise();
        }
        return input instanceof UnionTransformation
                ? input.getInputs().stream().anyMatch(this::hasPointwiseEdge)
                : isAsWide(input);
    }

    private boolean isAsWide(Transformation<?> branch) {
        return branch instanceof SideOutputTransformation
                ? isAsWide(branch.getInputs().get(0))
                : resolved(branch.getParallelism()) == resolved(parallelism);
    }

    private int resolved(int requested) {
        return requested == ExecutionConfig.PARALLELISM_DEFAULT
                ? stream.getExecutionEnvironment().getParallelism()
                : requested;
    }

    /** The way into the one input. Flink asks for it when the job is whole, and no parallelism can be set any more. */
    private final class Route extends SourceTransformationWrapper<T> {
        Route() {
            super(stream.getTransformation());
        }

        @Override
        public Transformation<T> getInput() {
            Transformation<T> input = super.getInput();
            List<Transformation<?>> branches = branchesOf(input).toList();
            if (branches.size() == 1 && isAsWide(branches.get(0)) && hasPointwiseEdge(input)) {
                return input;
            }
            return new PartitionTransformation<>(input, new KeyChannel<>(rule, filler));
        }
    }
}
