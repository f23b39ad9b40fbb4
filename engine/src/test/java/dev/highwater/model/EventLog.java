package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.Listener;
import dev.highwater.RowView;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes down what a filter reports, in the terms of the {@link HoldingModel}. */
public final class EventLog implements Listener {
    public final Events events = new Events();

    private final Spec spec;
    private final List<Column> orderColumns;
    private final Map<Long, Step> rows = new HashMap<>();

    public EventLog(Spec spec, List<Step> steps) {
        this.spec = spec;
        orderColumns = Ranking.columns(spec.orders);
        steps.forEach(step -> rows.put(step.id(), step));
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        Values maximum = row.maximum();
        checkWhole(row);
        events.add(
                key(row),
                new Events.Judged(
                        row.handle(),
                        verdict,
                        row.wasHeld(),
                        row.watermark(),
                        maximum == null ? null : order(maximum)));
    }

    @Override
    public void onUndelivered(RowView row) {
        checkWhole(row);
        events.add(key(row), new Events.Undelivered(row.handle()));
    }

    @Override
    public void onWatermark(long watermark) {
        events.add(new Events.Watermark(watermark));
    }

    @Override
    public void onExpired(Values key, Values maximum) {
        events.addTrailing(key(key), new Events.Ended(order(maximum), false));
    }

    @Override
    public void onForgotten(Values key, Values maximum) {
        events.addTrailing(key(key), new Events.Ended(order(maximum), true));
    }

    @Override
    public void onSilent(Values key, Values maximum, long since) {
        events.addTrailing(key(key), new Events.Silent(order(maximum), since));
    }

    @Override
    public void onSilenceEnded(Values key, long eventTime) {
        events.add(key(key), new Events.SilenceEnded(eventTime));
    }

    @Override
    public void onResumedAt(Values key, Values maximum) {
        events.add(key(key), new Events.ResumedAt(order(maximum)));
    }

    @Override
    public void onLoss(Values key, Values session, long first, long last) {
        events.add(new Events.Loss(key(key), session(session), first, last));
    }

    @Override
    public void onGap(Values key, Values session, long first, long last, long attempt) {
        events.add(new Events.Ask(key(key), session(session), first, last, attempt));
    }

    public List<Object> key(Values values) {
        return read(spec.keys, values);
    }

    public List<Object> order(Values values) {
        return read(orderColumns, values);
    }

    private List<Object> session(Values values) {
        return order(values).subList(0, orderColumns.size() - 1);
    }

    private void checkWhole(RowView row) {
        Step step = rows.get(row.handle());
        byte[] payload = new byte[row.payload().capacity()];
        row.payload().getBytes(0, payload);
        if (!Arrays.equals(payload, step.payload())
                || !order(row).equals(Ranking.canonical(orderColumns, step.order()))
                || row.clock() != (spec.clockInRows ? step.clock() : WatermarkPolicy.NONE)
                || row.partition() != (spec.partitions == null ? 0 : step.partition())
                || row.eventTime() != (spec.timed ? step.time() : WatermarkPolicy.NONE)) {
            throw new AssertionError(step + " came back as " + row + " with " + Arrays.toString(payload));
        }
    }

    private static List<Object> read(List<Column> columns, Values values) {
        return Ranking.canonical(
                columns, columns.stream().map(values::getObject).toList());
    }
}
