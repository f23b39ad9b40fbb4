package dev.highwater.bench.run;

import java.util.List;
import java.util.Locale;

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

    static String outcome(boolean met) {
        return met ? "met" : "**missed**";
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
