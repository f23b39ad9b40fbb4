package dev.highwater.codecs.internal.scan;

import static dev.highwater.codecs.internal.scan.JsonTokens.REFUSED;
import static dev.highwater.codecs.internal.scan.JsonTokens.afterPlainText;
import static dev.highwater.codecs.internal.scan.JsonTokens.afterSpace;

import dev.highwater.codecs.internal.bytes.Limits;
import org.jspecify.annotations.Nullable;

/** Validates a line of JSON in one pass, and shows its values to the places that want them. Allocates nothing. */
final class JsonScanner {
    // The line lies in a Window: a line end follows it, which no token takes in, and a word can be read there.
    // So nothing here tests for the end of the line. Why a line is refused is for JsonFaults to say.

    static final int MAX_NAME_BYTES = 4096;

    private final JsonEscapes name = new JsonEscapes();
    private int lastEscape;

    /** Whether the line is one valid value. */
    boolean scan(byte[] bytes, int from, int to, @Nullable JsonPlace root) {
        lastEscape = -1;
        int start = afterSpace(bytes, from);
        int end = bytes[start] == '{' ? afterObject(bytes, start, root, 1) : afterOther(bytes, start, root, 0);
        return end == to || (end != REFUSED && afterSpace(bytes, end) == to);
    }

    private int afterObject(byte[] bytes, int from, @Nullable JsonPlace place, int depth) {
        int at = afterSpace(bytes, from + 1);
        if (bytes[at] == '}') {
            return at + 1;
        }
        while (bytes[at] == '"') {
            at = afterMember(bytes, at + 1, place, depth);
            if (at == REFUSED) {
                break;
            }
            at = afterSpace(bytes, at);
            if (bytes[at] != ',') {
                return bytes[at] == '}' ? at + 1 : REFUSED;
            }
            at = afterSpace(bytes, at + 1);
        }
        return REFUSED;
    }

    private int afterArray(byte[] bytes, int from, @Nullable JsonPlace place, int depth) {
        int at = afterSpace(bytes, from + 1);
        if (bytes[at] == ']') {
            return at + 1;
        }
        for (int index = 0; ; index++) {
            at = afterValue(bytes, at, place == null ? null : place.element(index), depth);
            if (at == REFUSED) {
                return REFUSED;
            }
            at = afterSpace(bytes, at);
            if (bytes[at] != ',') {
                return bytes[at] == ']' ? at + 1 : REFUSED;
            }
            at = afterSpace(bytes, at + 1);
        }
    }

    private int afterMember(byte[] bytes, int from, @Nullable JsonPlace object, int depth) {
        int quote = afterPlainText(bytes, from);
        if (bytes[quote] != '"' || quote - from > MAX_NAME_BYTES) {
            return afterUnusualMember(bytes, from, object, depth);
        }
        return afterColonAndValue(bytes, quote + 1, object == null ? null : object.member(bytes, from, quote), depth);
    }

    private int afterUnusualMember(byte[] bytes, int from, @Nullable JsonPlace object, int depth) {
        int end = afterUnusualText(bytes, from);
        if (end == REFUSED) {
            return REFUSED;
        }
        name.unescape(bytes, from, end - 1);
        if (name.hasLoneSurrogate() || name.length() > MAX_NAME_BYTES) {
            return REFUSED;
        }
        return afterColonAndValue(
                bytes, end, object == null ? null : object.member(name.text(), 0, name.length()), depth);
    }

    private int afterColonAndValue(byte[] bytes, int from, @Nullable JsonPlace place, int depth) {
        int colon = afterSpace(bytes, from);
        return bytes[colon] == ':' ? afterValue(bytes, afterSpace(bytes, colon + 1), place, depth) : REFUSED;
    }

    private int afterValue(byte[] bytes, int from, @Nullable JsonPlace place, int depth) {
        int end = bytes[from] == '"' ? afterText(bytes, from + 1) : afterOther(bytes, from, place, depth);
        if (place != null) {
            place.take(bytes, from, end, depth, lastEscape > from);
        }
        return end;
    }

    private int afterOther(byte[] bytes, int from, @Nullable JsonPlace place, int depth) {
        byte first = bytes[from];
        if (first != '{' && first != '[') {
            return JsonTokens.afterUnquoted(bytes, from);
        }
        if (depth == Limits.MAX_JSON_DEPTH) {
            return REFUSED;
        }
        return first == '{' ? afterObject(bytes, from, place, depth + 1) : afterArray(bytes, from, place, depth + 1);
    }

    /** Passes the rest of a string, and its closing quote. */
    private int afterText(byte[] bytes, int from) {
        int at = afterPlainText(bytes, from);
        return bytes[at] == '"' ? at + 1 : afterUnusualText(bytes, at);
    }

    private int afterUnusualText(byte[] bytes, int from) {
        int at = from;
        while (at != REFUSED && bytes[at] != '"') {
            if (bytes[at] == '\\') {
                lastEscape = at;
                at = JsonEscapes.afterEscape(bytes, at);
            } else {
                at = bytes[at] < ' ' ? JsonTokens.afterSequence(bytes, at) : afterPlainText(bytes, at);
            }
        }
        return at == REFUSED ? REFUSED : at + 1;
    }
}
