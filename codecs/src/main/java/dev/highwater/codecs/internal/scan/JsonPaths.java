package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.internal.bytes.Slice;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Picks the values at chosen dotted paths out of a line of JSON in one pass. Reading allocates nothing. */
public final class JsonPaths {
    // A name may itself hold dots, so "a.b.c" can be spelled in four ways. There is a node for each prefix
    // of a path and an edge to each longer prefix. Where a record has two spellings, the shallower wins.

    private static final int NO_INDEX = -1;
    private static final int MAX_INDEX_DIGITS = 9;

    private final JsonScanner scanner = new JsonScanner();
    private final JsonEscapes escapes = new JsonEscapes();
    private final JsonNode root = new JsonNode();
    private final Map<String, JsonNode> prefixes = new HashMap<>();
    private JsonNode[] chosen = {};
    private byte first;

    /** Whether a line that is an array can have this path. */
    public static boolean startsWithIndex(String path) {
        int dot = path.indexOf('.');
        return index(dot < 0 ? path : path.substring(0, dot)) != NO_INDEX;
    }

    /** The array index that a name spells, with no sign or leading zero, or a negative number. */
    static int index(String name) {
        boolean isIndex =
                !name.isEmpty() && name.length() <= MAX_INDEX_DIGITS && (name.length() == 1 || name.charAt(0) != '0');
        for (int i = 0; isIndex && i < name.length(); i++) {
            isIndex = name.charAt(i) >= '0' && name.charAt(i) <= '9';
        }
        return isIndex ? Integer.parseInt(name) : NO_INDEX;
    }

    public JsonNode choose(String path) {
        Map<Integer, JsonNode> parentsByNameStart = new HashMap<>(Map.of(0, root));
        JsonNode node = root;
        for (int end = 0; end <= path.length(); end++) {
            if (end == path.length() || path.charAt(end) == '.') {
                node = prefixes.computeIfAbsent(path.substring(0, end), prefix -> new JsonNode());
                for (Map.Entry<Integer, JsonNode> parent : parentsByNameStart.entrySet()) {
                    parent.getValue().link(path.substring(parent.getKey(), end), node);
                }
                parentsByNameStart.put(end + 1, node);
            }
        }
        if (!Arrays.asList(chosen).contains(node)) {
            node.clear();
            chosen = Arrays.copyOf(chosen, chosen.length + 1);
            chosen[chosen.length - 1] = node;
        }
        return node;
    }

    /** Reads a line of a window, and returns whether it is a valid object, a valid array or {@code null}. */
    public boolean scan(byte[] bytes, int from, int to) {
        for (JsonNode node : chosen) {
            node.clear();
        }
        first = bytes[JsonTokens.afterSpace(bytes, from)];
        return (first == '{' || first == '[' || first == 'n') && scanner.scan(bytes, from, to, root);
    }

    /** Whether the line last scanned is an array. */
    public boolean isArray() {
        return first == '[';
    }

    /** Gives the value of a node that has no fault. It is valid until the next value is read. */
    public void read(JsonNode node, byte[] line, Slice value) {
        node.read(line, escapes, value);
    }
}
