package dev.highwater.tools.profile.advise;

import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.measure.Flags;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.SequenceWatch;
import dev.highwater.tools.profile.measure.Sightings;
import dev.highwater.tools.profile.measure.Spans;
import dev.highwater.tools.profile.measure.Subject;
import java.util.ArrayList;
import java.util.List;

/** What to do about a sequence that skips numbers, or jumps astray. */
final class SequenceSigns {
    /** A max jump is safe only if the strays are this many times longer than any other step. */
    private static final int STRAY_MARGIN = 10;

    private final Profiler profile;
    private final Subject subject;
    private final SequenceWatch watch;
    private final Figures figures;
    private final String column;

    /** Whether the counter restarts or wraps where the rule, and so the watch, did not follow it. */
    private final boolean startsAgain;

    private SequenceSigns(Profiler profile, Figures figures, boolean startsAgain) {
        this.profile = profile;
        this.figures = figures;
        subject = profile.subject;
        watch = profile.sequences;
        column = Figures.quoted(watch.column().name());
        this.startsAgain = startsAgain;
    }

    static List<Sign> of(Profiler profile, Figures figures, boolean startsAgain) {
        SequenceSigns advice = new SequenceSigns(profile, figures, startsAgain);
        List<Sign> signs = new ArrayList<>();
        if (profile.sequences.hasStrays()) {
            signs.add(advice.strays());
        }
        if (profile.sequences.hasGaps()) {
            signs.add(advice.gaps());
        }
        return signs;
    }

    private Sign strays() {
        Sightings strays = watch.strays();
        String evidence = column + " jumps ahead and then carries on from where it was: "
                + figures.ofKeys(strays.count(), "time") + ", " + Figures.first(subject, strays)
                + ". The shortest such jump is " + Text.count(strays.least()) + "; the longest other step is "
                + Text.count(watch.widestStep()) + ".";
        if (strays.least() / STRAY_MARGIN < watch.widestStep()) {
            return new Sign(
                    "Stray jumps",
                    evidence,
                    "--max-jump N would keep such a row from blocking its key, but also drops one row at each real"
                            + " step of over N.");
        }
        String limit = Long.toString(Figures.roundBetween(watch.widestStep(), strays.least() - 1));
        return new Sign(
                "Stray jumps",
                evidence,
                "--max-jump " + limit + " drops such a row, so that it does not block its key.",
                isSure() ? List.of("--max-jump", limit) : List.of());
    }

    private Sign gaps() {
        String evidence = column + " skips " + figures.ofKeys(watch.skipped(), "number") + " in "
                + figures.ofKeys(watch.gaps().count(), "gap") + ", " + Figures.first(subject, watch.gaps()) + ".";
        if (watch.filled() == 0) {
            return new Sign("Gaps", evidence, "--gaps FILE lists them.");
        }
        evidence += " Of those, " + figures.ofKeys(watch.filled()) + " came later";
        if (profile.counters.restarts().count() > 0 || subject.flags().has("--reset-fall")) {
            return new Sign(
                    "Gaps",
                    evidence + ".",
                    "--gaps FILE lists them. --gap-wait would wait for them, but needs a session column in --order to"
                            + " follow a restart.");
        }
        long wait = subject.roundUp(Math.max(1, 2 * Math.min(watch.longestWait(), Long.MAX_VALUE / 2)));
        if (!subject.rule().hasClockInRows() || wait == Spans.TOO_LONG) {
            return new Sign(
                    "Gaps",
                    evidence + ".",
                    "--gap-wait DUR waits for them, and --gaps FILE lists the rest. To find DUR, profile with --time and"
                            + " --clock COL, the receive time.");
        }
        return new Sign(
                "Gaps",
                evidence + ", within " + Spans.words(watch.longestWait()) + ".",
                "--gap-wait " + Spans.flag(wait) + " waits for them, and drops ties. --gaps FILE lists the rest.",
                isSafeToWait() ? List.of("--gap-wait", Spans.flag(wait)) : List.of());
    }

    private boolean isSure() {
        return !startsAgain && !figures.isSampled();
    }

    /** Waiting drops ties, cannot follow a restart, and keeps keys alive. */
    private boolean isSafeToWait() {
        Flags given = subject.flags();
        boolean losesNoTie = given.is("--ties", "drop")
                || (!given.has("--ties")
                        && profile.ties.copies() == profile.ties.ties().count());
        return isSure()
                && losesNoTie
                && profile.comebacks() == 0
                && !watch.hasStrays()
                && !given.has("--restart-when")
                && !given.has("--max-keys");
    }
}
