package dev.highwater.tools.feed;

import dev.highwater.Commands;
import dev.highwater.Counters;
import dev.highwater.Listener;
import dev.highwater.Resequencer;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.codecs.RecordReader;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/** Judges on the reading thread, for a rule that holds rows back or has something to report while none come. */
final class DirectConveyor implements Conveyor, Listener {
    // A held record outlives its buffer, so it travels as the row's payload, and may be too long for a slot of a ring.
    // And what the clock alone brings about must be written and flushed by the thread that flushes all else.

    private final Report report;
    private final DropDoubts doubts;
    private final EventFiles events;
    private final Row row;
    private final Resequencer resequencer;
    private final ExpandableArrayBuffer record = new ExpandableArrayBuffer();

    DirectConveyor(Rule rule, Resequencer.Builder builder, Report report, DropDoubts doubts, EventFiles events) {
        this.report = report;
        this.doubts = doubts;
        this.events = events;
        row = rule.newRow();
        resequencer = builder.build(this);
    }

    @Override
    public Row rowFor(int length) {
        return row;
    }

    @Override
    public void send(Row row, RecordReader reader, long number) {
        resequencer.offer(row.handle(number).payload(reader.buffer(), reader.offset(), reader.length()));
    }

    @Override
    public void setAside(long dataRows, int length, Runnable call) {
        call.run();
    }

    @Override
    public void deliverAll() {
        resequencer.flush();
    }

    @Override
    public boolean poll() {
        resequencer.poll();
        return true;
    }

    @Override
    public Commands commands() {
        return resequencer;
    }

    @Override
    public Counters counters() {
        return resequencer.counters();
    }

    /** Rows are still held only if the run has failed. They were read before the fault, so they are written too. */
    @Override
    public void close() {
        boolean holds = counters().rowsHeld() > 0;
        resequencer.close();
        if (holds) {
            report.onPause();
        }
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        doubts.judged(row, verdict);
        DirectBuffer payload = row.payload();
        record.putBytes(0, payload, 0, payload.capacity());
        report.onRow(row.handle(), row, verdict, record.byteArray(), 0, payload.capacity());
    }

    @Override
    public void onExpired(Values key, Values maximum) {
        report.onExpired(key, maximum);
    }

    @Override
    public void onLoss(Values key, Values session, long first, long last) {
        events.writeGap(key, first, last);
    }

    @Override
    public void onSilent(Values key, Values maximum, long since) {
        events.writeSilence(key, true, since);
    }

    @Override
    public void onSilenceEnded(Values key, long eventTime) {
        events.writeSilence(key, false, eventTime);
    }
}
