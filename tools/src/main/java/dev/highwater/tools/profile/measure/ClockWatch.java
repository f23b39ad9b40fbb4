package dev.highwater.tools.profile.measure;

import org.jspecify.annotations.Nullable;

/** Looks for event times that cannot be right. */
public final class ClockWatch {
    /** Fewer rows than this make no pattern. */
    public static final int PATTERN_ROWS = 8;

    /** A leap is this many times the usual advance of the front, and a minute at least. */
    private static final int LEAP_FACTOR = 20;

    /** An advance of the front, and how many later rows were nearer to where it had been. */
    public static final class Leap {
        long row;
        String key = "";
        long nanos;
        long midpoint = Arrival.NONE;
        long leftBehind;

        public long row() {
            return row;
        }

        public String key() {
            return key;
        }

        public long nanos() {
            return nanos;
        }

        public long leftBehind() {
            return leftBehind;
        }
    }

    private final Subject subject;
    private final Sightings stepsBack = new Sightings();
    private Leap latestLeap = new Leap();
    private Leap worstLeap = latestLeap;
    private long rows;
    private long rises;
    private long falls;
    private long lastTime = Arrival.NONE;
    private long front = Arrival.NONE;
    private long advances;
    private double advanceLogs;

    ClockWatch(Subject subject) {
        this.subject = subject;
    }

    void see(Arrival row, @Nullable History key) {
        rises += rows++ > 0 && row.time > lastTime ? 1 : 0;
        falls += row.time < lastTime ? 1 : 0;
        lastTime = row.time;
        followFront(row);
        if (key != null) {
            followKey(row, key);
        }
    }

    private void followFront(Arrival row) {
        if (row.time < latestLeap.midpoint && ++latestLeap.leftBehind > worstLeap.leftBehind) {
            worstLeap = latestLeap;
        }
        if (front != Arrival.NONE && row.front > front) {
            long nanos = subject.nanosBetween(front, row.front);
            if (nanos >= Spans.MINUTE && (double) nanos >= LEAP_FACTOR * usualAdvance()) {
                latestLeap = new Leap();
                latestLeap.row = row.number;
                latestLeap.key = row.keyName();
                latestLeap.nanos = nanos;
                latestLeap.midpoint = front / 2 + row.front / 2;
            }
            advances++;
            advanceLogs += Math.log((double) nanos);
        }
        front = row.front;
    }

    /** The geometric mean. */
    private double usualAdvance() {
        return advances == 0 ? 0 : Math.exp(advanceLogs / (double) advances);
    }

    private void followKey(Arrival row, History key) {
        key.clock.step(row.time, row);
        if (key.clock.run >= PATTERN_ROWS) {
            long nanos = subject.nanosBetween(key.clock.landing, key.clock.top);
            if (nanos >= Spans.SECOND) {
                stepsBack.add(key.clock.landingRow, key, nanos);
            }
            key.clock.startAfresh(row.time, row);
        }
    }

    static boolean isBackwards(long rises, long falls) {
        return falls >= PATTERN_ROWS && falls > 3 * rises;
    }

    public boolean runsBackwards() {
        return isBackwards(rises, falls);
    }

    public long rises() {
        return rises;
    }

    public long falls() {
        return falls;
    }

    public boolean hasLeapt() {
        return worstLeap.leftBehind >= PATTERN_ROWS;
    }

    public Leap worstLeap() {
        return worstLeap;
    }

    public Sightings stepsBack() {
        return stepsBack;
    }
}
