package dev.highwater.tools.feed;

import dev.highwater.Counters;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The counts of a finished run.
 *
 * @param missing the rows that lacked a key or order value; empty if such rows were judged
 * @param repairs what the flags that look for gaps and silences found, and nothing for those that were not given
 */
public record RunTotals(
        Map<Verdict, Long> verdicts,
        long invalid,
        OptionalLong missing,
        long lateKept,
        long restarts,
        long keysHeld,
        long keysExpired,
        List<Repair> repairs,
        @Nullable String watermark) {

    /** A count, with its name in the JSON and its words in the summary. */
    record Repair(String member, long count, String noun, String verb) {}

    static RunTotals of(RecordPublisher run, RepairOptions flags, Schema schema) {
        Counters counters = run.counters();
        Map<Verdict, Long> verdicts = new EnumMap<>(Verdict.class);
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(verdict, counters.rows(verdict));
        }
        return new RunTotals(
                verdicts,
                run.invalid(),
                run.missing(),
                counters.lateKept(),
                counters.restarts(),
                counters.keysHeld(),
                counters.keysExpired(),
                repairsOf(counters, flags),
                counters.watermark() == WatermarkPolicy.NONE ? null : schema.formatTime(counters.watermark()));
    }

    private static List<Repair> repairsOf(Counters counters, RepairOptions flags) {
        List<Repair> repairs = new ArrayList<>();
        if (flags.waits()) {
            repairs.add(new Repair("holes_filled", counters.holesFilled(), "hole", " filled"));
        }
        if (flags.findsGaps()) {
            repairs.add(new Repair("numbers_lost", counters.numbersLost(), "number", " lost"));
        }
        if (flags.findsSilences()) {
            repairs.add(new Repair("silences", counters.silences(), "silence", ""));
        }
        return repairs;
    }

    /** Every data row, judged or not. */
    public long rows() {
        long rows = invalid + missing.orElse(0);
        for (long count : verdicts.values()) {
            rows += count;
        }
        return rows;
    }

    public String json() {
        StringJoiner json = new StringJoiner(",\n", "{\n", "\n}\n").add(member("rows", rows()));
        verdicts.forEach((verdict, count) -> json.add(member(label(verdict), count)));
        json.add(member("invalid", invalid));
        missing.ifPresent(count -> json.add(member("missing", count)));
        repairs.forEach(repair -> json.add(member(repair.member(), repair.count())));
        return json.add(member("late_kept", lateKept))
                .add(member("restarts", restarts))
                .add(member("keys_held", keysHeld))
                .add(member("keys_expired", keysExpired))
                .add("  \"watermark\": " + (watermark == null ? "null" : '"' + watermark + '"'))
                .toString();
    }

    /** One line, as in "200 rows: 187 passed, 13 out of order; 4 keys held". */
    public String summary() {
        StringJoiner rows = new StringJoiner(", ", Text.count(rows(), "row") + ": ", "");
        verdicts.forEach((verdict, count) -> {
            if (count > 0 || verdict == Verdict.PASS) {
                rows.add(Text.count(count) + " " + label(verdict).replace('_', ' '));
            }
        });
        if (invalid > 0) {
            rows.add(Text.count(invalid) + " invalid");
        }
        if (missing.orElse(0) > 0) {
            rows.add(Text.count(missing.getAsLong()) + " missing a value");
        }
        StringJoiner line = new StringJoiner("; ").add(rows.toString());
        if (lateKept > 0) {
            line.add(Text.count(lateKept) + " behind the watermark");
        }
        if (restarts > 0) {
            line.add(Text.count(restarts, "restart"));
        }
        repairs.forEach(repair -> line.add(Text.count(repair.count(), repair.noun()) + repair.verb()));
        String expired = keysExpired > 0 ? ", " + Text.count(keysExpired) + " expired" : "";
        return line.add(Text.count(keysHeld, "key") + " held" + expired).toString();
    }

    private static String label(Verdict verdict) {
        return verdict == Verdict.PASS ? "passed" : Names.of(verdict);
    }

    private static String member(String name, long count) {
        return "  \"" + name + "\": " + count;
    }
}
