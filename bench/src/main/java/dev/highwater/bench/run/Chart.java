package dev.highwater.bench.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Draws throughput as an SVG of horizontal bars, a panel to a workload. */
final class Chart {
    private static final int LABEL_WIDTH = 270;
    private static final int PANEL_WIDTH = 210;
    private static final int BAR_WIDTH = 160;
    private static final int ROW_HEIGHT = 24;
    private static final int TOP = 62;

    private Chart() {}

    static void write(Path file, List<Race> races, List<Entrant> entrants) throws IOException {
        int width = LABEL_WIDTH + races.size() * PANEL_WIDTH;
        int height = TOP + entrants.size() * ROW_HEIGHT + 10;
        var svg = new StringBuilder("<svg xmlns='http://www.w3.org/2000/svg' font-family='sans-serif' font-size='13'");
        svg.append(" width='" + width + "' height='" + height + "'>\n<rect width='100%' height='100%' fill='#fff'/>\n");
        svg.append(text(12, 22, "", "Million rows a second. Each panel has its own scale."));
        for (int row = 0; row < entrants.size(); row++) {
            String label = entrants.get(row).label().replace("`", "");
            svg.append(text(LABEL_WIDTH - 10, TOP + row * ROW_HEIGHT + 13, " text-anchor='end'", label));
        }
        for (int panel = 0; panel < races.size(); panel++) {
            drawPanel(svg, LABEL_WIDTH + panel * PANEL_WIDTH, races.get(panel), entrants);
        }
        Files.writeString(file, svg.append("</svg>\n"));
    }

    private static void drawPanel(StringBuilder svg, int left, Race race, List<Entrant> entrants) {
        double[] rates = entrants.stream()
                .mapToDouble(
                        each -> race.has(each.spec()) ? race.rate(each.spec()).median() : 0)
                .toArray();
        double fastest = Arrays.stream(rates).max().orElseThrow();
        svg.append(text(left, TOP - 10, " font-weight='bold'", race.workload.name()));
        for (int row = 0; row < rates.length; row++) {
            if (rates[row] > 0) {
                int y = TOP + row * ROW_HEIGHT;
                int length = Math.max(1, (int) (BAR_WIDTH * rates[row] / fastest));
                String colour = entrants.get(row).isOurs() ? "#0b6fb8" : "#a8adb3";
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
