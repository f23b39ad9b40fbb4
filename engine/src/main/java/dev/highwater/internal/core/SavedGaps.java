package dev.highwater.internal.core;

import dev.highwater.StateException;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.format.SavedRows;
import dev.highwater.internal.hold.Items;
import dev.highwater.internal.hold.Schedule;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Times;

/** Copies the rows and heartbeats that wait behind holes to a snapshot, and back. */
record SavedGaps(Plan plan, Items items, Schedule schedule, Lane lane) {
    //   | clock | item ... |, in order of arrival
    //
    //   item:  | flags | place | told | row | held since | attempts, or -1 with no timer | timed since |

    private static final long KEPT_FLAGS = Items.HEARTBEAT | Items.STALLED | Items.TOLD;

    /** The key's suspect, if it has one, is measured from this item. */
    private static final long SUSPECTED = 1 << 3;

    SavedRows save(long rows) {
        var out = new SavedRows.Writer(SavedRows.WAITING);
        out.word(plan.holding().usesClock() ? schedule.clock() : Times.NONE);

        schedule.line().forEach(item -> {
            lane.openKeyOf(item);
            out.word(items.flags(item, KEPT_FLAGS) | (lane.backlog.suspected() == item ? SUSPECTED : 0));
            out.word(items.place(item));
            out.word(items.is(item, Items.TOLD) ? items.told(item) : 0);
            out.row(items.read(item, lane.leaving));
            schedule.save(item, out);
        });
        return out.finish(rows);
    }

    void restore(SavedRows rows, boolean clockContinues) {
        SavedRows.Reader in = rows.newReader();
        long clock = in.word();

        while (in.hasMore()) {
            restoreItem(in);
        }

        schedule.restored(clockContinues ? clock : Times.NONE);
        schedule.line().forEach(item -> {
            lane.openKeyOf(item);
            lane.review(item);
        });
    }

    private void restoreItem(SavedRows.Reader in) {
        long flags = in.word();
        long place = in.word();
        long told = in.word();
        Entry row = in.row(lane.leaving);
        if (!lane.open(row)) {
            throw new StateException("the snapshot holds rows of a key that awaits resumeAt, which only a rule with"
                    + " awaitResume can hold. Restore it under such a rule.");
        }
        long item = items.add(row, place, flags & KEPT_FLAGS);
        if (items.is(item, Items.TOLD)) {
            items.tell(item, told);
        }
        lane.link(item, lane.backlog.ceiling(row.order.packed(), place, items.is(item, Items.HEARTBEAT)));
        if ((flags & SUSPECTED) != 0) {
            lane.backlog.suspected(item);
        }
        schedule.restore(item, in);
    }
}
