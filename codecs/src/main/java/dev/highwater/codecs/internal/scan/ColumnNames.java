package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.SchemaException;
import dev.highwater.codecs.internal.bytes.Messages;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Matches the name that a user gave with the names that an input has. */
public final class ColumnNames {
    private ColumnNames() {}

    static boolean matchLoosely(String asked, String actual) {
        return asked.strip().equalsIgnoreCase(actual.strip());
    }

    /** The names equal to the one asked for, or failing that, those equal but for case and outer spaces. */
    public static List<String> matches(String asked, Collection<String> names) {
        List<String> exact = new ArrayList<>();
        List<String> loose = new ArrayList<>();
        for (String name : names) {
            if (name.equals(asked)) {
                exact.add(name);
            } else if (matchLoosely(asked, name)) {
                loose.add(name);
            }
        }
        return exact.isEmpty() ? loose : exact;
    }

    /** Whether a name matches, or else each of its {@linkplain #parts parts} does. */
    static boolean isAmong(String asked, Collection<String> names) {
        if (!matches(asked, names).isEmpty()) {
            return true;
        }
        List<String> parts = parts(asked);
        return parts.size() > 1 && parts.stream().allMatch(part -> isAmong(part, names));
    }

    /** The alternatives of {@code a|b}, or failing that the pieces of {@code a+b}. Any other name is its only part. */
    public static List<String> parts(String name) {
        List<String> parts = List.of(name.split(hasAlternatives(name) ? "\\|" : "\\+", -1));
        return parts.contains("") ? List.of(name) : parts;
    }

    public static boolean hasAlternatives(String name) {
        return name.indexOf('|') >= 0;
    }

    /** The one name that matches. */
    public static String choose(String source, String asked, Collection<String> names) {
        List<String> matches = matches(asked, names);
        if (matches.size() == 1) {
            return matches.get(0);
        }
        String prefix = Messages.escape(source) + ": ";
        if (matches.isEmpty()) {
            throw new SchemaException(prefix + "there is no column " + Messages.quote(asked) + ". "
                    + (names.isEmpty() ? "The records are empty." : "The columns are " + Messages.list(names) + "."));
        }
        throw new SchemaException(prefix + "column " + Messages.quote(asked) + " could be any of "
                + Messages.list(matches) + ". Give the exact name, or rename all but one.");
    }
}
