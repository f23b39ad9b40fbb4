package dev.highwater.flink;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.operators.AbstractInput;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.BoundedMultiInput;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.MultipleInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** A {@link Watermarker} of the streams of a union, each of which comes through a {@link FirstChannel}. */
@SuppressWarnings("NullAway.Init") // Flink makes an operator first and opens it afterwards.
final class UnionWatermarkOperator<T> extends AbstractStreamOperatorV2<T>
        implements MultipleInputStreamOperator<T>, BoundedMultiInput {
    private static final long serialVersionUID = 1;

    private final WatermarkStrategy<T> strategy;
    private final transient StreamTask<?, ?> task;

    /** Whether each input sends its records here. Its watermarks and status come either way. */
    private final boolean[] feeds;

    private transient Watermarker<T> watermarker;

    private UnionWatermarkOperator(StreamOperatorParameters<T> parameters, WatermarkStrategy<T> strategy, int inputs) {
        super(parameters, inputs);
        this.strategy = strategy;
        task = parameters.getContainingTask();
        feeds = new boolean[inputs];
    }

    @Override
    public void open() throws Exception {
        super.open();
        watermarker = new Watermarker<>(strategy, feeds.length, task, processingTimeService, metrics, output);
        var edges = config.getInPhysicalEdges(getUserCodeClassloader());
        for (int gate = 0; gate < feeds.length; gate++) {
            int input = edges.get(gate).getTypeNumber() - 1;
            feeds[input] = FirstChannel.leadsTo(task.getEnvironment().getInputGate(gate));
            if (!feeds[input]) {
                watermarker.ignore(input);
            }
        }
    }

    @Override
    @SuppressWarnings("rawtypes")
    public List<Input> getInputs() {
        return IntStream.range(0, feeds.length).<Input>mapToObj(Branch::new).toList();
    }

    @Override
    public void endInput(int numberFromOne) {
        watermarker.onStatus(numberFromOne - 1, WatermarkStatus.IDLE);
    }

    @Override
    public void close() throws Exception {
        if (watermarker != null) {
            watermarker.close();
        }
        super.close();
    }

    @SuppressWarnings("unchecked") // AbstractInput itself has an unchecked override.
    private final class Branch extends AbstractInput<T, T> {
        private final int index;

        Branch(int index) {
            super(UnionWatermarkOperator.this, index + 1);
            this.index = index;
        }

        @Override
        public void processElement(StreamRecord<T> record) {
            watermarker.onRecord(index, record);
        }

        @Override
        public void processWatermark(Watermark mark) {
            watermarker.onWatermark(index, mark);
        }

        @Override
        public void processWatermarkStatus(WatermarkStatus status) {
            if (feeds[index]) {
                watermarker.onStatus(index, status);
            }
        }
    }

    static final class UnionFactory<T> extends AbstractStreamOperatorFactory<T> {
        private static final long serialVersionUID = 1;

        private final WatermarkStrategy<T> strategy;
        private final int inputs;

        UnionFactory(WatermarkStrategy<T> strategy, int inputs) {
            this.strategy = strategy;
            this.inputs = inputs;
        }

        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <O extends StreamOperator<T>> O createStreamOperator(StreamOperatorParameters<T> parameters) {
            return (O) new UnionWatermarkOperator<>(parameters, strategy, inputs);
        }

        @Override
        @SuppressWarnings("rawtypes")
        public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader loader) {
            return UnionWatermarkOperator.class;
        }
    }
}
