package dev.highwater.tools.profile.advise;

import dev.highwater.Column;
import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.measure.CounterWatch;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.Sightings;
import dev.highwater.tools.profile.measure.Subject;
import java.util.ArrayList;
import java.util.List;

/** What to do about a counter that restarts or wraps around. */
final class CounterSigns {
    private final Subject subject;
    private final Figures figures;
    private final CounterWatch watch;
    private final Column column;
    private final long range;

    private CounterSigns(Profiler profile, Figures figures) {
        subject = profile.subject;
        this.figures = figures;
        watch = profile.counters;
        column = subject.firstOrder().column();
        range = 1L << watch.bits();
    }

    static List<Sign> of(Profiler profile, Figures figures) {
        return profile.counters.isCounter() ? new CounterSigns(profile, figures).signs() : List.of();
    }

    private List<Sign> signs() {
        List<Sign> signs = new ArrayList<>();
        if (watch.didWrap()) {
            signs.add(wrapSign());
        } else if (watch.wraps().count() > 0) {
            // Higher values came later, so those falls were not at the end of the range.
            signs.add(restartSign(watch.wraps()));
        }
        if (watch.restarts().count() > 0) {
            signs.add(restartSign(watch.restarts()));
        }
        return signs;
    }

    /** A serial type reads a step of half its range or more the wrong way round, and then drops the good rows. */
    private boolean misleadsSerial() {
        return watch.didWrap() && Math.max(watch.widestRise(), watch.disorder()) >= range / 2;
    }

    private Sign wrapSign() {
        String type = column.name() + "=serial" + watch.bits();
        String evidence = Figures.quoted(column.name()) + " wraps at " + Text.count(range) + ": "
                + figures.ofKeys(watch.wraps().count(), "time") + ", " + Figures.first(subject, watch.wraps()) + ".";
        String remedy = "--type " + Shell.quote(type) + " follows it around";
        List<String> fix = new ArrayList<>(column.serialBits() > 0 ? List.of() : CommandText.spell("--type", type));
        if (!misleadsSerial()) {
            return new Sign("Wrap-arounds", evidence, remedy + ".", fix);
        }
        evidence += " It also jumps by half that range or more, as it would at a stray value.";
        long fall = resetFall();
        if (fall == Advice.NOTHING || subject.flags().has("--reset-fall")) {
            return new Sign("Wrap-arounds", evidence, remedy + ", but can lose the rows after such a jump.");
        }
        if (watch.restarts().count() == 0) {
            fix.addAll(List.of("--reset-fall", Long.toString(fall)));
        }
        return new Sign(
                "Wrap-arounds", evidence, remedy + ", and --reset-fall " + fall + " keeps the rows after a jump.", fix);
    }

    private Sign restartSign(Sightings falls) {
        String evidence =
                Figures.quoted(column.name()) + " starts again " + figures.ofKeys(falls.count(), "time") + ", "
                        + Figures.first(subject, falls) + ". The smallest such fall is " + Text.count(falls.least())
                        + "; the worst disorder is " + Text.count(watch.disorder()) + ".";
        long fall = resetFall();
        if (fall == Advice.NOTHING) {
            return new Sign(
                    "Restarts",
                    evidence,
                    "No --reset-fall tells the two apart. Put a boot count or the time first in --order.");
        }
        return new Sign(
                "Restarts",
                evidence,
                "--reset-fall " + fall + " lets a restarted counter pass.",
                List.of("--reset-fall", Long.toString(fall)));
    }

    /** One that is above the disorder, and no more than any fall that must pass. */
    private long resetFall() {
        boolean isSerial = watch.didWrap() || column.serialBits() > 0;
        long least = Math.min(
                watch.restarts().least(), isSerial ? range / 2 : watch.wraps().least());
        long disorder = watch.disorder();
        if (misleadsSerial()) {
            least = Math.min(least, range - watch.widestRise());
            disorder = watch.disorderWithoutStrays();
        }
        return least <= disorder ? Advice.NOTHING : Figures.roundBetween(disorder, least);
    }
}
