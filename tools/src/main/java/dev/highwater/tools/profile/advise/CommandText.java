package dev.highwater.tools.profile.advise;

import dev.highwater.tools.profile.measure.Flags;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes a {@code filter} command so that no file or value can be taken for a flag. */
final class CommandText {
    private CommandText() {}

    /** The given arguments but for some flags, and then more words. */
    static String of(Flags given, Set<String> without, List<String> more) {
        List<String> words = new ArrayList<>(List.of("highwater", "filter"));
        given.files().forEach(file -> words.add(file.startsWith("-") && file.length() > 1 ? "./" + file : file));
        for (String flag : given.shared()) {
            if (without.contains(flag)) {
                continue;
            }
            for (String value : given.values(flag)) {
                words.addAll(given.standsAlone(flag) ? List.of(alone(flag, value)) : spell(flag, value));
            }
        }
        words.addAll(more);
        return Shell.line(words);
    }

    /** A bare switch is recorded as true, and a flag without its optional value as empty. */
    private static String alone(String flag, String value) {
        return value.isEmpty() || value.equals("true") ? flag : flag + "=" + value;
    }

    static List<String> spell(String flag, String value) {
        return value.startsWith("-") ? List.of(flag + "=" + value) : List.of(flag, value);
    }
}
