package dev.highwater.internal.hold;

import static dev.highwater.internal.hold.Items.ATTEMPTS_SHIFT;
import static dev.highwater.internal.hold.Items.HELD_SINCE;
import static dev.highwater.internal.hold.Items.NONE;
import static dev.highwater.internal.hold.Items.STATE;
import static dev.highwater.internal.hold.Items.TIMED;
import static dev.highwater.internal.hold.Items.TIMED_SINCE;

import dev.highwater.internal.format.SavedRows;
import dev.highwater.internal.rule.Holding;
import dev.highwater.internal.rule.Times;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** Says which item has waited long enough, and which hole is to be asked for, by a clock that never falls. */
public final class Schedule {
    // Every wait is as long as every other, so a list in order of arrival is in order of deadline too. So it is with
    // the timers of holes: one list for those not asked for yet, and one for the rest.

    private final Items items;
    private final Holding holding;
    private final Chain line;
    private final Chain unasked;
    private final Chain asked;

    private long clock = Times.NONE;

    /** Nothing is due before this. */
    private long alarm = Long.MAX_VALUE;

    /** The first in line that has not been given out as due. Those before it are stalled, or await a resumption. */
    private long pending = NONE;

    /** Restored items have no times yet, and take the next reading. */
    private boolean awaitsClock;

    public Schedule(Items items, Holding holding) {
        this.items = items;
        this.holding = holding;
        line = new Chain(items, Items.LINE_LINKS);
        unasked = new Chain(items, Items.TIMER_LINKS);
        asked = new Chain(items, Items.TIMER_LINKS);
    }

    public long clock() {
        return clock;
    }

    /** Takes a reading, and returns whether anything may be due. If so, take all that is, and then {@link #setAlarm}. */
    public boolean advance(long reading) {
        if (reading > clock) {
            clock = reading;
        }
        return clock >= alarm && (!awaitsClock || start());
    }

    /** There must be no items. */
    public void resetClock() {
        clock = Times.NONE;
        awaitsClock = false;
    }

    /** The item that has been held longest. */
    public long first() {
        return line.first();
    }

    /** Every item, in order of arrival. */
    public LongStream line() {
        return line.stream();
    }

    /** Starts an item's wait. */
    public void add(long item) {
        items.set(item, HELD_SINCE, clock);
        line.add(item, NONE);
        if (pending == NONE) {
            pending = item;
            alarm = Math.min(alarm, Times.plus(clock, holding.patience()));
        }
    }

    public void remove(long item) {
        if (item == pending) {
            pending = line.next(item);
        }
        line.remove(item);
        stopTimer(item);
    }

    /** The next item whose wait is over, if any. Each is given once, and again after a restore. */
    public long pollDue() {
        long item = pending;
        if (item == NONE || !Times.spans(items.get(item, HELD_SINCE), clock, holding.patience())) {
            return NONE;
        }
        pending = line.next(item);
        return item;
    }

    /** Starts timing the hole before an item, unless that is being done. */
    public void startTimer(long item) {
        if (!items.is(item, TIMED)) {
            time(item, clock, 0, NONE);
            alarm = Math.min(alarm, Times.plus(clock, holding.askAfter()));
        }
    }

    /** Gives an item that has no timer a copy of another's, if that has one. */
    public void copyTimer(long from, long to) {
        if (items.is(from, TIMED) && !items.is(to, TIMED)) {
            time(to, items.get(from, TIMED_SINCE), attempts(from), from);
        }
    }

    public void stopTimer(long item) {
        if (items.is(item, TIMED)) {
            timers(attempts(item)).remove(item);
            items.mark(item, TIMED, false);
        }
    }

    /** The next item whose hole is to be asked for, if any. That is counted, and its timer starts again. */
    public long pollHole() {
        long item = isDue(asked, holding.askEvery())
                ? asked.first()
                : isDue(unasked, holding.askAfter()) ? unasked.first() : NONE;
        if (item != NONE) {
            stopTimer(item);
            time(item, clock, attempts(item) + 1, NONE);
        }
        return item;
    }

    public long attempts(long item) {
        return items.get(item, STATE) >>> ATTEMPTS_SHIFT;
    }

    public void setAlarm() {
        alarm = Math.min(
                deadline(pending, HELD_SINCE, holding.patience()),
                Math.min(
                        deadline(unasked.first(), TIMED_SINCE, holding.askAfter()),
                        deadline(asked.first(), TIMED_SINCE, holding.askEvery())));
    }

    /** Writes | held since | attempts, or -1 with no timer | timed since |. */
    public void save(long item, SavedRows.Writer out) {
        boolean timed = items.is(item, TIMED);
        out.word(items.get(item, HELD_SINCE));
        out.word(timed ? attempts(item) : -1);
        out.word(timed ? items.get(item, TIMED_SINCE) : 0);
    }

    /** Adds an item with what {@link #save} wrote. Call {@link #restored} after the last. */
    public void restore(long item, SavedRows.Reader in) {
        add(item);
        items.set(item, HELD_SINCE, in.word());
        long attempts = in.word();
        long since = in.word();
        if (attempts >= 0 && holding.asks()) {
            time(item, since, attempts, NONE);
        }
    }

    /** Goes on from a saved clock. From {@link Times#NONE}, every wait and timer starts again at the next reading. */
    public void restored(long savedClock) {
        clock = savedClock;
        awaitsClock = savedClock == Times.NONE;
        alarm = Long.MIN_VALUE;
        for (Chain timers : List.of(unasked, asked)) {
            timers.stream()
                    .boxed()
                    .sorted(Comparator.comparingLong(item -> items.get(item, TIMED_SINCE)))
                    .toList()
                    .forEach(item -> {
                        timers.remove(item);
                        timers.add(item, NONE);
                    });
        }
    }

    /** Returns whether there has been a reading to start from. */
    private boolean start() {
        awaitsClock = clock == Times.NONE;
        for (long item = first(); !awaitsClock && item != NONE; item = line.next(item)) {
            items.set(item, HELD_SINCE, clock);
            items.set(item, TIMED_SINCE, clock);
        }
        return !awaitsClock;
    }

    private void time(long item, long since, long attempts, long before) {
        long flags = items.get(item, STATE) & ((1 << ATTEMPTS_SHIFT) - 1);
        items.set(item, STATE, flags | TIMED | attempts << ATTEMPTS_SHIFT);
        items.set(item, TIMED_SINCE, since);
        timers(attempts).add(item, before);
    }

    private Chain timers(long attempts) {
        return attempts == 0 ? unasked : asked;
    }

    private boolean isDue(Chain timers, long span) {
        return timers.first() != NONE && Times.spans(items.get(timers.first(), TIMED_SINCE), clock, span);
    }

    private long deadline(long item, int since, long span) {
        return item == NONE || span == Times.FOREVER ? Long.MAX_VALUE : Times.plus(items.get(item, since), span);
    }
}
