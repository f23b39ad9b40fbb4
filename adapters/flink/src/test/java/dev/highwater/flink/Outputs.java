package dev.highwater.flink;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** Everything that leaves a filter, including what a recovery repeats. */
record Outputs<T>(Queue<T> passed, Queue<Dropped<T>> dropped) {
    static <T> Outputs<T> of(Filtered<T> filtered) {
        var shared = new Shared<>(new Outputs<T>(new ConcurrentLinkedQueue<>(), new ConcurrentLinkedQueue<>()));
        filtered.passed()
                .map(value -> shared.get().passed().add(value), Types.BOOLEAN)
                .sinkTo(new DiscardingSink<>());
        // The shuffle sends dropped records through their serializer.
        filtered.dropped()
                .rebalance()
                .map(value -> shared.get().dropped().add(value), Types.BOOLEAN)
                .sinkTo(new DiscardingSink<>());
        return shared.get();
    }
}
