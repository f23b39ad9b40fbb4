package dev.highwater;

import dev.highwater.model.Counts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** What a simulation has checked so far. For any thread. */
final class Coverage {
    enum Event {
        RUNS,
        COMMANDS,
        KEYS_EXPIRED,
        ROWS_FROM_RACING_THREADS,
        SNAPSHOTS,
        SNAPSHOT_FILES,
        SNAPSHOTS_OF_SPLIT_TABLES,
        RESTORES_FROM_SNAPSHOTS,
        RESTORES_FROM_STORES,
        RESTORES_OF_JUDGES,
        RESTORES_OVER_THE_KEY_LIMIT,
        RULE_CHANGES,
        INVALID_ROWS,
        FULL_RINGS
    }

    private final Map<String, Enum<?>[]> sections = new LinkedHashMap<>();
    private final Map<Enum<?>, LongAdder> totals = new LinkedHashMap<>();

    Coverage() {
        section("Rows by entrance", Entrance.values());
        section("Rows by verdict", Verdict.values());
        section("Events", Event.values());
        section("Faults thrown", Trap.Site.values());
    }

    void add(Enum<?> what) {
        add(what, 1);
    }

    void add(Enum<?> what, long count) {
        totals.get(what).add(count);
    }

    void add(Entrance entrance, Counts counts) {
        add(entrance, counts.rows());
        add(Event.KEYS_EXPIRED, counts.expired());
        for (Verdict verdict : Verdict.values()) {
            add(verdict, counts.rows(verdict));
        }
    }

    long rows() {
        long rows = 0;
        for (Entrance entrance : Entrance.values()) {
            rows += totals.get(entrance).sum();
        }
        return rows;
    }

    /** All that has not happened once. */
    List<Enum<?>> gaps() {
        List<Enum<?>> gaps = new ArrayList<>(totals.keySet());
        gaps.removeIf(what -> totals.get(what).sum() > 0);
        return gaps;
    }

    @Override
    public String toString() {
        var text = new StringBuilder();
        sections.forEach((title, members) -> {
            text.append(title).append('\n');
            for (Enum<?> what : members) {
                String name = what.name().toLowerCase(Locale.ROOT).replace('_', ' ');
                text.append(String.format(
                        Locale.ROOT, "  %-28s %,14d\n", name, totals.get(what).sum()));
            }
        });
        return text.toString();
    }

    private void section(String title, Enum<?>[] members) {
        sections.put(title, members);
        for (Enum<?> what : members) {
            totals.put(what, new LongAdder());
        }
    }
}
