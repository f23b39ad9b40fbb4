package dev.highwater.internal.core;

import static dev.highwater.internal.hold.Items.NONE;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.format.SavedRows;
import dev.highwater.internal.hold.Backlog;
import dev.highwater.internal.hold.Items;
import dev.highwater.internal.hold.Schedule;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Holding;
import dev.highwater.internal.rule.Numbering;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Memory;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Waiting for gaps: steps 6 and 7 for a row that may not follow, heartbeats, resumptions, and what the clock brings. */
final class Gaps implements Holder {
    private final Plan plan;
    private final Holding holding;
    private final Numbering numbering;
    private final KeyTable table;
    private final Lives lives;
    private final Sweeper sweeper;
    private final Reporter reporter;
    private final Tally tally;
    private final Items items;
    private final Schedule schedule;
    private final Lane lane;
    private final Backlog backlog;
    private final Words nulls;

    /** Null if entries bring their own readings. Else it is read only while something is held. */
    private final @Nullable LongSupplier clock;

    Gaps(Setup setup, Memory memory, Sweeper sweeper, Reporter reporter, Tally tally) {
        this.sweeper = sweeper;
        this.reporter = reporter;
        this.tally = tally;
        plan = setup.plan();
        clock = setup.waitingClock();
        holding = plan.holding();
        numbering = plan.decision().numbering();
        table = sweeper.table;
        lives = new Lives(plan, table, sweeper, reporter);
        items = new Items(plan, memory);
        schedule = new Schedule(items, holding);
        lane = new Lane(plan, memory, items, schedule, sweeper, reporter, tally);
        backlog = lane.backlog;
        nulls = plan.order().nulls();
    }

    @Override
    public boolean tick(long reading) {
        return advance(reading) && serveDue();
    }

    /** The first half of a tick. Returns whether to {@link #serveDue}. */
    boolean advance(long reading) {
        return clock == null ? schedule.advance(reading) : items.size() > 0 && schedule.advance(clock.getAsLong());
    }

    /** Whether a row that finds no live key passes at once. */
    boolean mayBegin(Entry row) {
        return !holding.awaitsResume()
                && (numbering.first() == Numbering.ANY || numbering.missingAtStart(row.order.packed(), false) == 0);
    }

    /** Steps 5 to 8, given the slot that a search found, or the complement of a free one. */
    int judge(Entry row, long hash, int found, long seen) {
        if (!open(row, hash, found, seen)) {
            return reporter.row(row, Outcome.FULL, lane.maximum);
        }
        Words order = row.order.packed();
        int outcome = lane.rank(order);
        if (!Outcome.passed(outcome)) {
            return drop(row, outcome, seen);
        }
        if (!numbering.hasSequence(order)) {
            // With no number it has no place among held rows.
            return lane.awaits() || !backlog.isEmpty()
                    ? drop(row, Outcome.OUT_OF_ORDER, seen)
                    : pass(row, outcome, seen);
        }
        long top = backlog.highestInSession(order);
        if (lane.suspects(order, top)) {
            return reporter.row(row, Outcome.STRAY, lane.maximum);
        }
        long place = placeOf(order, top);
        long next = backlog.ceiling(order, place, false);
        if (next != NONE && items.compareSessions(order, next) == 0) {
            if (place == items.place(next) && !items.is(next, Items.HEARTBEAT)) {
                return drop(row, Outcome.DUPLICATE, seen);
            }
            if (place == items.holeEnd(next) && lane.missingBefore(next) == 1) {
                tally.increment(Tally.HOLES_FILLED);
            }
        }
        if (next == backlog.first() && !lane.awaits() && lane.missing(order, false) == 0) {
            return pass(row, outcome, seen);
        }
        lane.renew(lives, row, outcome, seen);
        hold(row, place, false, next);
        return lane.holdsLatest() ? Outcome.HELD : Outcome.RELEASED;
    }

    /** Takes a heartbeat, whose order has a sequence. It begins a life only if it opens a hole. */
    void sentThrough(Entry beat) {
        Words order = beat.order.packed();
        if (!open(beat, holding.awaitsResume() || numbering.missingAtStart(order, true) != 0)) {
            return;
        }
        boolean higher = Outcome.passed(lane.rank(order));
        long top = backlog.highestInSession(order);
        if (higher && lane.suspects(order, top)) {
            return;
        }
        long place = placeOf(order, top);
        boolean news = higher
                && (top == NONE
                        ? lane.awaits() || lane.missing(order, true) != 0
                        : numbering.comparePlaces(place, items.place(top)) > 0);
        lane.renew(lives, beat, news ? Outcome.IN_ORDER : Outcome.DUPLICATE, seenAt(beat));
        if (news) {
            hold(beat, place, true, backlog.ceiling(order, place, true));
        }
    }

    /** Takes the point up to which the caller has everything of a key. */
    void resumeAt(Entry point) {
        if (!open(point, true)) {
            return;
        }
        lane.renew(lives, point, Outcome.IN_ORDER, seenAt(point));
        if (Outcome.passed(lane.rank(point.order.packed()))) {
            lane.raiseMaximum(point);
            reporter.resumedAt(point);
        }
        boolean awaited = lane.awaits();
        lane.stopAwaiting();
        lane.releaseFollowers();
        // Until now there was no hole to wait for, or to ask for.
        for (long item = backlog.first(); awaited && item != NONE; item = backlog.next(item)) {
            schedule.remove(item);
            schedule.add(item);
            lane.review(item);
        }
    }

    @Override
    public void release(Entry key) {
        if (lane.open(key) && !backlog.isEmpty()) {
            lane.noticeSilence();
            empty();
            lane.close();
        }
    }

    @Override
    public boolean releaseAll(boolean withWatermark) {
        boolean any = items.size() > 0;
        for (long item; (item = schedule.first()) != NONE; lane.close()) {
            openKeyOf(item);
            if (staysPut()) {
                empty();
            } else {
                lane.releaseThrough(item);
            }
        }
        return any;
    }

    @Override
    public void reset() {
        schedule.resetClock();
    }

    @Override
    public SavedRows save() {
        return new SavedGaps(plan, items, schedule, lane).save(tally.get(Tally.ROWS_HELD));
    }

    @Override
    public void restore(SavedRows rows, boolean clockContinues) {
        new SavedGaps(plan, items, schedule, lane).restore(rows, clockContinues);
    }

    @Override
    public void abandon(Consumer<Entry> undelivered) {
        long rows =
                schedule.line().filter(item -> !items.is(item, Items.HEARTBEAT)).count();
        if (tally.get(Tally.ROWS_HELD) > rows) {
            undelivered.accept(lane.leaving);
        }
        schedule.line()
                .filter(item -> !items.is(item, Items.HEARTBEAT))
                .forEach(item -> undelivered.accept(items.read(item, lane.leaving)));
    }

    /** Points the lane at a command's key, and returns false if that has no life and is not to have one, or finds no room. */
    private boolean open(Entry command, boolean mayBegin) {
        long hash = table.hash(command);
        int found = table.find(table.wordsOf(hash), hash, command);
        long seen = seenAt(command);
        return (mayBegin || isAlive(hash, found, seen)) && open(command, hash, found, seen);
    }

    /** Steps 5 and 6: points the lane at the entry's key, in a new life if need be. Returns false if there is no room. */
    private boolean open(Entry entry, long hash, int found, long seen) {
        if (isAlive(hash, found, seen)) {
            lane.open(table.wordsOf(hash), found);
            lane.noticeSilence();
            return true;
        }
        if (found >= 0) {
            lives.revive(entry, table.wordsOf(hash), found, seen);
        } else if (!lives.admit(entry, hash, ~found, seen)) {
            return false;
        }
        lane.open(entry);
        lane.clearMaximum(nulls);
        return true;
    }

    private void openKeyOf(long item) {
        lane.openKeyOf(item);
        lane.noticeSilence();
    }

    private boolean isAlive(long hash, int found, long seen) {
        return found >= 0
                && !sweeper.isDead(table.wordsOf(hash), found, Decision.present(plan.shape(), tally.watermark(), seen));
    }

    private long seenAt(Entry command) {
        return Decision.firstSeen(command.eventTime(), tally.watermark());
    }

    private long placeOf(Words order, long top) {
        long sequence = numbering.sequence(order);
        return top == NONE ? sequence : numbering.placeNear(items.place(top), sequence);
    }

    private int drop(Entry row, int outcome, long seen) {
        lane.renew(lives, row, outcome, seen);
        return reporter.row(row, outcome, lane.maximum);
    }

    private int pass(Entry row, int outcome, long seen) {
        lane.renew(lives, row, outcome, seen);
        lane.pass(row, outcome, 0, false);
        lane.releaseFollowers();
        return outcome;
    }

    private void hold(Entry entry, long place, boolean heartbeat, long next) {
        if (clock != null && items.size() == 0) {
            schedule.advance(clock.getAsLong());
        }
        reporter.advanceTo(tally.watermark());
        lane.hold(entry, place, heartbeat, next);
        while (holding.isOverLimit(items.size(), items.bytes())) {
            long oldest = schedule.first();
            openKeyOf(oldest);
            giveUp(oldest);
            if (schedule.first() == oldest) {
                lane.evict(oldest);
            }
            lane.close();
        }
    }

    boolean serveDue() {
        for (long item; (item = schedule.pollDue()) != NONE; lane.close()) {
            openKeyOf(item);
            giveUp(item);
        }
        for (long item; (item = schedule.pollHole()) != NONE; ) {
            lane.openKeyOf(item);
            long missing = lane.missingBefore(item);
            reporter.gap(
                    items.read(item, lane.leaving), missing, items.is(item, Items.HEARTBEAT), schedule.attempts(item));
        }
        schedule.setAlarm();
        return true;
    }

    private void giveUp(long item) {
        if (!staysPut()) {
            lane.releaseThrough(item);
        } else if (!lane.awaits()) {
            lane.stallAt(item);
        }
    }

    /** Whether the lane's key lets no row across a hole. */
    private boolean staysPut() {
        return holding.stalls() || lane.awaits();
    }

    /** Gives up on all of the lane's items, of which there must be some. Rows that cannot pass are undelivered. */
    private void empty() {
        for (long item = backlog.first(); item != NONE; item = backlog.next(item)) {
            items.mark(item, Items.STALLED, false);
        }
        giveUp(backlog.last());
        while (!backlog.isEmpty()) {
            if (lane.take(backlog.first())) {
                reporter.undelivered(lane.leaving);
            }
        }
    }
}
