package dev.highwater.codecs.internal.scan;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks the values at chosen dotted paths out of a JSON object in one pass, and skips the rest. */
public final class JsonPaths {
    // A name may itself hold dots, so "a.b.c" can be spelled in four ways. There is a node for each prefix
    // of a path and an edge to each longer prefix. Where a record has two spellings, the shallower wins.

    private static final int ABSENT = Integer.MAX_VALUE;

    /** A prefix of a chosen path. If it is chosen itself, it holds what the last record had there. */
    public static final class Node {
        private final Map<String, Node> children = new HashMap<>();
        private boolean isChosen;
        private int depth = ABSENT;
        private @Nullable String text;
        private @Nullable String fault;

        public boolean isPresent() {
            return depth != ABSENT;
        }

        @Nullable
        public String text() {
            return text;
        }

        @Nullable
        public String fault() {
            return fault;
        }
    }

    private final Node root = new Node();
    private final Map<String, Node> prefixes = new HashMap<>();
    private final List<Node> chosen = new ArrayList<>();

    public Node choose(String path) {
        Map<Integer, Node> parentsByNameStart = new HashMap<>(Map.of(0, root));
        Node node = root;
        for (int end = 0; end <= path.length(); end++) {
            if (end == path.length() || path.charAt(end) == '.') {
                node = prefixes.computeIfAbsent(path.substring(0, end), prefix -> new Node());
                for (Map.Entry<Integer, Node> parent : parentsByNameStart.entrySet()) {
                    parent.getValue().children.put(path.substring(parent.getKey(), end), node);
                }
                parentsByNameStart.put(end + 1, node);
            }
        }
        if (!node.isChosen) {
            node.isChosen = true;
            chosen.add(node);
        }
        return node;
    }

    /** Reads the object at whose start the parser stands. */
    public void read(JsonParser parser) throws IOException {
        for (Node node : chosen) {
            node.depth = ABSENT;
            node.text = null;
            node.fault = null;
        }
        readChildren(parser, root, 0);
    }

    private void readChildren(JsonParser parser, Node parent, int depth) throws IOException {
        if (parser.isExpectedStartObjectToken()) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                readValue(parser, parent.children.get(name), depth);
            }
        } else {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                readValue(parser, parent.children.get(Integer.toString(index)), depth);
            }
        }
    }

    private void readValue(JsonParser parser, @Nullable Node node, int depth) throws IOException {
        if (node == null) {
            parser.skipChildren();
            return;
        }
        JsonToken token = parser.currentToken();
        if (node.isChosen && depth == node.depth) {
            node.fault = "appears twice in the record.";
        } else if (node.isChosen && depth < node.depth) {
            node.depth = depth;
            node.text = token.isStructStart() || token == JsonToken.VALUE_NULL ? null : parser.getText();
            node.fault = token.isStructStart() ? "is an object or an array. Name a value inside it." : null;
        }
        if (token.isStructStart()) {
            readChildren(parser, node, depth + 1);
        }
    }
}
