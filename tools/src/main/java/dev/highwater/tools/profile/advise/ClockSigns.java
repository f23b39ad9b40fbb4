package dev.highwater.tools.profile.advise;

import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.measure.ClockWatch;
import dev.highwater.tools.profile.measure.History;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.Sightings;
import dev.highwater.tools.profile.measure.Spans;
import dev.highwater.tools.profile.measure.Strays;
import dev.highwater.tools.profile.measure.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What to do about event times that cannot be right. */
final class ClockSigns {
    private final Profiler profile;
    private final Subject subject;
    private final Figures figures;
    private final List<Sign> signs = new ArrayList<>();

    private ClockSigns(Profiler profile, Figures figures) {
        this.profile = profile;
        subject = profile.subject;
        this.figures = figures;
    }

    static List<Sign> of(Profiler profile, Figures figures) {
        return new ClockSigns(profile, figures).signs();
    }

    /** Whether lateness and silence are other than the suggested command would find them, or come of a bad clock. */
    static boolean spoilTimes(Profiler profile) {
        Subject subject = profile.subject;
        boolean dropsStrays = profile.strays.areRare() && !subject.flags().has("--max-ahead");
        return profile.clocks.runsBackwards()
                || profile.clocks.hasLeapt()
                || (profile.strays.leftOut() > 0
                        && (!dropsStrays || subject.rule().isPartitioned()));
    }

    private List<Sign> signs() {
        if (profile.strays.ahead().count() > 0) {
            addAhead(profile.strays);
        }
        if (profile.clocks.runsBackwards()) {
            addBackwards(profile.clocks);
        } else if (profile.clocks.hasLeapt()) {
            addLeap(profile.clocks.worstLeap());
        } else if (!spoilTimes(profile)) {
            addStepsBack(profile.clocks.stepsBack());
            addSkew();
        }
        return signs;
    }

    private void addAhead(Strays strays) {
        Sightings ahead = strays.ahead();
        String evidence = Text.count(ahead.count(), "row") + " dated up to " + Spans.words(ahead.most()) + " after "
                + (strays.hasReceiveTimes() ? "the receive time" : "the present") + ", "
                + Figures.first(subject, ahead) + ".";
        String remedy = "--max-ahead 1m drops such rows before they move the watermark.";
        signs.add(
                strays.areRare()
                        ? new Sign("Clock ahead", evidence, remedy, List.of("--max-ahead", "1m"))
                        : new Sign(
                                "Clock ahead", evidence, "Check --zone and --time-unit. If they are right, " + remedy));
    }

    private void addBackwards(ClockWatch clocks) {
        signs.add(new Sign(
                "Time runs backwards",
                "The time falls from one row to the next " + Text.count(clocks.falls(), "time") + ", and rises "
                        + Text.count(clocks.rises(), "time") + ". The input seems to be newest first.",
                "Nearly every row is late, and no key expires. To use --time, reverse the rows."
                        + (subject.flags().is("--late", "drop") ? " The command leaves out --late drop." : "")));
    }

    private void addLeap(ClockWatch.Leap leap) {
        signs.add(new Sign(
                "Clock leaps ahead",
                "The time leaps " + Spans.words(leap.nanos()) + " at " + Figures.place(subject, leap.row(), leap.key())
                        + ", and " + Text.count(leap.leftBehind(), "later row") + " stay behind.",
                "--max-ahead 1m drops such rows; on a capture it needs --clock COL, the receive time."
                        + " --partition COL keeps one source from moving the watermark alone."));
    }

    private void addStepsBack(Sightings stepsBack) {
        if (stepsBack.count() > 0) {
            long cover = subject.roundUp(stepsBack.most());
            signs.add(new Sign(
                    "Clock steps back",
                    "The time goes back by up to " + Spans.words(stepsBack.most()) + " and runs on from there: "
                            + figures.ofKeys(stepsBack.count(), "time") + ", " + Figures.first(subject, stepsBack)
                            + ". A clock was set, or rows were replayed.",
                    "--lateness " + Spans.flag(cover == Spans.TOO_LONG ? stepsBack.most() : cover)
                            + " keeps such rows on time. If they are good rows, --order by a counter, not by time."));
        }
    }

    private void addSkew() {
        List<History> behind = profile.keys.followed().stream()
                .filter(key -> key.rows() >= ClockWatch.PATTERN_ROWS
                        && key.meanLateness() >= (double) Spans.SECOND
                        && key.meanLateness() > 2 * key.latenessDeviation())
                .sorted(Comparator.comparingDouble(History::meanLateness).reversed())
                .toList();
        if (subject.isKeyed() && !behind.isEmpty()) {
            History worst = behind.get(0);
            long count = behind.stream().mapToLong(key -> key.weight()).sum();
            signs.add(new Sign(
                    "Clocks disagree",
                    figures.ofKeys(count, "key") + " steadily behind the others; " + Figures.quoted(worst.name) + " by "
                            + Spans.words((long) worst.meanLateness()) + " on average.",
                    "--partition COL, with the column that names the source, waits for the slowest clock."));
        }
    }
}
