package dev.highwater.tools.feed;

import dev.highwater.Listener;
import dev.highwater.RowView;
import dev.highwater.Values;
import dev.highwater.Verdict;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The engine thread's end of a run: finds each row's record and hands both to the report. */
final class Delivery implements Listener {
    // Records that are not to be judged never enter the ring. They wait in a queue, each with the number of rows
    // that came before it, and are put back in their place here.

    private record Aside(long rowsBefore, long dataRows, Runnable call) {}

    private final Report report;
    private final DropDoubts doubts;
    private final EventFiles events;
    private final Queue<Aside> asides = new ConcurrentLinkedQueue<>();
    private Buffers buffers = new Buffers();
    private long rows;
    private long dataRows;
    private volatile long finished;

    Delivery(Report report, DropDoubts doubts, EventFiles events) {
        this.events = events;
        this.doubts = doubts;
        this.report = report;
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        deliverAsides();
        doubts.judged(row, verdict);
        long handle = row.handle();
        report.onRow(++dataRows, row, verdict, buffers.array(handle), Buffers.offset(handle), Buffers.length(handle));
        rows++;
    }

    @Override
    public void onBatchEnd() {
        finished = rows;
    }

    @Override
    public void onExpired(Values key, Values maximum) {
        report.onExpired(key, maximum);
    }

    @Override
    public void onLoss(Values key, Values session, long first, long last) {
        events.writeGap(key, first, last);
    }

    /** The number of rows whose records are no longer needed. Any thread. */
    long finished() {
        return finished;
    }

    /** Any thread. */
    void setAside(long rowsBefore, long dataRows, Runnable call) {
        asides.add(new Aside(rowsBefore, dataRows, call));
    }

    /** The reading thread may call this too, while the ring is empty. */
    void deliverAsides() {
        for (Aside next = asides.peek(); next != null && next.rowsBefore() == rows; next = asides.peek()) {
            dataRows = next.dataRows();
            asides.remove().call().run();
        }
    }

    /** For the reading thread, while the ring is empty. */
    void switchTo(Buffers next) {
        buffers = next;
    }
}
