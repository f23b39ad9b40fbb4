package dev.highwater.tools.profile;

import dev.highwater.tools.io.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Looks for event times that cannot be right. */
final class ClockWatch {
    /** Fewer rows than this make no pattern. */
    private static final int PATTERN_ROWS = 8;

    /** A leap is this many times the usual advance of the front, and a minute at least. */
    private static final int LEAP_FACTOR = 20;

    /** Rows ahead of the clock are strays if they are fewer than one in this many. */
    private static final int STRAY_SHARE = 20;

    /** An advance of the front, and how many later rows were nearer to where it had been. */
    private static final class Leap {
        long row;
        String key = "";
        long nanos;
        long midpoint = Arrival.NONE;
        long leftBehind;
    }

    private final Subject subject;
    private final long now;
    private final Sightings ahead = new Sightings();
    private final Sightings stepsBack = new Sightings();
    private Leap latestLeap = new Leap();
    private Leap worstLeap = latestLeap;
    private boolean hasReceiveTimes;
    private long rows;
    private long rises;
    private long falls;
    private long lastTime = Arrival.NONE;
    private long front = Arrival.NONE;
    private long advances;
    private double advanceLogs;

    ClockWatch(Subject subject) {
        this.subject = subject;
        now = TimeUnit.MILLISECONDS.toNanos(subject.now().toEpochMilli());
    }

    void see(Arrival row, @Nullable History key) {
        rises += rows++ > 0 && row.time > lastTime ? 1 : 0;
        falls += row.time < lastTime ? 1 : 0;
        lastTime = row.time;
        hasReceiveTimes |= row.clock != Arrival.NONE;
        long lead = Spans.between(
                row.clock == Arrival.NONE ? now : row.clock,
                subject.rule().timeUnit().toNanos(row.time));
        if (lead > Spans.MINUTE) {
            ahead.add(row.number, ahead.count == 0 ? row.keyName() : "", 1, lead);
        }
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
            double usual = advances == 0 ? 0 : Math.exp(advanceLogs / (double) advances);
            if (nanos >= Spans.MINUTE && (double) nanos >= LEAP_FACTOR * usual) {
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

    /** Whether lateness and silence say more about a bad clock than about the feed. */
    boolean spoilsTimes() {
        return runsBackwards() || hasLeapt() || hasStrays();
    }

    private boolean runsBackwards() {
        return falls >= PATTERN_ROWS && falls > 3 * rises;
    }

    private boolean hasLeapt() {
        return worstLeap.leftBehind >= PATTERN_ROWS;
    }

    private boolean hasStrays() {
        return ahead.count > 0 && ahead.count * STRAY_SHARE < rows;
    }

    List<Sign> signs(Figures figures, KeySample keys) {
        List<Sign> signs = new ArrayList<>();
        if (ahead.count > 0) {
            signs.add(aheadSign());
        }
        if (runsBackwards()) {
            signs.add(new Sign(
                    "Time runs backwards",
                    "The time falls from one row to the next " + Text.count(falls, "time") + ", and rises "
                            + Text.count(rises, "time") + ". The input seems to be newest first.",
                    "Reverse the rows, or leave out --time and rank with --order COL:desc."));
        } else if (hasLeapt() && !hasStrays()) {
            signs.add(new Sign(
                    "Clock leaps ahead",
                    "The time leaps " + Spans.words(worstLeap.nanos) + " at "
                            + Figures.place(subject, worstLeap.row, worstLeap.key) + ", and "
                            + Text.count(worstLeap.leftBehind, "later row") + " stay behind.",
                    "--max-ahead 1m drops such rows; on a capture it needs --clock COL, the receive time."
                            + " --partition COL keeps one source from moving the watermark alone."));
        } else if (!spoilsTimes()) {
            addStepsBack(figures, signs);
            addSkew(figures, keys, signs);
        }
        return signs;
    }

    private Sign aheadSign() {
        String evidence = Text.count(ahead.count, "row") + " dated up to " + Spans.words(ahead.most) + " after "
                + (hasReceiveTimes ? "the receive time" : "the present") + ", " + ahead.first(subject) + ".";
        String remedy = "--max-ahead 1m drops such rows before they move the watermark.";
        return hasStrays()
                ? new Sign("Clock ahead", evidence, remedy, List.of("--max-ahead", "1m"))
                : new Sign("Clock ahead", evidence, "Check --zone and --time-unit. If they are right, " + remedy);
    }

    private void addStepsBack(Figures figures, List<Sign> signs) {
        if (stepsBack.count > 0) {
            long cover = subject.roundUp(stepsBack.most);
            signs.add(new Sign(
                    "Clock steps back",
                    "The time goes back by up to " + Spans.words(stepsBack.most) + " and runs on from there: "
                            + figures.ofKeys(stepsBack.count, "time") + ", " + stepsBack.first(subject)
                            + ". A clock was set, or rows were replayed.",
                    "--lateness " + Spans.flag(cover == Spans.TOO_LONG ? stepsBack.most : cover)
                            + " keeps such rows on time. If they are good rows, --order by a counter, not by time."));
        }
    }

    private void addSkew(Figures figures, KeySample keys, List<Sign> signs) {
        List<History> behind = keys.followed().stream()
                .filter(key -> key.rows >= PATTERN_ROWS
                        && key.meanLateness() >= (double) Spans.SECOND
                        && key.meanLateness() > 2 * key.latenessDeviation())
                .sorted(Comparator.comparingDouble(History::meanLateness).reversed())
                .toList();
        if (subject.isKeyed() && !behind.isEmpty()) {
            History worst = behind.get(0);
            long count = behind.stream().mapToLong(key -> key.weight).sum();
            signs.add(new Sign(
                    "Clocks disagree",
                    figures.ofKeys(count, "key") + " steadily behind the others; " + Figures.quoted(worst.name) + " by "
                            + Spans.words((long) worst.meanLateness()) + " on average.",
                    "--partition COL, with the column that names the source, waits for the slowest clock."));
        }
    }
}
