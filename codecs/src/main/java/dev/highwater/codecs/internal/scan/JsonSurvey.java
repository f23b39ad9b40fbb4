package dev.highwater.codecs.internal.scan;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects the dotted paths of JSON records, which have no header, to match one name against them. */
public final class JsonSurvey {
    private static final int MAX_OTHER_PATHS = 1000;
    private static final int MAX_OTHER_PATH_LENGTH = 256;

    private final String asked;
    private final Set<String> paths = new LinkedHashSet<>();
    private boolean hasLooseMatch;

    public JsonSurvey(String asked) {
        this.asked = asked;
    }

    public Set<String> paths() {
        return paths;
    }

    public boolean hasExactMatch() {
        return paths.contains(asked);
    }

    public boolean hasLooseMatch() {
        return hasLooseMatch;
    }

    /** Reads the object at whose start the parser stands. */
    public void read(JsonParser parser) throws IOException {
        readObject(parser, "");
    }

    private void readObject(JsonParser parser, String prefix) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            readValue(parser, prefix + name);
        }
    }

    private void readValue(JsonParser parser, String path) throws IOException {
        String prefix = path + '.';
        if (path.length() > asked.length() + MAX_OTHER_PATH_LENGTH) {
            parser.skipChildren();
        } else if (parser.isExpectedStartObjectToken()) {
            readObject(parser, prefix);
        } else if (parser.isExpectedStartArrayToken() && asked.regionMatches(true, 0, prefix, 0, prefix.length())) {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                readValue(parser, prefix + index);
            }
        } else {
            parser.skipChildren();
            add(path);
        }
    }

    private void add(String path) {
        boolean matches = ColumnNames.matchLoosely(asked, path);
        hasLooseMatch |= matches;
        if (paths.size() < (matches ? 2 : 1) * MAX_OTHER_PATHS || path.equals(asked)) {
            paths.add(path);
        }
    }
}
