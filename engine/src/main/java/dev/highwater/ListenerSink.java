package dev.highwater;

import dev.highwater.internal.core.Sink;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.format.SavedState;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Times;

/** Shows a filter's output to its listener, through views. */
final class ListenerSink implements Sink {
    private final Listener listener;
    private final long watermarkStep;
    private final RowView rowView;
    private final Values key;
    private final Values maximum;
    private long lastReported = Times.NONE;

    ListenerSink(Plan plan, Listener listener, long watermarkStep) {
        this.listener = listener;
        this.watermarkStep = watermarkStep;
        Entry blank = plan.newEntry();
        rowView = new RowView(plan, blank);
        key = new Values(blank.key);
        maximum = new Values(blank.order);
    }

    @Override
    public void startAt(long watermark) {
        lastReported = throttle(watermark);
    }

    @Override
    public void watermark(long watermark) {
        if (watermark > lastReported) {
            long reported = throttle(watermark);
            if (reported > lastReported) {
                lastReported = reported;
                listener.onWatermark(reported);
            }
        }
    }

    @Override
    public void row(Entry row, int outcome, long watermark, Entry compared) {
        listener.onRow(rowView.show(row, outcome, watermark, compared), Outcome.verdict(outcome));
    }

    @Override
    public void expired(Entry life) {
        listener.onExpired(key.show(life.key), maximum.show(life.order));
    }

    @Override
    public void forgotten(Entry life) {
        listener.onForgotten(key.show(life.key), maximum.show(life.order));
    }

    @Override
    public void silent(Entry life, long since) {
        listener.onSilent(key.show(life.key), maximum.show(life.order), since);
    }

    @Override
    public void silenceEnded(Entry entry) {
        listener.onSilenceEnded(key.show(entry.key), entry.eventTime());
    }

    @Override
    public void resumedAt(Entry point) {
        listener.onResumedAt(key.show(point.key), maximum.show(point.order));
    }

    @Override
    public void lost(Entry after, long first, long last) {
        listener.onLoss(key.show(after.key), maximum.show(after.order), first, last);
    }

    @Override
    public void gap(Entry after, long first, long last, long attempt) {
        listener.onGap(key.show(after.key), maximum.show(after.order), first, last, attempt);
    }

    @Override
    public void snapshot(SavedState state) {
        listener.onSnapshot(new Snapshot(state));
    }

    @Override
    public void reset() {
        listener.onReset();
    }

    @Override
    public void batchEnded() {
        listener.onBatchEnd();
    }

    @Override
    public void drained() {
        listener.onDrained();
    }

    @Override
    public void undelivered(Entry row) {
        listener.onUndelivered(rowView.show(row, Outcome.UNDECIDED, Times.NONE, row));
    }

    /** Rounds down to a multiple of the step. The end of time is reported as it is. */
    private long throttle(long watermark) {
        if (watermarkStep == 1 || watermark == Long.MAX_VALUE) {
            return watermark;
        }
        return Times.minus(watermark, Math.floorMod(watermark, watermarkStep));
    }
}
