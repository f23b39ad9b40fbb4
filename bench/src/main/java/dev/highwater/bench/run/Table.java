package dev.highwater.bench.run;

import dev.highwater.bench.Entrant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** A Markdown table. */
final class Table {
    private final StringBuilder text = new StringBuilder();

    Table(String... header) {
        row(header);
        text.append("|---".repeat(header.length)).append("|\n");
    }

    /** Three significant digits or so. */
    static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }

    /** A line for each entrant and a column for each race, blank where it did not run. */
    static Table grid(String title, List<Entrant> entrants, List<Race> races, BiFunction<Race, Entrant, Object> cell) {
        List<String> header = new ArrayList<>(List.of(title));
        races.forEach(race -> header.add("`" + race.workload.name() + "`"));
        var table = new Table(header.toArray(new String[0]));
        for (Entrant entrant : entrants) {
            List<String> cells = new ArrayList<>(List.of(entrant.label()));
            races.forEach(race ->
                    cells.add(race.has(entrant) ? cell.apply(race, entrant).toString() : ""));
            table.row(cells);
        }
        return table;
    }

    void row(String... cells) {
        row(List.of(cells));
    }

    void row(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
