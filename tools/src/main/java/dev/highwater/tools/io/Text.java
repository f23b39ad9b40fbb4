package dev.highwater.tools.io;

import dev.highwater.codecs.internal.bytes.Messages;
import java.util.regex.Pattern;

/** Keeps users' text from acting as anything but text. */
public final class Text {
    private static final Pattern NUMBER = Pattern.compile("[+-]?[0-9]+(\\.[0-9]+)?([eE][+-]?[0-9]+)?");

    private Text() {}

    /** Spells out the characters that a terminal would obey or hide, but for the joiners of ordinary words and emoji. */
    public static String printable(String text) {
        return Messages.escape(text, point -> point == 0x200c || point == 0x200d);
    }

    /** A CSV cell on one line, with an apostrophe before whatever a spreadsheet would take for a formula. */
    public static String cell(String text) {
        String cell = isPlain(text) ? text : printable(text);
        String start = cell.stripLeading();
        if (!start.isEmpty()
                && "=+-@".indexOf(start.charAt(0)) >= 0
                && !NUMBER.matcher(cell).matches()) {
            cell = "'" + cell;
        }
        return needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }

    /** Spreadsheets in many locales split at semicolons, and many readers, ours too, drop bare padding. */
    private static boolean needsQuotes(String cell) {
        return cell.indexOf(',') >= 0
                || cell.indexOf('"') >= 0
                || cell.indexOf(';') >= 0
                || cell.startsWith(" ")
                || cell.endsWith(" ");
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    /** A count with thousands separators, the same in every locale. */
    public static String count(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** A count and its noun, as in "1 row" and "1,200 rows". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
