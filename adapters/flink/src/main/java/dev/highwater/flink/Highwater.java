package dev.highwater.flink;

import dev.highwater.Column;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.types.Row;
import org.apache.flink.util.OutputTag;

/** Adds a {@link Rule} to a Flink job. These methods only build the job, and keep no state of their own. */
public final class Highwater {
    private Highwater() {}

    /**
     * Shuffles the stream by the rule's key and judges each record.
     *
     * <p>If the rule was given a watermark policy other than {@link WatermarkPolicy#external()}, that policy replaces the
     * stream's watermarks from here on. Otherwise the stream's own watermarks drive expiry.
     *
     * @throws IllegalArgumentException naming an option of the rule, or of the job, that cannot work on Flink
     */
    public static <T> Filtered<T> filter(DataStream<T> stream, Rule rule, RowFiller<T> filler) {
        Options.requireSupported(rule);
        Options.requireStreaming(stream.getExecutionEnvironment().getConfiguration());
        RowFiller<T> cleaned = stream.getExecutionEnvironment().clean(Objects.requireNonNull(filler, "filler"));
        DataStream<T> watermarker = Options.makesWatermarks(rule) ? WatermarkStage.after(stream, rule, cleaned) : null;
        var dropped = new OutputTag<>("highwater-dropped", Dropped.typeOf(stream.getType()));
        var news = new News(rule);
        SingleOutputStreamOperator<T> filter = (watermarker == null ? stream : watermarker)
                .keyBy(new RuleKeySelector<>(rule, cleaned), new KeyType())
                .transform("Highwater", stream.getType(), new FilterOperator<>(rule, cleaned, dropped, news));
        return new Filtered<>(watermarker, filter, dropped, news);
    }

    /**
     * Does {@link #filter} with each column read from the field of its name. The event time is the Flink timestamp.
     *
     * @throws IllegalArgumentException also if the stream's type shows that a field is missing or does not fit its column
     */
    public static Filtered<Row> filterRows(DataStream<Row> rows, Rule rule) {
        return filter(rows, rule, new FieldFiller(rows.getType(), rule, null));
    }

    /**
     * Does {@link #filterRows(DataStream, Rule)} with the event time read from a field, which holds a timestamp or a
     * whole number of milliseconds.
     */
    public static Filtered<Row> filterRows(DataStream<Row> rows, Rule rule, String timeField) {
        return filter(
                rows, rule, new FieldFiller(rows.getType(), rule, Objects.requireNonNull(timeField, "timeField")));
    }

    /**
     * The column that has this field's name and type, from which to build a rule. The field may be a boxed primitive,
     * {@code String}, {@code byte[]}, {@code Instant}, {@code java.sql.Timestamp}, {@code LocalDateTime} (taken as UTC),
     * {@code LocalDate}, {@code java.sql.Date}, {@code BigDecimal} or {@code BigInteger}. A whole number also fits a serial
     * column of your own.
     *
     * @throws IllegalArgumentException if the stream's type has no such field, or no column can hold it
     */
    public static Column column(DataStream<Row> rows, String field) {
        return RowField.columnOf(rows.getType(), field);
    }

    /**
     * A policy as a Flink strategy, over timestamps in milliseconds. Given to a source, it runs once for each split.
     * Add {@code withTimestampAssigner} and {@code withIdleness} as with any other.
     *
     * @throws IllegalArgumentException if one of the policy's durations is finer than a millisecond
     */
    public static <T> WatermarkStrategy<T> watermarks(WatermarkPolicy.Factory policy) {
        policy.create(TimeUnit.MILLISECONDS, () -> WatermarkPolicy.NONE);
        return context -> new PolicyWatermarks<>(policy, new RisingClock(System::currentTimeMillis));
    }
}
