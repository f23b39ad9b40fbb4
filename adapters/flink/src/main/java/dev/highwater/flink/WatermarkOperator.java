package dev.highwater.flink;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** A {@link Watermarker} of one input, which Flink can chain to that input. */
@SuppressWarnings("NullAway.Init") // Flink ships an operator first and initializes it afterwards.
final class WatermarkOperator<T> extends AbstractStreamOperator<T>
        implements OneInputStreamOperator<T, T>, BoundedOneInput {
    private static final long serialVersionUID = 1;

    private final WatermarkStrategy<T> strategy;

    private transient Watermarker<T> watermarker;

    WatermarkOperator(WatermarkStrategy<T> strategy) {
        this.strategy = strategy;
    }

    @Override
    public void open() throws Exception {
        super.open();
        watermarker = new Watermarker<>(
                strategy, 1, getContainingTask(), getProcessingTimeService(), getMetricGroup(), output);
    }

    @Override
    public void processElement(StreamRecord<T> record) {
        watermarker.onRecord(0, record);
    }

    @Override
    public void processWatermark(Watermark mark) {
        watermarker.onWatermark(0, mark);
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) {
        watermarker.onStatus(0, status);
    }

    @Override
    public void endInput() {
        watermarker.onStatus(0, WatermarkStatus.IDLE);
    }

    @Override
    public void close() throws Exception {
        if (watermarker != null) {
            watermarker.close();
        }
        super.close();
    }
}
