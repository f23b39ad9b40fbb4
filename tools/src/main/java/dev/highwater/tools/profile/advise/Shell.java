package dev.highwater.tools.profile.advise;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.tools.io.Text;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes arguments so that a shell passes them on unchanged, and a terminal only shows them. */
final class Shell {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+:,./-][\\w@%+:,./=-]*");

    private Shell() {}

    static String line(List<String> words) {
        return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
    }

    static String quote(String word) {
        if (PLAIN.matcher(word).matches()) {
            return word;
        }
        if (Text.printable(word).equals(word)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        // No quote is left inside, so even a shell that lacks this form runs none of it.
        StringBuilder escaped = new StringBuilder("$'");
        for (byte each : word.getBytes(UTF_8)) {
            boolean isPlain = each >= ' ' && each <= '~' && each != '\'' && each != '\\' && each != '!';
            escaped.append(isPlain ? Character.toString(each) : String.format(Locale.ROOT, "\\%03o", each & 0xFF));
        }
        return escaped.append('\'').toString();
    }
}
