package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.format.SavedRows;
import dev.highwater.internal.hold.TimeQueue;
import dev.highwater.internal.rule.Holding;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.table.Memory;
import dev.highwater.internal.time.Timeline;
import java.util.function.Consumer;

/** Holds rows between steps 4 and 5, and gives them to the judge in order of event time as the watermark reaches them. */
final class Sorter extends Inlet implements Holder {
    private final Shape shape;
    private final Holding holding;
    private final Intake intake;
    private final Timeline timeline;
    private final TableJudge judge;
    private final Reporter reporter;
    private final Tally tally;
    private final TimeQueue queue;
    private final Entry leaving;
    private final Entry longs;

    Sorter(Plan plan, Memory memory, Timeline timeline, TableJudge judge, Reporter reporter, Tally tally) {
        this.timeline = timeline;
        this.judge = judge;
        this.reporter = reporter;
        this.tally = tally;
        shape = plan.shape();
        holding = plan.holding();
        intake = new Intake(plan.decision(), timeline, tally);
        queue = new TimeQueue(plan, memory);
        leaving = plan.newEntry();
        longs = plan.newEntry();
    }

    @Override
    public int offer(Entry row) {
        long time = row.eventTime();
        int screened = intake.screen(shape, time, row);
        if (screened == Outcome.UNDECIDED && time > timeline.watermark()) {
            return hold(row);
        }
        // A row that is due already is not copied. It leaves after the held rows that are no later.
        climbTo(screened == Outcome.UNDECIDED ? time : timeline.watermark());
        int outcome = judge.conclude(row, screened);
        catchUp();
        return outcome;
    }

    @Override
    public int offer(Entry row, long hash) {
        return offer(row);
    }

    @Override
    public int offer(long key, long order, long eventTime) {
        longs.key.set(key);
        longs.order.set(order ^ longs.order.tuple.flip(0));
        longs.eventTime(eventTime);
        return offer(longs);
    }

    @Override
    public void stampLongs(long clock) {
        longs.clock(clock);
    }

    @Override
    public void catchUp() {
        climbTo(timeline.watermark());
    }

    @Override
    public void release(Entry key) {
        Words wanted = key.key.packed();
        queue.retain(leaving, row -> {
            boolean stays = Encoding.mismatch(row.key.packed(), wanted) >= 0;
            if (!stays) {
                judge.conclude(row, Outcome.UNDECIDED);
            }
            return stays;
        });
    }

    @Override
    public boolean releaseAll(boolean withWatermark) {
        boolean any = queue.size() > 0;
        while (queue.size() > 0) {
            if (withWatermark) {
                hurry();
            } else {
                queue.takeFirst(leaving);
                judge.conclude(leaving, Outcome.UNDECIDED);
            }
        }
        return any;
    }

    @Override
    public SavedRows save() {
        if (queue.size() == 0) {
            return SavedRows.NONE;
        }
        var out = new SavedRows.Writer(SavedRows.SORTED);
        queue.forEach(leaving, out::row);
        return out.finish(queue.size());
    }

    @Override
    public void restore(SavedRows rows, boolean clockContinues) {
        for (SavedRows.Reader in = rows.newReader(); in.hasMore(); ) {
            queue.add(in.row(leaving));
        }
    }

    @Override
    public void abandon(Consumer<Entry> undelivered) {
        if (tally.get(Tally.ROWS_HELD) > queue.size()) {
            undelivered.accept(leaving);
        }
        while (queue.size() > 0) {
            queue.takeFirst(leaving);
            undelivered.accept(leaving);
        }
    }

    private int hold(Entry row) {
        queue.add(row);
        tally.increment(Tally.ROWS_HELD);
        releaseThrough(timeline.watermark());
        while (holding.isOverLimit(queue.size(), queue.bytes())) {
            hurry();
        }
        advanceTo(timeline.watermark());
        return row.eventTime() > timeline.watermark() ? Outcome.HELD : Outcome.RELEASED;
    }

    /** Makes the first row due. */
    private void hurry() {
        timeline.raise(queue.firstTime());
        catchUp();
    }

    private void climbTo(long watermark) {
        releaseThrough(watermark);
        advanceTo(watermark);
    }

    /** The watermark of steps 5 to 8 stops at each row on the way. */
    private void releaseThrough(long watermark) {
        while (queue.firstTime() <= watermark && queue.size() > 0) {
            advanceTo(queue.firstTime());
            queue.takeFirst(leaving);
            judge.conclude(leaving, Outcome.UNDECIDED);
        }
    }

    private void advanceTo(long watermark) {
        if (watermark > tally.watermark()) {
            reporter.advanceTo(watermark);
        }
    }
}
