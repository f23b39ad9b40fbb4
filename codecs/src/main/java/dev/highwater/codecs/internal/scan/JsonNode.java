package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.internal.bytes.EightBytes;
import dev.highwater.codecs.internal.bytes.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A path of {@link JsonPaths}, or a prefix of one. If it is chosen, it holds what the last record had there. */
public final class JsonNode implements JsonPlace {
    private static final int ABSENT = Integer.MAX_VALUE;

    private static final class Edge {
        final byte[] name;
        final int length;
        final long headMask;
        final long head;
        final int index;
        final JsonNode target;

        Edge(String name, JsonNode target) {
            Slice encoded = new Slice();
            encoded.set(name);
            this.length = encoded.length();
            this.name = Arrays.copyOf(encoded.bytes(), length);
            this.headMask = length < Long.BYTES ? (1L << (Byte.SIZE * length)) - 1 : -1;
            this.head = EightBytes.readAnywhere(this.name, 0);
            this.index = JsonPaths.index(name);
            this.target = target;
        }

        boolean isNamed(byte[] bytes, int from, int to) {
            return to - from == length
                    && (EightBytes.read(bytes, from) & headMask) == head
                    && (length <= Long.BYTES || Arrays.equals(name, 0, length, bytes, from, to));
        }
    }

    private Edge[] edges = {};
    private int depth = ABSENT;
    private boolean isRepeated;
    private boolean hasEscapes;
    private byte first;
    private int from;
    private int to;

    JsonNode() {}

    public boolean isPresent() {
        return depth != ABSENT;
    }

    /** Why there is no one value here, as the rest of a sentence about the column. */
    public @Nullable String fault() {
        if (isRepeated) {
            return "appears twice in the record.";
        }
        return first == '{' || first == '[' ? "is an object or an array. Name a value inside it." : null;
    }

    @Override
    public @Nullable JsonPlace member(byte[] name, int from, int to) {
        for (Edge edge : edges) {
            if (edge.isNamed(name, from, to)) {
                return edge.target;
            }
        }
        return null;
    }

    @Override
    public @Nullable JsonPlace element(int index) {
        for (Edge edge : edges) {
            if (edge.index == index) {
                return edge.target;
            }
        }
        return null;
    }

    @Override
    public void take(byte[] bytes, int from, int to, int depth, boolean hasEscapes) {
        if (depth < this.depth) {
            this.depth = depth;
            this.first = bytes[from];
            this.from = from;
            this.to = to;
            this.hasEscapes = hasEscapes;
            isRepeated = false;
        } else if (depth == this.depth) {
            isRepeated = true;
        }
    }

    void link(String name, JsonNode target) {
        for (Edge edge : edges) {
            if (edge.target == target) {
                return;
            }
        }
        edges = Arrays.copyOf(edges, edges.length + 1);
        edges[edges.length - 1] = new Edge(name, target);
    }

    /** What is absent reads as {@code null} does. */
    void clear() {
        depth = ABSENT;
        first = 'n';
        isRepeated = false;
    }

    void read(byte[] bytes, JsonEscapes escapes, Slice value) {
        if (first == 'n') {
            value.setNull();
        } else if (hasEscapes) {
            escapes.unescape(bytes, from + 1, to - 1);
            value.set(escapes.text(), 0, escapes.length());
        } else {
            int quote = first == '"' ? 1 : 0;
            value.set(bytes, from + quote, to - from - 2 * quote);
        }
    }
}
