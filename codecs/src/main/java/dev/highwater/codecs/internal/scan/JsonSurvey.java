package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.SchemaException;
import dev.highwater.codecs.internal.bytes.Messages;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the dotted paths of JSON records, which have no header, to match one name against them. */
public final class JsonSurvey {
    private static final int MAX_OTHER_PATHS = 1000;
    private static final int MAX_OTHER_PATH_LENGTH = 256;

    private final JsonScanner scanner = new JsonScanner();
    private final String asked;
    private final Set<String> paths = new LinkedHashSet<>();
    private boolean hasLooseMatch;
    private boolean hasRecord;

    /** The path of an object that the name matches. */
    private @Nullable String object;

    public JsonSurvey(String asked) {
        this.asked = asked;
    }

    public boolean hasExactMatch() {
        return paths.contains(asked);
    }

    public boolean hasLooseMatch() {
        return hasLooseMatch;
    }

    /** Whether some line has the name, be it for a value or an object. */
    public boolean hasSeenName() {
        return hasLooseMatch || object != null;
    }

    /** Reads a line of a window. One that is malformed gives the paths before its fault. */
    public void read(byte[] bytes, int from, int to) {
        byte first = bytes[JsonTokens.afterSpace(bytes, from)];
        if (first == '{' || (first == '[' && JsonPaths.startsWithIndex(asked))) {
            hasRecord |= scanner.scan(bytes, from, to, new Place("", ""));
        }
    }

    /** The one path that the name matches. */
    public String choose(String source) {
        if (!hasRecord) {
            // There is nothing to match, and each record will say what is wrong with it.
            return asked;
        }
        if (!hasLooseMatch && object != null) {
            String prefix = object + '.';
            List<String> inside =
                    paths.stream().filter(path -> path.startsWith(prefix)).toList();
            throw new SchemaException(Messages.escape(source) + ": column " + Messages.quote(asked)
                    + " is an object. Name a value inside it"
                    + (inside.isEmpty() ? "." : ": " + Messages.list(inside) + "."));
        }
        return ColumnNames.choose(source, asked, paths);
    }

    private void add(String path) {
        boolean matches = ColumnNames.matchLoosely(asked, path);
        hasLooseMatch |= matches;
        if (paths.size() < (matches ? 2 : 1) * MAX_OTHER_PATHS || path.equals(asked)) {
            paths.add(path);
        }
    }

    private final class Place implements JsonPlace {
        private final String path;
        private final String prefix;

        /** An array counts as one value, unless the name leads into it. */
        private final boolean leadsToName;

        Place(String path, String prefix) {
            this.path = path;
            this.prefix = prefix;
            this.leadsToName = asked.regionMatches(true, 0, prefix, 0, prefix.length());
        }

        @Override
        public @Nullable JsonPlace member(byte[] name, int from, int to) {
            return at(prefix + new String(name, from, to - from, StandardCharsets.UTF_8));
        }

        @Override
        public @Nullable JsonPlace element(int index) {
            return leadsToName ? at(prefix + index) : null;
        }

        @Override
        public void take(byte[] bytes, int from, int to, int depth, boolean hasEscapes) {
            if (bytes[from] == '{') {
                object = object == null && ColumnNames.matchLoosely(asked, path) ? path : object;
            } else if (bytes[from] == '"' || (to != JsonTokens.REFUSED && !(bytes[from] == '[' && leadsToName))) {
                add(path);
            }
        }

        private @Nullable JsonPlace at(String inner) {
            return inner.length() > asked.length() + MAX_OTHER_PATH_LENGTH ? null : new Place(inner, inner + '.');
        }
    }
}
