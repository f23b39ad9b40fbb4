package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.hold.Backlog;
import dev.highwater.internal.hold.Items;
import dev.highwater.internal.hold.Schedule;
import dev.highwater.internal.rule.Numbering;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Memory;
import dev.highwater.internal.table.SlotFormat;
import java.nio.LongBuffer;

/** One key that waits for gaps: its maximum, its held items, and how they come and go. It is pointed at each key in turn. */
final class Lane {
    // The key's slot stays where it is while the lane is open, since no key comes or goes until it is closed.

    final Backlog backlog;

    /** Has the key's maximum as its order, or nulls for none. */
    final Entry maximum;

    /** The last item that was taken out. */
    final Entry leaving;

    private final Plan plan;
    private final Numbering numbering;
    private final boolean asks;
    private final KeyTable table;
    private final SlotFormat format;
    private final Sweeper sweeper;
    private final Reporter reporter;
    private final Tally tally;
    private final Items items;
    private final Schedule schedule;
    private final Entry scratch;
    private final Notes notes = new Notes();

    private LongBuffer words;
    private int slot;

    /** The last item that was added, while it is held. */
    private long latest = Items.NONE;

    Lane(Plan plan, Memory memory, Items items, Schedule schedule, Sweeper sweeper, Reporter reporter, Tally tally) {
        this.plan = plan;
        this.items = items;
        this.schedule = schedule;
        this.sweeper = sweeper;
        this.reporter = reporter;
        this.tally = tally;
        numbering = plan.decision().numbering();
        asks = plan.holding().asks();
        table = sweeper.table;
        format = table.format;
        words = table.wordsOf(0);
        backlog = new Backlog(items, memory);
        maximum = plan.newEntry();
        leaving = plan.newEntry();
        scratch = plan.newEntry();
    }

    @SuppressWarnings("ReferenceEquality")
    void open(LongBuffer segment, int index) {
        // Storing a reference costs a collector's barrier.
        if (words != segment) {
            words = segment;
        }
        slot = index;
        backlog.open(format.flags(words, slot));
        table.readMaximum(words, slot, maximum);
    }

    /** Turns to the entry's key, or returns false if that is not in the table. */
    boolean open(Entry key) {
        long hash = table.hash(key);
        LongBuffer segment = table.wordsOf(hash);
        int found = table.find(segment, hash, key);
        if (found >= 0) {
            open(segment, found);
        }
        return found >= 0;
    }

    void openKeyOf(long item) {
        items.readKey(item, scratch);
        open(scratch);
    }

    /** To be called before anything else is reported of the key. */
    void noticeSilence() {
        sweeper.noticeSilence(words, slot);
    }

    /** Frees the key if only its rows had kept it alive. */
    void close() {
        sweeper.catchUpOn(words, slot);
    }

    /** Makes the key one that has passed nothing yet. */
    void clearMaximum(Words nulls) {
        maximum.order.set(nulls);
        table.replaceMaximum(words, slot, maximum);
        format.raise(words, slot, Notes.NO_MAXIMUM | (plan.holding().awaitsResume() ? Notes.AWAITS : 0));
    }

    void raiseMaximum(Entry to) {
        table.replaceMaximum(words, slot, to);
        table.readMaximum(words, slot, maximum);
        format.lower(words, slot, Notes.NO_MAXIMUM | Notes.SUSPECTS);
    }

    boolean awaits() {
        return format.has(words, slot, Notes.AWAITS);
    }

    void stopAwaiting() {
        format.lower(words, slot, Notes.AWAITS);
    }

    /** Step 8, for a row or a command with this outcome. */
    void renew(Lives lives, Entry entry, int outcome, long seen) {
        if (lives.renew(outcome, words, slot, seen)) {
            reporter.silenceEnded(entry);
        }
    }

    /** The outcome of an order against the maximum alone. */
    int rank(Words order) {
        return format.has(words, slot, Notes.NO_MAXIMUM)
                ? Outcome.FIRST
                : plan.decision().rank(plan.shape(), order, maximum.order.packed());
    }

    /**
     * Whether an order above the maximum has jumped too far. If so, it is now the suspect.
     *
     * @param top the highest item of its session, if any
     */
    boolean suspects(Words order, long top) {
        if (!plan.shape().has(Shape.LIMITS_JUMPS)) {
            return false;
        }
        Words highest = top == Items.NONE ? maximum.order.packed() : items.readOrder(top, scratch);
        format.readNotes(words, slot, notes);
        if (backlog.suspected() != top) {
            notes.flags &= ~Notes.SUSPECTS;
        }
        if (!numbering.isStray(highest, order, notes)) {
            return false;
        }
        format.suspect(words, slot, numbering.sequence(order));
        backlog.suspected(top);
        return true;
    }

    /** How many numbers an order skips after the maximum. */
    long missing(Words order, boolean heartbeat) {
        return numbering.missing(maximum.order.packed(), order, heartbeat);
    }

    /** The size of the hole before an item. */
    long missingBefore(long item) {
        long previous = backlog.previous(item);
        return items.shareSession(item, previous)
                ? items.holeEnd(item) - items.place(previous)
                : missing(items.readOrder(item, scratch), items.is(item, Items.HEARTBEAT));
    }

    /** Passes a row or a heartbeat that ranks above the maximum, after the loss of so many numbers. */
    void pass(Entry entry, int outcome, long missing, boolean heartbeat) {
        reporter.lost(entry, missing, heartbeat);
        if (!heartbeat) {
            reporter.row(entry, outcome, maximum);
        }
        if (!heartbeat || missing != 0) {
            raiseMaximum(entry);
        }
    }

    /** Holds a row or a heartbeat before an item, or before none as the last. It takes on the hole that it divides. */
    void hold(Entry entry, long place, boolean heartbeat, long next) {
        long item = items.add(entry, place, heartbeat ? Items.HEARTBEAT : 0);
        link(item, next);
        schedule.add(item);
        tally.add(Tally.ROWS_HELD, heartbeat ? 0 : 1);
        format.lower(words, slot, Notes.SUSPECTS);
        latest = item;
        if (items.shareSession(item, next)) {
            inherit(item, next);
            items.mark(item, Items.STALLED, items.is(next, Items.STALLED));
            review(next);
        }
        review(item);
    }

    /** Adds an item to the backlog alone. */
    void link(long item, long next) {
        backlog.add(item, next);
        format.raise(words, slot, backlog.flags());
    }

    boolean holdsLatest() {
        return latest != Items.NONE;
    }

    /** Releases the lowest item for as long as that follows, or is no longer above the maximum. */
    void releaseFollowers() {
        while (!backlog.isEmpty() && !awaits() && releaseLowest(false)) {
            // The test does the work.
        }
        review(backlog.first());
    }

    /** Releases the items up to this one across their holes, and then those that follow. */
    void releaseThrough(long item) {
        for (boolean reached = false; !reached; releaseLowest(true)) {
            reached = backlog.first() == item;
        }
        releaseFollowers();
    }

    /** Reports the losses before an item and before those below it, but for those reported already, and releases nothing. */
    void stallAt(long last) {
        if (items.is(last, Items.STALLED)) {
            return;
        }
        long item = last;
        for (long previous; (previous = backlog.previous(item)) != Items.NONE && !items.is(previous, Items.STALLED); ) {
            item = previous;
        }
        for (stall(item); item != last; stall(item)) {
            item = backlog.next(item);
        }
    }

    /** Drops an item for want of room. Its number is missing again, and widens the hole before it or opens one. */
    void evict(long item) {
        long next = backlog.next(item);
        if (items.shareSession(item, next)) {
            inherit(next, item);
        } else if (next != Items.NONE && !awaits()) {
            // Nothing would be left to show that its session is unfinished, and the next one would follow.
            format.raise(words, slot, Notes.AWAITS);
            for (long held = backlog.first(); held != Items.NONE; held = backlog.next(held)) {
                schedule.stopTimer(held);
            }
        }
        if (take(item)) {
            reporter.row(leaving, Outcome.FULL, maximum);
        }
        review(next);
        releaseFollowers();
    }

    /** Takes an item out, to be the one {@link #leaving}, and returns whether it is a row. */
    boolean take(long item) {
        boolean isRow = !items.is(item, Items.HEARTBEAT);
        latest = item == latest ? Items.NONE : latest;
        schedule.remove(item);
        backlog.remove(item);
        items.take(item, leaving);
        format.lower(words, slot, Notes.SUSPECTS);
        if (backlog.isEmpty()) {
            table.clearBacklog(words, slot);
        }
        return isRow;
    }

    /** Times the hole before an item, if there is such an item and such a hole, and else stops doing so. */
    void review(long item) {
        if (!asks || item == Items.NONE) {
            return;
        }
        if (awaits() || missingBefore(item) == 0) {
            schedule.stopTimer(item);
        } else {
            schedule.startTimer(item);
        }
    }

    /** Returns false, and leaves the item, if there is a hole before it that may not be crossed. */
    private boolean releaseLowest(boolean acrossHole) {
        long item = backlog.first();
        boolean heartbeat = items.is(item, Items.HEARTBEAT);
        Words order = items.readOrder(item, scratch);
        int outcome = rank(order);
        long missing = Outcome.passed(outcome) ? missing(order, heartbeat) : 0;
        if (missing != 0 && !acrossHole) {
            return false;
        }
        take(item);
        if (Outcome.passed(outcome)) {
            pass(leaving, outcome, missing, heartbeat);
        } else if (!heartbeat) {
            reporter.row(leaving, outcome, maximum);
        }
        return true;
    }

    private void stall(long item) {
        long missing = missingBefore(item);
        long told = items.place(item);
        if (items.is(item, Items.TOLD)) {
            missing = numbering.missingPast(items.told(item), items.holeEnd(item), missing);
            told = numbering.comparePlaces(told, items.told(item)) > 0 ? told : items.told(item);
        }
        items.tell(item, told);
        items.mark(item, Items.STALLED, true);
        if (missing != 0) {
            reporter.lost(items.read(item, scratch), missing, items.is(item, Items.HEARTBEAT));
        }
    }

    /** Gives an item what a neighbour knows of the hole between or before them, unless it knows that itself. */
    private void inherit(long item, long from) {
        schedule.copyTimer(from, item);
        if (items.is(from, Items.TOLD) && !items.is(item, Items.TOLD)) {
            items.tell(item, items.told(from));
        }
    }
}
