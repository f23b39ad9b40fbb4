package dev.highwater.tools.profile.measure;

import java.util.concurrent.TimeUnit;

/** Finds rows that are dated ahead of the clock, and keeps them from making every later row look late. */
public final class Strays {
    // A feed that begins with many such rows is ahead as a whole. Its rows are measured against one another.

    /** Rows ahead of the clock are rare if they are fewer than one in this many. */
    private static final int RARE_SHARE = 20;

    private final Subject subject;
    private final TimeUnit unit;
    private final Sightings ahead = new Sightings();
    private boolean hasReceiveTimes;
    private boolean isSifting;
    private long now;
    private long rows;
    private long newest = Arrival.NONE;

    Strays(Subject subject) {
        this.subject = subject;
        unit = subject.rule().timeUnit();
        now = readWall();
    }

    /** Takes a row that the rule believes. Returns whether it shows that all the rows before it were strays. */
    boolean see(Arrival row) {
        hasReceiveTimes |= row.clock != Arrival.NONE;
        long lead = leadOf(row);
        boolean isAhead = lead > Spans.MINUTE;
        boolean begins = !isSifting && !isAhead && rows < ClockWatch.PATTERN_ROWS;
        isSifting |= begins;
        rows++;
        if (isAhead) {
            ahead.add(row.number, ahead.count == 0 ? row.keyName() : "", 1, lead);
        } else {
            newest = Math.max(newest, row.time);
        }
        row.isStray = isSifting && isAhead;
        return begins && ahead.count > 0;
    }

    private long leadOf(Arrival row) {
        if (row.clock != Arrival.NONE) {
            return subject.nanosBetween(row.clock, row.time);
        }
        if (subject.nanosBetween(now, row.time) > Spans.MINUTE) {
            now = readWall(); // On a live pipe, the present has moved on.
        }
        return subject.nanosBetween(now, row.time);
    }

    private long readWall() {
        return unit.convert(subject.wall().millis(), TimeUnit.MILLISECONDS);
    }

    /** The front as it would be without the strays. With partitions it can be later than that. */
    long limit(long front) {
        return leftOut() > 0 ? Math.min(front, newest) : front;
    }

    /** How many rows are in no figure of lateness or silence. */
    public long leftOut() {
        return isSifting ? ahead.count : 0;
    }

    public Sightings ahead() {
        return ahead;
    }

    public boolean areRare() {
        return ahead.count * RARE_SHARE < rows;
    }

    public boolean hasReceiveTimes() {
        return hasReceiveTimes;
    }
}
