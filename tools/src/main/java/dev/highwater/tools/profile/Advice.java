package dev.highwater.tools.profile;

import dev.highwater.tools.io.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The flags that a profile suggests. A flag that the user gave is never replaced. */
final class Advice {
    static final long NOTHING = -1;

    /** The worst rows are strays, and not worth waiting for, if they are this many times later than 99.9% of rows. */
    private static final int STRAY_FACTOR = 10;

    private final Profiler profile;
    private final List<Sign> signs = new ArrayList<>();
    private final long lateness;
    private final long expiry;

    Advice(Profiler profile, Figures figures) {
        this.profile = profile;
        signs.addAll(profile.counters.signs(figures));
        signs.addAll(profile.ties.signs(profile.subject, figures));
        signs.addAll(profile.clocks.signs(figures, profile.keys));
        if (profile.invalid() > 0) {
            signs.add(unreadableRows(profile));
        }
        boolean isSound = !profile.clocks.spoilsTimes();
        lateness = isSound && profile.lateness.count() > 0 ? rounded(profile, wantedLateness(profile)) : NOTHING;
        expiry = isSound && profile.silence.max() > 0 ? rounded(profile, wantedExpiry(profile)) : NOTHING;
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

    List<Sign> signs() {
        return signs;
    }

    /** In nanoseconds, or {@link #NOTHING}. */
    long lateness() {
        return lateness;
    }

    /** In nanoseconds, or {@link #NOTHING}. */
    long expiry() {
        return expiry;
    }

    /** How long the suggested expiry keeps a silent key, since the command's lateness delays it. */
    long lifetime() {
        Flags given = profile.subject.flags();
        long delay = given.has("--lateness") ? given.latenessNanos() : Math.max(0, lateness);
        return expiry + Math.min(delay, Long.MAX_VALUE - expiry);
    }

    String command() {
        Flags given = profile.subject.flags();
        List<String> words = new ArrayList<>(List.of("highwater", "filter"));
        words.addAll(given.forFilter());
        Stream.concat(
                        Stream.of(duration("--lateness", lateness), duration("--expiry", expiry)),
                        signs.stream().map(Sign::fix))
                .distinct()
                // Types add up, and the last one for a column counts.
                .filter(fix -> !fix.isEmpty() && (fix.get(0).equals("--type") || !given.has(fix.get(0))))
                .forEach(words::addAll);
        return Shell.line(words);
    }

    private static List<String> duration(String flag, long nanos) {
        return nanos > 0 ? List.of(flag, Spans.flag(nanos)) : List.of();
    }
}
