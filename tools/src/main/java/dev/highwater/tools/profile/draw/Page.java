package dev.highwater.tools.profile.draw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.highwater.Verdict;
import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.advise.Figures;
import dev.highwater.tools.profile.advise.Findings;
import dev.highwater.tools.profile.advise.Section;
import dev.highwater.tools.profile.advise.Sign;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.Spans;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays out findings as one HTML page that needs no script and loads nothing. */
public final class Page {
    private final Findings findings;
    private final Profiler profile;
    private final Plots plots;
    private final Markup body = new Markup();

    private Page(Findings findings) {
        this.findings = findings;
        profile = findings.profile;
        plots = new Plots(findings);
    }

    public static String of(Findings findings) {
        String title = "Profile of " + findings.source();
        Markup head = new Markup()
                .single("meta charset='utf-8'")
                .single("meta name='viewport' content='width=device-width, initial-scale=1'")
                .single("meta http-equiv='Content-Security-Policy'"
                        + " content=\"default-src 'none'; style-src 'unsafe-inline'\"")
                .element("title", title);
        return "<!DOCTYPE html>\n<html lang='en'><head>" + head + "<style>\n" + styleSheet() + "</style></head>\n<body>"
                + new Page(findings).body(title) + "</body></html>\n";
    }

    private Markup body(String title) {
        body.element("h1", title);
        findings.preface().forEach(line -> body.element("p class='quiet'", line));
        headlines();
        body.open("section").element("h2", "Suggested command");
        body.element("pre", findings.advice.command());
        signs();
        body.close("section");
        if (profile.lateness.count() > 0) {
            arrivals();
        }
        body.open("div class='pairs'");
        section(findings.lateness(), plots.lateness());
        section(findings.silence(), plots.silence());
        section(findings.liveKeys(), plots.liveKeys());
        section(findings.verdicts(), new Markup());
        body.close("div");
        section(findings.worstKeys(), new Markup());
        return body;
    }

    private void headlines() {
        Figures figures = findings.figures;
        long dropped = profile.rows() - profile.rows(Verdict.PASS);
        body.open("div class='headlines'");
        headline(
                figures.mark() + Figures.percent(dropped, profile.rows()),
                figures.ofKeys(dropped, "row") + " dropped by this rule");
        if (profile.lateness.count() > 0) {
            headline(Spans.words(profile.lateness.max()), "worst lateness");
        }
        if (profile.silence.count() > 0) {
            headline(figures.mark() + Spans.words(profile.silence.max()), "longest silence");
        }
        headline(figures.ofKeys(profile.lives.peak()), "peak live keys, in " + findings.givenMemory());
        body.close("div");
    }

    private void headline(String figure, String meaning) {
        body.open("div").element("b", figure).text(meaning).close("div");
    }

    private void signs() {
        if (findings.advice.signs().isEmpty()) {
            body.element("p class='quiet'", findings.noSigns());
        }
        for (Sign sign : findings.advice.signs()) {
            body.open("div class='sign'").element("b", sign.name());
            body.open("div").element("p", sign.evidence()).element("p class='quiet'", sign.remedy());
            body.close("div").close("div");
        }
    }

    private void arrivals() {
        body.open("section").element("h2", "Event time against arrival");
        body.add(plots.eventTimes()).add(plots.distanceBehind());
        if (profile.trace.sliceRows() > 1) {
            body.element(
                    "p class='quiet'",
                    "Each stroke spans " + Text.count(profile.trace.sliceRows(), "row") + ". Of their drops"
                            + (findings.figures.isSampled() ? " among the sampled keys" : "")
                            + ", a dot shows the one furthest behind for each verdict.");
        }
        body.close("section");
    }

    private void section(@Nullable Section section, Markup plot) {
        if (section == null) {
            return;
        }
        body.open("section").element("h2", section.title()).add(plot).open("table");
        String cell = "th";
        for (List<String> row : section.table()) {
            body.open("tr");
            for (String text : row) {
                body.element(cell, text);
            }
            body.close("tr");
            cell = "td";
        }
        body.close("table");
        section.notes().forEach(note -> body.element("p", note));
        body.close("section");
    }

    private static String styleSheet() {
        try (InputStream css = requireNonNull(Page.class.getResourceAsStream("page.css"))) {
            return new String(css.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
