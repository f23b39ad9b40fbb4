package dev.highwater.flink;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * The streams that leave a filter. Every record is in exactly one of the first two. For the thread that builds the job.
 *
 * @param <T> the type of the records
 */
public final class Filtered<T> {
    private final @Nullable DataStream<T> watermarker;
    private final SingleOutputStreamOperator<T> filter;
    private final OutputTag<Dropped<T>> droppedTag;
    private final News news;

    Filtered(
            @Nullable DataStream<T> watermarker,
            SingleOutputStreamOperator<T> filter,
            OutputTag<Dropped<T>> droppedTag,
            News news) {
        this.watermarker = watermarker;
        this.filter = filter;
        this.droppedTag = droppedTag;
        this.news = news;
    }

    /** The records that pass. This is also the operator, on which to set a name or a parallelism. */
    public SingleOutputStreamOperator<T> passed() {
        return filter;
    }

    /** The records that were dropped or could not be read, as a side output. */
    public DataStream<Dropped<T>> dropped() {
        return filter.getSideOutput(droppedTag);
    }

    /** The keys that expire, and under {@code silentAfter} those that fall silent and resume, as a side output. */
    public DataStream<Silence> silent() {
        return filter.getSideOutput(news.subscribeToSilences());
    }

    /** The sequence numbers that passing rows skip, under {@code reportLosses}, as a side output. */
    public DataStream<Loss> lost() {
        return filter.getSideOutput(news.subscribeToLosses());
    }

    /** Gives the filter's operators stable ids, by which a changed job finds their state in a savepoint. */
    public Filtered<T> uid(String uid) {
        filter.uid(uid);
        if (watermarker != null) {
            watermarker.getTransformation().setUid(uid + "-watermarks");
        }
        return this;
    }
}
