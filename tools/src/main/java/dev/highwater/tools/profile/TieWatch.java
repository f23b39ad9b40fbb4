package dev.highwater.tools.profile;

import java.util.Arrays;
import java.util.List;

/** Looks for rows that equal their key's maximum, and tells true copies from rows that only share their rank. */
final class TieWatch {
    private final Sightings ties = new Sightings();
    private long copies;

    /** Takes a row of a living key, before it is judged. */
    void see(Arrival row, History key) {
        if (Arrays.deepEquals(row.order, key.maximum)) {
            ties.add(row.number, key, 0);
            copies += row.checksum == key.checksum ? key.weight : 0;
        }
    }

    List<Sign> signs(Subject subject, Figures figures) {
        if (ties.count == 0) {
            return List.of();
        }
        String evidence = figures.ofKeys(ties.count, "row") + " equal to the key's maximum, " + ties.first(subject)
                + ". Exact copies among them: " + (copies == ties.count ? "all" : figures.ofKeys(copies)) + ".";
        if (subject.flags().is("--ties", "drop")) {
            return List.of(new Sign("Duplicates", evidence, "--ties drop is dropping them all."));
        }
        if (copies == ties.count) {
            return List.of(new Sign("Duplicates", evidence, "--ties drop drops them.", List.of("--ties", "drop")));
        }
        return List.of(new Sign(
                copies == 0 ? "Ties" : "Duplicates",
                evidence,
                "--ties drop would drop them all, even those that differ in other columns. A further --order column"
                        + " would tell those apart."));
    }
}
