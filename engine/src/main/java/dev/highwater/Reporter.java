package dev.highwater;

import dev.highwater.internal.Words;
import org.jspecify.annotations.Nullable;

/** Tells the counters and the listener, if there is one, what the pipeline did. */
final class Reporter {
    private final @Nullable Listener listener;
    private final Counters counters;
    private final long watermarkStep;
    private final RowView rowView;
    private final Values endedKey;
    private final Values endedMaximum;

    private long lastReported = Times.NONE;

    Reporter(
            Layout layout,
            @Nullable Listener listener,
            Counters counters,
            long watermarkStep,
            Words compared,
            Sweeper sweeper) {
        this.listener = listener;
        this.counters = counters;
        this.watermarkStep = watermarkStep;
        rowView = new RowView(layout, compared);
        endedKey = new Values(layout.key, sweeper.endedKey);
        endedMaximum = new Values(layout.order, sweeper.endedMaximum);
    }

    /** Takes a restored watermark, which the listener of an earlier run has heard. */
    void resumeAt(long watermark) {
        lastReported = throttle(watermark);
        counters.set(Counters.WATERMARK, watermark);
    }

    void watermark(long watermark) {
        counters.set(Counters.WATERMARK, watermark);
        if (listener != null && watermark > lastReported) {
            long reported = throttle(watermark);
            if (reported > lastReported) {
                lastReported = reported;
                listener.onWatermark(reported);
            }
        }
    }

    void row(Entry row, int outcome, long watermark) {
        if (listener != null) {
            listener.onRow(rowView.show(row, outcome, watermark), Outcome.verdict(outcome));
        }
    }

    void expired() {
        counters.increment(Counters.KEYS_EXPIRED);
        if (listener != null) {
            listener.onExpired(endedKey, endedMaximum);
        }
    }

    void forgotten() {
        counters.increment(Counters.KEYS_FORGOTTEN);
        if (listener != null) {
            listener.onForgotten(endedKey, endedMaximum);
        }
    }

    void reset() {
        resumeAt(Times.NONE);
        counters.increment(Counters.RESETS);
        if (listener != null) {
            listener.onReset();
        }
    }

    /** Rounds down to a multiple of the step. The end of time is reported as it is. */
    private long throttle(long watermark) {
        if (watermarkStep == 1 || watermark == Long.MAX_VALUE) {
            return watermark;
        }
        return Times.minus(watermark, Math.floorMod(watermark, watermarkStep));
    }
}
