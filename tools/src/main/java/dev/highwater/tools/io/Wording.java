package dev.highwater.tools.io;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the library's messages in the command line's words. */
public final class Wording {
    // An option is written as in Schema.Builder.timeFormat, and its flag is --time-format. What stands in quotes is the
    // user's own text, and stays.

    private static final String CATCH = "catch UnreadableRecordException";
    private static final String TYPE = "\\bSchema\\.Builder\\.type\\(\"(.*?)\", \"(\\w+)\"\\)";
    private static final String OPTION_OR_QUOTE =
            "\"[^\"]*\"|" + TYPE + "|\\b(?:Schema|RecordReader)\\.Builder\\.(\\w+)|" + CATCH;

    private Wording() {}

    /** The message with each option's flag in place of its name. */
    public static String withFlags(String message) {
        return message.contains(".Builder.")
                ? Pattern.compile(OPTION_OR_QUOTE).matcher(message).replaceAll(Wording::reword)
                : message;
    }

    private static String reword(MatchResult found) {
        if (found.group(1) != null) {
            return Matcher.quoteReplacement("--type " + found.group(1) + "=" + found.group(2));
        }
        String option = found.group(3);
        if (option == null) {
            return found.group().equals(CATCH) ? "--rejected FILE" : Matcher.quoteReplacement(found.group());
        }
        return switch (option) {
            case "epochUnit" -> "--time-unit";
            case "nullMarker" -> "--null";
            case "jsonLines" -> "--format jsonl";
            default -> "--" + option.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
        };
    }
}
