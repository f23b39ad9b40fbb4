package dev.highwater.tools.profile.advise;

import dev.highwater.Verdict;
import dev.highwater.tools.feed.Names;
import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.measure.Distribution;
import dev.highwater.tools.profile.measure.History;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.Spans;
import dev.highwater.tools.profile.measure.Subject;
import dev.highwater.tools.profile.measure.Trace;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A finished profile in words, the same for the terminal and the page. */
public final class Findings {
    /** The shares that the tables and plots mark. */
    static final List<Double> PERCENTS = List.of(50.0, 99.0, 99.9, 100.0);

    private static final int WORST_KEYS = 10;

    public final Profiler profile;
    public final Figures figures;
    public final Advice advice;

    private final Subject subject;

    public Findings(Profiler profile) {
        this.profile = profile;
        subject = profile.subject;
        figures = new Figures(!profile.keys.isComplete());
        advice = new Advice(profile, figures);
    }

    public String source() {
        List<String> files = subject.flags().files();
        String first = files.isEmpty() || files.get(0).equals("-") ? "standard input" : files.get(0);
        return files.size() > 1 ? first + " and " + Text.count(files.size() - 1L, "more file") : first;
    }

    /** What the reader must know before any figure. */
    public List<String> preface() {
        List<String> lines = new ArrayList<>();
        lines.add(Text.count(profile.rows(), "row") + ", " + figures.ofKeys(profile.keys.distinct(), "key") + span());
        if (figures.isSampled()) {
            lines.add("Figures marked ~ are estimates. There are too many keys for this heap, so they come from one"
                    + " key in " + Text.count(profile.keys.share()) + " and the busiest keys.");
        }
        if (profile.strays.leftOut() > 0) {
            lines.add("Lateness and silence leave out " + Text.count(profile.strays.leftOut(), "row")
                    + " dated ahead of the clock.");
        }
        if (!subject.isTimed()) {
            lines.add("Pass --time COL, the event time, to see lateness, silence and bad clocks.");
        }
        return lines;
    }

    private String span() {
        List<Trace.Slice> slices = profile.trace.slices();
        long earliest =
                slices.stream().mapToLong(slice -> slice.earliest()).min().orElse(0);
        long latest = slices.stream().mapToLong(slice -> slice.latest()).max().orElse(0);
        return profile.lateness.count() == 0
                ? "."
                : ", " + Spans.words(subject.nanosBetween(earliest, latest)) + " of event time.";
    }

    public Section verdicts() {
        List<List<String>> table = table("verdict", "rows", "share");
        for (Verdict verdict : Verdict.values()) {
            long rows = profile.rows(verdict);
            if (rows > 0 || verdict == Verdict.PASS || verdict == Verdict.OUT_OF_ORDER) {
                table.add(share(Names.of(verdict), profile.isEstimate(verdict) ? "~" : "", rows));
            }
        }
        if (profile.invalid() > 0) {
            table.add(share("invalid", "", profile.invalid()));
        }
        if (profile.missing() > 0) {
            table.add(share("missing", "", profile.missing()));
        }
        List<String> notes = new ArrayList<>();
        if (profile.lateKept() > 0) {
            notes.add("Behind the watermark, but judged like any other: " + Text.count(profile.lateKept(), "row")
                    + ". --late drop would drop them as late.");
        }
        if (profile.counters.disorder() > 0) {
            notes.add("Worst disorder: " + figures.ofKeys(profile.counters.disorder()) + " behind the maximum in "
                    + Figures.quoted(subject.firstOrder().column().name()) + ".");
        }
        return new Section("Verdicts", table, notes);
    }

    private List<String> share(String verdict, String mark, long rows) {
        return List.of(verdict, mark + Text.count(rows), mark + Figures.percent(rows, profile.rows()));
    }

    public @Nullable Section lateness() {
        Distribution lateness = profile.lateness;
        if (lateness.count() == 0) {
            return null;
        }
        List<List<String>> table = table("rows covered", "lateness", "rows still late");
        for (double percent : PERCENTS) {
            long nanos = lateness.covering(percent);
            table.add(List.of(label(percent), Spans.words(nanos), Text.count(lateness.countAbove(nanos))));
        }
        long nanos = advice.lateness();
        String note = nanos == Advice.NOTHING
                ? noLateness()
                : "Suggested: --lateness " + Spans.flag(nanos) + ", which leaves "
                        + Text.count(lateness.countAbove(nanos), "row")
                        + " late. Late rows are lost only with --late drop.";
        return new Section("Lateness", table, List.of(note + keptNote("--lateness")));
    }

    public @Nullable Section silence() {
        Distribution silence = profile.silence;
        if (silence.count() == 0) {
            return null;
        }
        List<List<String>> table = table("silences covered", "silence", "longer ones");
        for (double percent : PERCENTS) {
            long nanos = silence.covering(percent);
            table.add(List.of(
                    label(percent), figures.mark() + Spans.words(nanos), figures.ofKeys(silence.countAbove(nanos))));
        }
        List<String> notes = new ArrayList<>();
        notes.add(expiryNote() + keptNote("--expiry"));
        if (profile.comebacks() > 0) {
            notes.add("With the given expiry, a forgotten key came back " + figures.ofKeys(profile.comebacks(), "time")
                    + ". Such a row passes whatever its order.");
        }
        return new Section("Silence per key", table, notes);
    }

    private String noLateness() {
        return advice.waitingFillsTheTable()
                ? "No --lateness is suggested, since it would keep keys alive for longer, and --max-keys limits them."
                : noSuggestion("--lateness");
    }

    private String expiryNote() {
        if (advice.hasStableKeys()) {
            return "No --expiry is suggested, since the set of keys is stable. One would save little or no memory,"
                    + " and would let a replay pass after an outage." + silenceNote();
        }
        return advice.expiry() == Advice.NOTHING
                ? noSuggestion("--expiry")
                : "Suggested: --expiry " + Spans.flag(advice.expiry()) + ", at least twice the longest silence"
                        + (figures.isSampled() ? " in the sample" : "")
                        + ", since keys come and go. A replay after a longer outage would pass.";
    }

    private String silenceNote() {
        return subject.flags().has("--expiry")
                ? ""
                : " --silent-after " + Spans.flag(advice.outlastingSilence())
                        + " --silences FILE reports an outage, and forgets nothing.";
    }

    private String keptNote(String flag) {
        return subject.flags().has(flag) ? " The command keeps the " + flag + " that was given." : "";
    }

    private String noSuggestion(String flag) {
        return "No " + flag + " is suggested"
                + (ClockSigns.spoilTimes(profile)
                        ? ", since bad times distort these figures. Deal with the signs, and profile again."
                        : ", since these figures give no ground for one.");
    }

    public Section liveKeys() {
        List<List<String>> table = table("expiry", "peak live keys", "memory");
        long peak = profile.lives.peak();
        table.add(List.of(givenExpiry(), figures.ofKeys(peak), givenMemory()));
        if (hasOtherExpiry()) {
            long other = suggestedPeak();
            table.add(List.of(
                    Spans.flag(advice.expiry()) + " (suggested)", "~" + Text.count(other), memory(other, true)));
        }
        return new Section("Live keys", table, List.of());
    }

    public String givenExpiry() {
        return subject.flags().has("--expiry")
                ? subject.flags().values("--expiry").get(0) + " (given)"
                : "never";
    }

    /** Whether an expiry is suggested that the rule does not already have. */
    public boolean hasOtherExpiry() {
        return advice.expiry() != Advice.NOTHING
                && !subject.rule().expiry().orElse(Duration.ZERO).equals(Duration.ofNanos(advice.expiry()));
    }

    public long suggestedPeak() {
        return profile.trace.peaks().silentLessThan(advice.lifetime());
    }

    public String givenMemory() {
        return memory(profile.lives.peak(), subject.rule().expiry().isPresent());
    }

    private String memory(long keys, boolean expire) {
        return "~" + Figures.bytes(profile.footprint.bytesFor(expire, keys));
    }

    public @Nullable Section worstKeys() {
        List<History> worst = profile.keys.followed().stream()
                .filter(key -> key.dropped() > 0 || key.worstLateness() > 0)
                .sorted(Comparator.<History>comparingLong(key -> -key.dropped())
                        .thenComparingLong(key -> -key.worstLateness())
                        .thenComparing(key -> key.name))
                .limit(WORST_KEYS)
                .toList();
        if (!subject.isKeyed() || worst.isEmpty()) {
            return null;
        }
        List<List<String>> table = table("key", "rows", "dropped", "share", "worst lateness", "longest silence");
        for (History key : worst) {
            table.add(List.of(
                    key.name.isEmpty() ? "(empty)" : key.name,
                    figures.ofKeys(key.rows()),
                    figures.ofKeys(key.dropped()),
                    figures.mark() + Figures.percent(key.dropped(), key.rows()),
                    figures.mark() + Spans.words(key.worstLateness()),
                    figures.mark() + Spans.words(key.longestSilence())));
        }
        if (!subject.isTimed()) {
            table.replaceAll(row -> row.subList(0, 4));
        }
        return new Section(
                "Worst keys",
                table,
                figures.isSampled() ? List.of("Only the sampled and the busiest keys are ranked.") : List.of());
    }

    public String noSigns() {
        return "No sign of restarts, wrap-arounds, gaps, stray jumps"
                + (subject.isTimed() ? ", duplicates or bad clocks." : " or duplicates.");
    }

    public static String label(double percent) {
        return BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString() + "%";
    }

    private static List<List<String>> table(String... headings) {
        List<List<String>> table = new ArrayList<>();
        table.add(List.of(headings));
        return table;
    }
}
