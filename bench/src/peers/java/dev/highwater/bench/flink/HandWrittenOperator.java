package dev.highwater.bench.flink;

import dev.highwater.bench.Workload;
import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** What a good Flink user writes: one mutable value per key, and one timer that is registered again when early. */
public final class HandWrittenOperator extends OperatorDriver {
    public HandWrittenOperator(Workload workload) {
        super(events -> events.keyBy(event -> event.key, Types.LONG).process(new KeepInOrder(workload.expiry())));
    }

    /** A key's state, which Flink stores as a POJO. */
    public static final class Maximum {
        public long order = Long.MIN_VALUE;
        public long seen = Long.MIN_VALUE;
    }

    private static final class KeepInOrder extends KeyedProcessFunction<Long, Event, Event> {
        private static final long serialVersionUID = 1;

        private final long expiry;

        @SuppressWarnings("NullAway.Init")
        private transient ValueState<Maximum> state;

        KeepInOrder(long expiry) {
            this.expiry = expiry;
        }

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("maximum", Types.POJO(Maximum.class)));
        }

        @Override
        public void processElement(Event event, Context context, Collector<Event> out) throws IOException {
            long seen = Math.max(context.timestamp(), context.timerService().currentWatermark() + 1);
            Maximum maximum = state.value();
            if (maximum == null) {
                maximum = new Maximum();
                context.timerService().registerEventTimeTimer(seen + expiry - 1);
            }
            maximum.seen = Math.max(maximum.seen, seen);
            if (event.order >= maximum.order) {
                maximum.order = event.order;
                out.collect(event);
            }
            state.update(maximum);
        }

        @Override
        public void onTimer(long timestamp, OnTimerContext context, Collector<Event> out) throws IOException {
            long deadline = state.value().seen + expiry - 1;
            if (deadline <= context.timerService().currentWatermark()) {
                state.clear();
            } else {
                context.timerService().registerEventTimeTimer(deadline);
            }
        }
    }
}
