package dev.highwater.tools.profile.advise;

import dev.highwater.Verdict;
import dev.highwater.tools.profile.measure.ClockWatch;
import dev.highwater.tools.profile.measure.DirectionWatch;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.Sightings;
import dev.highwater.tools.profile.measure.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What to do about an order that does not fit the rows. */
final class OrderSigns {
    private static final Pattern COMMA = Pattern.compile("(?<!\\\\),");

    private OrderSigns() {}

    /** The lateness is that of the suggested command, in nanoseconds. */
    static List<Sign> of(Profiler profile, Figures figures, long lateness) {
        if (profile.directions.runsBackwards()) {
            // Restarts and ties that were found in the wrong direction mean nothing.
            return List.of(backwards(profile, figures));
        }
        List<Sign> signs = new ArrayList<>(CounterSigns.of(profile, figures));
        signs.addAll(SequenceSigns.of(profile, figures, !signs.isEmpty()));
        if (lateness > 0 && isWorthSorting(profile)) {
            signs.add(unsorted(profile, figures));
        }
        boolean ranksAnew = signs.stream().anyMatch(sign -> !sign.fix().isEmpty());
        if (profile.ties.ties().count() > 0) {
            signs.add(ties(profile, figures, ranksAnew));
        }
        long dropped = profile.rows(Verdict.OUT_OF_ORDER);
        if (!ranksAnew && dropped > profile.rows() / 2) {
            signs.add(
                    new Sign(
                            "Most rows are out of order",
                            "This order drops " + figures.mark() + Figures.percent(dropped, profile.rows())
                                    + " of the rows, and so will the command.",
                            "Check that --key names every column that has a series of its own, and that --order rises in each."));
        }
        return signs;
    }

    /** Only where time is the order can sorting by it lose no row. It would let a replay in among the rows that it repeats. */
    private static boolean isWorthSorting(Profiler profile) {
        Subject subject = profile.subject;
        return subject.rule().orders().size() == 1
                && subject.isTime(subject.firstOrder().column())
                && !subject.firstOrder().isDescending()
                && !subject.flags().has("--max-keys")
                && !subject.flags().has("--restart-when")
                && profile.rows(Verdict.OUT_OF_ORDER) >= ClockWatch.PATTERN_ROWS
                && profile.clocks.stepsBack().count() == 0
                && !ClockSigns.spoilTimes(profile);
    }

    private static Sign unsorted(Profiler profile, Figures figures) {
        return new Sign(
                "Rows out of time order",
                figures.ofKeys(profile.rows(Verdict.OUT_OF_ORDER), "row") + " behind a later one of the same key.",
                "--sort holds rows for the lateness, and puts such rows in their place instead of dropping them.",
                List.of("--sort"));
    }

    private static Sign backwards(Profiler profile, Figures figures) {
        DirectionWatch watch = profile.directions;
        List<String> columns = new ArrayList<>();
        for (String list : profile.subject.flags().values("--order")) {
            for (String column : COMMA.split(list, -1)) {
                columns.add(watch.mostlyFalls(columns.size()) ? turned(column) : column);
            }
        }
        List<String> fix = CommandText.spell("--order", String.join(",", columns));
        return new Sign(
                "Order runs backwards",
                "A row ranks below the one before it " + figures.ofKeys(watch.falls(), "time") + ", and above it "
                        + figures.ofKeys(watch.rises(), "time") + ".",
                "The command has " + Shell.line(fix) + " instead. Profile with that to see restarts and duplicates.",
                fix);
    }

    private static String turned(String column) {
        boolean descends = column.toLowerCase(Locale.ROOT).endsWith(":desc");
        return column.replaceFirst("(?i):(asc|desc)$", "") + (descends ? ":asc" : ":desc");
    }

    private static Sign ties(Profiler profile, Figures figures, boolean ranksAnew) {
        Sightings ties = profile.ties.ties();
        long copies = profile.ties.copies();
        String evidence = figures.ofKeys(ties.count(), "row") + " equal to the key's maximum, "
                + Figures.first(profile.subject, ties) + ". Exact copies among them: "
                + (copies == ties.count() ? "all" : figures.ofKeys(copies)) + ".";
        if (profile.subject.flags().is("--ties", "drop")) {
            return new Sign("Duplicates", evidence, "--ties drop is dropping them all.");
        }
        if (copies < ties.count()) {
            return new Sign(
                    copies == 0 ? "Ties" : "Duplicates",
                    evidence,
                    "--ties drop would drop them all, even those that differ in other columns. A further --order column"
                            + " would tell those apart.");
        }
        if (ranksAnew || figures.isSampled()) {
            return new Sign(
                    "Duplicates",
                    evidence,
                    "--ties drop drops them, but also any ties among the rows that are "
                            + (ranksAnew ? "out of order now." : "outside the sample."));
        }
        return new Sign("Duplicates", evidence, "--ties drop drops them.", List.of("--ties", "drop"));
    }
}
