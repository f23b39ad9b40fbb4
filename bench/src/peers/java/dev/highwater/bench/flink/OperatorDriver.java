package dev.highwater.bench.flink;

import dev.highwater.bench.Contender;
import dev.highwater.bench.RowBlock;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.InstantiationUtil;

/** Drives the keyed operator of a job through Flink's test harness, with no cluster, shuffle or serialization. */
abstract class OperatorDriver implements Contender {
    /** Flink's watermarks are periodic. No verdict of these workloads depends on the period. */
    private static final int ROWS_PER_WATERMARK = 1024;

    private static final int KEY_GROUPS = 128;

    private final KeyedOneInputStreamOperatorTestHarness<?, Event, Event> harness;
    private final PassCounter output = new PassCounter();
    private final Event event = new Event();
    private final StreamRecord<Event> record = new StreamRecord<>(event);
    private long highestTime = Long.MIN_VALUE;

    OperatorDriver(UnaryOperator<DataStream<Event>> job) {
        DataStream<Event> filtered = job.apply(new StreamExecutionEnvironment().fromData(event));
        try {
            harness = harnessOf((OneInputTransformation<?, Event>) filtered.getTransformation());
            harness.setStateBackend(new HashMapStateBackend());
            harness.setOutputCreator(serializer -> output);
            harness.open();
        } catch (Exception e) {
            throw new IllegalStateException("cannot open the operator", e);
        }
    }

    @Override
    public final long judge(RowBlock rows) {
        long before = output.passed;
        try {
            for (int from = 0; from < rows.count; from += ROWS_PER_WATERMARK) {
                feed(rows, from, Math.min(rows.count, from + ROWS_PER_WATERMARK));
                harness.processWatermark(highestTime - 1);
            }
        } catch (Exception e) {
            throw new IllegalStateException("the operator failed", e);
        }
        return output.passed - before;
    }

    @Override
    public final void close() {
        try {
            harness.close();
        } catch (Exception e) {
            throw new IllegalStateException("cannot close the operator", e);
        }
    }

    private void feed(RowBlock rows, int from, int to) throws Exception {
        for (int i = from; i < to; i++) {
            event.key = rows.keys[i];
            event.order = rows.orders[i];
            highestTime = Math.max(highestTime, rows.times[i]);
            harness.processElement(record.replace(event, rows.times[i]));
        }
    }

    /** The operator is copied through its serialized form, as it is on its way to a cluster. */
    @SuppressWarnings("unchecked")
    private static <K> KeyedOneInputStreamOperatorTestHarness<K, Event, Event> harnessOf(
            OneInputTransformation<?, Event> keyed) throws Exception {
        StreamOperatorFactory<Event> operator = InstantiationUtil.clone(keyed.getOperatorFactory());
        return new KeyedOneInputStreamOperatorTestHarness<>(
                operator,
                (KeySelector<Event, K>) keyed.getStateKeySelector(),
                (TypeInformation<K>) keyed.getStateKeyType(),
                KEY_GROUPS,
                1,
                0);
    }
}
