package dev.highwater.flink;

import dev.highwater.Keeper;
import java.util.function.Supplier;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Counts what happens to Flink's current key, and sends it to the side outputs that are read. */
record NewsSender(News news, Keeper keeper, Supplier<Key> current, FilterMetrics counts, Output<?> output) {
    void expiry(long[] state) {
        if (news.silent != null) {
            silence(state, Silence.Kind.EXPIRED, keeper.judge().deadline(state));
        }
    }

    void silence(long[] state, Silence.Kind kind, long time) {
        if (kind == Silence.Kind.SILENT) {
            counts.silences.inc();
        }
        if (news.silent != null) {
            var silence = new Silence(news.key(keeper, current.get()), news.maximum(keeper, state), kind, time);
            output.collect(news.silent, new StreamRecord<>(silence, time));
        }
    }

    /** The record has the event time of the row after the loss. */
    void loss(long[] state, long first, long last) {
        counts.losses.inc();
        if (news.lost != null) {
            var record = new StreamRecord<>(
                    new Loss(news.key(keeper, current.get()), news.maximum(keeper, state), first, last));
            if (news.isTimed()) {
                record.setTimestamp(keeper.judge().eventTime());
            }
            output.collect(news.lost, record);
        }
    }
}
