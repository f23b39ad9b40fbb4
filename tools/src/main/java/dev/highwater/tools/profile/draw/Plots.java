package dev.highwater.tools.profile.draw;

import dev.highwater.tools.feed.Names;
import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.advise.Findings;
import dev.highwater.tools.profile.measure.Arrival;
import dev.highwater.tools.profile.measure.Distribution;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.Spans;
import dev.highwater.tools.profile.measure.Trace;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Draws a profile. Each chart is empty where there is nothing to draw. */
final class Plots {
    private static final String ARRIVAL = "row, in order of arrival";

    private final Findings findings;
    private final Profiler profile;
    private final List<Trace.Slice> slices;
    private final Axis rows;

    Plots(Findings findings) {
        this.findings = findings;
        profile = findings.profile;
        slices = profile.trace.slices();
        rows = Axis.counts((double) profile.rows());
    }

    Markup eventTimes() {
        List<Trace.Slice> timed = slices.stream()
                .filter(slice -> slice.earliest() <= slice.latest())
                .toList();
        long earliest =
                timed.stream().mapToLong(slice -> slice.earliest()).min().orElse(0);
        long latest = timed.stream().mapToLong(slice -> slice.latest()).max().orElse(0);
        Plot plot = new Plot(Plot.WIDE, rows, Axis.instants(nanos(earliest), nanos(latest)));
        Plot.Line times = plot.line();
        Plot.Line watermark = plot.line();
        for (Trace.Slice slice : timed) {
            times.bar((double) slice.lastRow(), nanos(slice.earliest()), nanos(slice.latest()));
            if (slice.watermark() != Arrival.NONE) {
                watermark.to((double) slice.lastRow(), nanos(slice.watermark()));
            }
        }
        times.draw("rows", "event times");
        addDrops(plot, drop -> nanos(drop.time()));
        watermark.draw("watermark", "watermark");
        return plot.finish("Event time against arrival", ARRIVAL, "event time, UTC");
    }

    /** The same with the trend taken out, since seconds of disorder vanish in hours of event time. */
    Markup distanceBehind() {
        long given = profile.subject.flags().latenessNanos();
        Plot plot = new Plot(Plot.WIDE, rows, Axis.spans(1.08 * (double) Math.max(profile.lateness.max(), given)));
        Plot.Line behind = plot.line();
        slices.forEach(slice -> behind.bar((double) slice.lastRow(), 0, (double) slice.behind()));
        behind.draw("rows", "lateness");
        addDrops(plot, drop -> (double) drop.behind());
        plot.line()
                .move(0, (double) given)
                .to(rows.high(), (double) given)
                .draw("watermark", "watermark, at --lateness " + Spans.flag(given));
        return plot.finish("Lateness against arrival", ARRIVAL, "behind the newest event time");
    }

    private void addDrops(Plot plot, ToDoubleFunction<Trace.Drop> height) {
        for (Trace.Slice slice : slices) {
            slice.drops.forEach((verdict, drop) -> plot.dot(
                    (double) drop.row(),
                    height.applyAsDouble(drop),
                    "drop " + Names.of(verdict),
                    "dropped: " + Names.of(verdict),
                    "row " + Text.count(drop.row()) + ": " + Names.of(verdict) + ", " + Spans.words(drop.behind())
                            + " behind"));
        }
    }

    Markup lateness() {
        return tail(profile.lateness, "--lateness", findings.advice.lateness(), "lateness", "rows later than that");
    }

    Markup silence() {
        return tail(profile.silence, "--expiry", findings.advice.expiry(), "silence", "silences longer than that");
    }

    /** The share of values above each length, which is what a flag of that length would leave out. */
    private static Markup tail(Distribution values, String flag, long suggested, String xName, String yName) {
        List<Distribution.Tail> steps =
                values.steps().stream().filter(step -> step.nanos() > 0).toList();
        if (steps.isEmpty()) {
            return new Markup();
        }
        Axis lengths = Axis.logSpans(steps.get(0).nanos(), Math.max(values.max(), suggested));
        Plot plot = new Plot(Plot.NARROW, lengths, Axis.logPercents(values.count()));
        double percentEach = 100.0 / (double) values.count();
        double level = percentEach * (double) values.countAbove(0);
        Plot.Line curve = plot.line().move(0, level);
        double drawn = -1;
        for (Distribution.Tail step : steps) {
            double at = lengths.share((double) step.nanos());
            if (at - drawn > 0.001 || step.longer() == 0) {
                curve.to((double) step.nanos(), level);
                drawn = at;
                level = percentEach * (double) step.longer();
                curve.to((double) step.nanos(), level);
            }
        }
        curve.shade().draw("curve", xName);
        if (suggested > 0) {
            plot.line().bar((double) suggested, 0, 100).draw("suggested", flag + " " + Spans.flag(suggested));
        }
        long labelled = 0;
        for (double percent : List.of(100.0, 99.9, 99.0)) {
            long nanos = values.covering(percent);
            if (nanos > 0 && nanos != labelled) {
                plot.label((double) nanos, 100 - percent, Findings.label(percent) + ": " + Spans.words(nanos));
                labelled = nanos;
            }
        }
        return plot.finish("The distribution of " + xName, xName, yName);
    }

    Markup liveKeys() {
        long expiry = findings.advice.expiry();
        long otherPeak = findings.hasOtherExpiry() ? findings.suggestedPeak() : 0;
        Plot plot = new Plot(Plot.NARROW, rows, Axis.counts(1.15 * (double) Math.max(profile.lives.peak(), otherPeak)));
        Plot.Line given = plot.line().move(0, 0);
        slices.forEach(slice -> given.to((double) slice.lastRow(), (double) slice.alive()));
        given.shade().draw("curve", "expiry " + findings.givenExpiry());
        if (findings.hasOtherExpiry()) {
            Plot.Line other = plot.line().move(0, 0);
            for (Trace.Census census : profile.trace.censuses()) {
                other.to((double) census.row, (double) census.silentLessThan(findings.advice.lifetime()));
            }
            other.draw("suggested", "--expiry " + Spans.flag(expiry));
        }
        return plot.finish("Live keys over time", ARRIVAL, "live keys");
    }

    private double nanos(long time) {
        return (double) time * (double) profile.subject.rule().timeUnit().toNanos(1);
    }
}
