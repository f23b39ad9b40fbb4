package dev.highwater.tools.profile.advise;

import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.measure.Flags;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.Spans;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The flags that a profile suggests. A flag that the user gave is kept, unless the feed runs against it. */
public final class Advice {
    static final long NOTHING = -1;

    /** The worst rows are strays, and not worth waiting for, if they are this many times later than 99.9% of rows. */
    private static final int STRAY_FACTOR = 10;

    /** Fewer keys than this that fall silent for good may be an outage, and take no memory to speak of. */
    private static final int MIN_GONE_KEYS = 100;

    private final Profiler profile;
    private final List<Sign> signs = new ArrayList<>();
    private final long lateness;
    private final long outlastingSilence;
    private final long expiry;
    private final boolean hasStableKeys;

    Advice(Profiler profile, Figures figures) {
        this.profile = profile;
        boolean isSound = !ClockSigns.spoilTimes(profile);
        boolean mayWait = isSound && profile.lateness.count() > 0 && !waitingFillsTheTable();
        lateness = mayWait ? rounded(profile, wantedLateness(profile)) : NOTHING;
        long wanted = isSound && profile.silence.max() > 0 ? rounded(profile, wantedExpiry(profile)) : NOTHING;
        outlastingSilence = wanted;
        hasStableKeys = wanted != NOTHING && !keysComeAndGo(wanted);
        expiry = hasStableKeys ? NOTHING : wanted;
        signs.addAll(OrderSigns.of(profile, figures, latenessOfCommand()));
        signs.addAll(ClockSigns.of(profile, figures));
        if (profile.invalid() > 0) {
            signs.add(unreadableRows(profile));
        }
    }

    /** Lateness delays each expiry, and under a key limit the keys that linger turn new ones away. */
    boolean waitingFillsTheTable() {
        return profile.subject.flags().has("--max-keys")
                && profile.subject.rule().expiry().isPresent();
    }

    /** Any expiry lets a replay pass after an outage, so it must earn that by forgetting most of the keys. */
    private boolean keysComeAndGo(long expiry) {
        long alive = profile.trace.peaks().silentLessThan(lifetimeOf(expiry));
        return profile.keys.distinct() - alive >= Math.max(alive, MIN_GONE_KEYS);
    }

    private static long wantedLateness(Profiler profile) {
        long nearlyAll = profile.lateness.covering(99.9);
        return profile.lateness.max() / STRAY_FACTOR > nearlyAll ? nearlyAll : profile.lateness.max();
    }

    private static long wantedExpiry(Profiler profile) {
        return Math.max(Spans.SECOND, 2 * Math.min(profile.silence.max(), Long.MAX_VALUE / 2));
    }

    private static long rounded(Profiler profile, long nanos) {
        long round = profile.subject.roundUp(nanos);
        return round == Spans.TOO_LONG ? NOTHING : round;
    }

    private static Sign unreadableRows(Profiler profile) {
        String file = "rejected.txt";
        for (int n = 2; Files.exists(Path.of(file)); n++) {
            file = "rejected-" + n + ".txt";
        }
        return new Sign(
                "Unreadable rows",
                Text.count(profile.invalid(), "row") + ". The first: " + profile.firstInvalid(),
                "--rejected " + file + " sets them aside. Without it, filter stops at the first.",
                List.of("--rejected", file));
    }

    public List<Sign> signs() {
        return signs;
    }

    /** In nanoseconds, or {@link #NOTHING}. */
    public long lateness() {
        return lateness;
    }

    /** In nanoseconds, or {@link #NOTHING}. */
    public long expiry() {
        return expiry;
    }

    /** A round duration well over any silence so far, in nanoseconds, or {@link #NOTHING}. */
    long outlastingSilence() {
        return outlastingSilence;
    }

    boolean hasStableKeys() {
        return hasStableKeys;
    }

    /** How long the suggested expiry keeps a silent key, since the command's lateness delays it. */
    public long lifetime() {
        return lifetimeOf(expiry);
    }

    private long lifetimeOf(long expiry) {
        return expiry + Math.min(latenessOfCommand(), Long.MAX_VALUE - expiry);
    }

    private long latenessOfCommand() {
        Flags given = profile.subject.flags();
        return given.has("--lateness") ? given.latenessNanos() : Math.max(0, lateness);
    }

    public String command() {
        Flags given = profile.subject.flags();
        Set<String> without = new HashSet<>();
        if (profile.directions.runsBackwards()) {
            without.add("--order");
        }
        if (profile.clocks.runsBackwards() && given.is("--late", "drop")) {
            without.add("--late");
        }
        List<String> more = Stream.concat(
                        Stream.of(duration("--lateness", lateness), duration("--expiry", expiry)),
                        signs.stream().map(Sign::fix))
                .distinct()
                .filter(fix -> !fix.isEmpty())
                // Types add up, and the last one for a column counts.
                .filter(fix -> fix.get(0).equals("--type") || without.contains(fix.get(0)) || !given.has(fix.get(0)))
                .flatMap(List::stream)
                .toList();
        return CommandText.of(given, without, more);
    }

    private static List<String> duration(String flag, long nanos) {
        return nanos > 0 ? List.of(flag, Spans.flag(nanos)) : List.of();
    }
}
