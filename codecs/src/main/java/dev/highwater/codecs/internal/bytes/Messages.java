package dev.highwater.codecs.internal.bytes;

import java.util.Collection;
import java.util.function.IntPredicate;

/** Makes text from an input safe to show on a terminal. Any thread. */
public final class Messages {
    private static final int LONGEST_VALUE = 80;
    private static final int LONGEST_LIST = 100;

    private Messages() {}

    /** Returns the text escaped, cut to 80 characters and in double quotes. */
    public static String quote(String text) {
        if (text.codePointCount(0, text.length()) <= LONGEST_VALUE) {
            return '"' + escape(text) + '"';
        }
        return '"' + escape(text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE))) + "...\"";
    }

    /** Returns the text with control and invisible formatting characters written as Java escapes. */
    public static String escape(String text) {
        return escape(text, codePoint -> false);
    }

    /** The same, but for the invisible characters that are to stay. */
    public static String escape(String text, IntPredicate stays) {
        StringBuilder escaped = new StringBuilder(text.length());
        int at = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            at += Character.charCount(codePoint);
            switch (codePoint) {
                case '\n' -> escaped.append("\\n");
                case '\r' -> escaped.append("\\r");
                case '\t' -> escaped.append("\\t");
                default -> append(escaped, codePoint, stays);
            }
        }
        return escaped.toString();
    }

    public static String list(Collection<String> names) {
        StringBuilder list = new StringBuilder();
        int count = 0;
        for (String name : names) {
            if (count == LONGEST_LIST) {
                return list + " and " + (names.size() - count) + " more";
            }
            list.append(count++ == 0 ? "" : ", ").append(quote(name));
        }
        return list.toString();
    }

    public static String place(String source, long line) {
        return escape(source) + ':' + line + ": ";
    }

    private static void append(StringBuilder escaped, int codePoint, IntPredicate stays) {
        if (isInvisible(codePoint) && !stays.test(codePoint)) {
            for (char unit : Character.toChars(codePoint)) {
                escaped.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
            }
        } else {
            escaped.appendCodePoint(codePoint);
        }
    }

    private static boolean isInvisible(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }
}
