package dev.highwater.tools.profile.advise;

import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.measure.Sightings;
import dev.highwater.tools.profile.measure.Subject;
import java.util.List;
import java.util.Locale;

/**
 * How a report writes numbers and names.
 *
 * @param isSampled whether what is counted key by key is an estimate, and so has a tilde before it
 */
public record Figures(boolean isSampled) {
    private static final List<String> BYTE_UNITS = List.of("KiB", "MiB", "GiB", "TiB");

    public String ofKeys(long count) {
        return mark() + Text.count(count);
    }

    public String ofKeys(long count, String noun) {
        return mark() + Text.count(count, noun);
    }

    public String mark() {
        return isSampled ? "~" : "";
    }

    /** Never rounds to nothing or to everything. */
    public static String percent(long part, long whole) {
        if (part == 0 || part == whole) {
            return part == 0 ? "0%" : "100%";
        }
        double percent = 100.0 * (double) part / (double) whole;
        if (percent < 0.01 || percent > 99.99) {
            return percent < 0.01 ? "<0.01%" : ">99.99%";
        }
        return String.format(Locale.ROOT, "%.2f%%", percent);
    }

    static String bytes(long bytes) {
        double size = (double) bytes / 1024;
        int unit = 0;
        while (size >= 1000 && unit < BYTE_UNITS.size() - 1) {
            size /= 1024;
            unit++;
        }
        return String.format(Locale.ROOT, size < 10 ? "%.1f %s" : "%.0f %s", size, BYTE_UNITS.get(unit));
    }

    /** A number above the first and at most the second, with as much room to either as can be, and round if it can. */
    static long roundBetween(long low, long high) {
        long middle = Math.max(low + 1, Math.min(high, (long) Math.sqrt((double) (low + 1) * (double) high)));
        long power = 1;
        while (power <= middle / 10) {
            power *= 10;
        }
        long round = middle - middle % power;
        return round > low ? round : middle;
    }

    static String quoted(String name) {
        return '"' + name + '"';
    }

    /** As in "first at row 12, key "ACME"". */
    static String first(Subject subject, Sightings seen) {
        return (seen.count() > 1 ? "first " : "") + "at " + place(subject, seen.firstRow(), seen.firstKey());
    }

    static String place(Subject subject, long row, String key) {
        return "row " + Text.count(row) + (subject.isKeyed() ? ", key " + quoted(key) : "");
    }
}
