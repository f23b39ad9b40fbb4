package dev.highwater.tools.profile.draw;

import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.advise.Findings;
import dev.highwater.tools.profile.advise.Section;
import dev.highwater.tools.profile.advise.Sign;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays out findings for a terminal. The last line is the command alone, so that {@code tail -n 1} gives it. */
public final class TextReport {
    private static final int WIDTH = 100;

    private final StringBuilder text = new StringBuilder();

    private TextReport() {}

    public static String of(Findings findings) {
        TextReport report = new TextReport();
        report.line("Profile of " + findings.source());
        findings.preface().forEach(line -> report.paragraph("  ", line));
        report.section(findings.verdicts());
        report.section(findings.worstKeys());
        report.section(findings.lateness());
        report.section(findings.silence());
        report.section(findings.liveKeys());
        report.signs(findings);
        report.title("Suggested command");
        report.line("  " + findings.advice.command());
        return report.text.toString();
    }

    private void section(@Nullable Section section) {
        if (section != null) {
            title(section.title());
            table(section.table());
            section.notes().forEach(note -> paragraph("  ", note));
        }
    }

    private void signs(Findings findings) {
        title("Signs");
        if (findings.advice.signs().isEmpty()) {
            paragraph("  ", findings.noSigns());
        }
        for (Sign sign : findings.advice.signs()) {
            line("  " + sign.name());
            paragraph("    ", sign.evidence());
            paragraph("    ", sign.remedy());
        }
    }

    private void table(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, i -> Math.max(widths[i], widthOf(row.get(i))));
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder("  " + row.get(0) + " ".repeat(widths[0] - widthOf(row.get(0))));
            for (int i = 1; i < widths.length; i++) {
                line.append(" ".repeat(3 + widths[i] - widthOf(row.get(i)))).append(row.get(i));
            }
            line(line.toString());
        }
    }

    private static int widthOf(String cell) {
        return (int) Text.printable(cell).codePoints().count();
    }

    private void paragraph(String indent, String words) {
        String rest = Text.printable(words);
        int room = WIDTH - indent.length();
        for (int cut = rest.lastIndexOf(' ', room);
                rest.length() > room && cut > 0;
                cut = rest.lastIndexOf(' ', room)) {
            line(indent + rest.substring(0, cut));
            rest = rest.substring(cut + 1);
        }
        line(indent + rest);
    }

    private void title(String title) {
        line("");
        line(title);
    }

    private void line(String line) {
        text.append(Text.printable(line)).append('\n');
    }
}
