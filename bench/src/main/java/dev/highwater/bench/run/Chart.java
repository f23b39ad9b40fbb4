package dev.highwater.bench.run;

import dev.highwater.bench.Entrant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Draws throughput as an SVG of horizontal bars, a panel to a workload. */
final class Chart {
    private static final int LABEL_WIDTH = 290;
    private static final int PANEL_WIDTH = 210;
    private static final int BAR_WIDTH = 160;
    private static final int ROW_HEIGHT = 24;
    private static final int TOP = 62;
    private static final int PANELS_ACROSS = 4;
    private static final int BAND_GAP = 40;

    private Chart() {}

    static void write(Path file, List<Race> races) throws IOException {
        var body = new StringBuilder(text(12, 22, "", "Million rows a second. Each panel has its own scale."));
        int top = TOP;
        for (int from = 0; from < races.size(); from += PANELS_ACROSS) {
            top += drawBand(body, top, races.subList(from, Math.min(races.size(), from + PANELS_ACROSS))) + BAND_GAP;
        }
        int width = LABEL_WIDTH + PANELS_ACROSS * PANEL_WIDTH;
        Files.writeString(
                file,
                "<svg xmlns='http://www.w3.org/2000/svg' font-family='sans-serif' font-size='13' width='" + width
                        + "' height='" + (top - BAND_GAP + 10) + "'>\n<rect width='100%' height='100%' fill='#fff'/>\n"
                        + body + "</svg>\n");
    }

    /** Draws panels side by side, with one column of labels, and returns their height. */
    private static int drawBand(StringBuilder svg, int top, List<Race> races) {
        List<Entrant> entrants = Race.entrantsOf(races);
        for (int row = 0; row < entrants.size(); row++) {
            String label = entrants.get(row).label().replace("`", "");
            svg.append(text(LABEL_WIDTH - 10, top + row * ROW_HEIGHT + 13, " text-anchor='end'", label));
        }
        for (int panel = 0; panel < races.size(); panel++) {
            drawPanel(svg, LABEL_WIDTH + panel * PANEL_WIDTH, top, races.get(panel), entrants);
        }
        return entrants.size() * ROW_HEIGHT;
    }

    private static void drawPanel(StringBuilder svg, int left, int top, Race race, List<Entrant> entrants) {
        double[] rates = entrants.stream()
                .mapToDouble(each -> race.has(each) ? race.rate(each).median() : 0)
                .toArray();
        double fastest = Arrays.stream(rates).max().orElseThrow();
        svg.append(text(left, top - 10, " font-weight='bold'", race.workload.name()));
        for (int row = 0; row < rates.length; row++) {
            if (rates[row] > 0) {
                int y = top + row * ROW_HEIGHT;
                int length = Math.max(1, (int) (BAR_WIDTH * rates[row] / fastest));
                String colour = Throughput.OURS.contains(entrants.get(row)) ? "#0b6fb8" : "#a8adb3";
                svg.append(String.format(
                        Locale.ROOT,
                        "<rect x='%d' y='%d' width='%d' height='17' fill='%s'/>\n",
                        left,
                        y,
                        length,
                        colour));
                svg.append(text(left + length + 5, y + 13, "", Table.number(rates[row])));
            }
        }
    }

    private static String text(int x, int y, String attributes, String content) {
        return "<text x='" + x + "' y='" + y + "'" + attributes + ">" + content + "</text>\n";
    }
}
