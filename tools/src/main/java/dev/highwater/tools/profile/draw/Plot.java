package dev.highwater.tools.profile.draw;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** One SVG chart with its legend. A style is the name of a class in the page's style sheet. */
final class Plot {
    static final int WIDE = 1080;
    static final int NARROW = 520;

    private static final int HEIGHT = 250;
    private static final int LEFT = 84;
    private static final int RIGHT = 28;
    private static final int TOP = 22;
    private static final int BOTTOM = 42;

    private final int width;
    private final Axis x;
    private final Axis y;
    private final Markup marks = new Markup();
    private final Map<String, String> legend = new LinkedHashMap<>();

    Plot(int width, Axis x, Axis y) {
        this.width = width;
        this.x = x;
        this.y = y;
    }

    /** A path under construction, in the axes' values. */
    final class Line {
        private final StringBuilder path = new StringBuilder();
        private String last = "";

        Line move(double atX, double atY) {
            last = point(atX, atY);
            path.append('M').append(last);
            return this;
        }

        Line to(double atX, double atY) {
            String next = point(atX, atY);
            if (!next.equals(last)) {
                path.append(path.isEmpty() ? 'M' : 'L').append(next);
                last = next;
            }
            return this;
        }

        /** An upright stroke, which shows even with no height. */
        Line bar(double atX, double fromY, double toY) {
            move(atX, fromY).path.append('L').append(point(atX, toY));
            return this;
        }

        /** Tints what is under a line that starts at the left edge. */
        Line shade() {
            marks.single("path class='shade' d='" + path + "V" + (HEIGHT - BOTTOM) + "H" + LEFT + "'");
            return this;
        }

        void draw(String style, String name) {
            if (!path.isEmpty()) {
                marks.single("path class='" + style + "' d='" + path + "'");
                legend.put(style, name);
            }
        }
    }

    Line line() {
        return new Line();
    }

    /** A point whose tip shows under the mouse. */
    void dot(double atX, double atY, String style, String name, String tip) {
        marks.open(format("circle class='%s' cx='%.1f' cy='%.1f' r='2.6'", style, left(atX), top(atY)))
                .element("title", tip)
                .close("circle");
        legend.put(style, name);
    }

    /** Marks a point, and writes on whichever side has room. */
    void label(double atX, double atY, String text) {
        boolean fitsRight = x.share(atX) < 0.5;
        marks.single(format("circle class='mark' cx='%.1f' cy='%.1f' r='3.5'", left(atX), top(atY)));
        text(
                marks,
                fitsRight ? "note" : "note end",
                left(atX) + (fitsRight ? 8 : -8),
                top(atY) + (fitsRight || y.share(atY) < 0.08 ? -6 : 14),
                text);
    }

    Markup finish(String title, String xName, String yName) {
        Markup figure = new Markup().open("figure").open("div class='legend'");
        legend.forEach((style, name) -> figure.open("span")
                .element("i class='" + style + "'", "")
                .text(name)
                .close("span"));
        figure.close("div").open("svg role='img' viewBox='0 0 " + width + " " + HEIGHT + "'");
        figure.element("desc", title);
        for (Axis.Tick tick : y.ticks()) {
            figure.single(format("path class='grid' d='M%d %.1fH%d'", LEFT, top(tick.value()), width - RIGHT));
            text(figure, "end", LEFT - 8, top(tick.value()) + 4, tick.label());
        }
        for (Axis.Tick tick : x.ticks()) {
            figure.single(format("path class='grid' d='M%.1f %dV%d'", left(tick.value()), TOP, HEIGHT - BOTTOM));
            text(figure, "middle", left(tick.value()), HEIGHT - BOTTOM + 17, tick.label());
        }
        text(figure, "name middle", (LEFT + width - RIGHT) / 2.0, HEIGHT - 6, xName);
        text(figure, "name", 0, 11, yName);
        return figure.add(marks).close("svg").close("figure");
    }

    private static void text(Markup into, String style, double left, double top, String text) {
        into.element(format("text class='%s' x='%.1f' y='%.1f'", style, left, top), text);
    }

    private String point(double atX, double atY) {
        return format("%.1f %.1f", left(atX), top(atY));
    }

    private double left(double value) {
        return LEFT + x.share(value) * (width - LEFT - RIGHT);
    }

    private double top(double value) {
        return HEIGHT - BOTTOM - y.share(value) * (HEIGHT - TOP - BOTTOM);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
