package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.io.Window;
import java.io.IOException;

/** Tells JSON from CSV by its first characters. */
public final class JsonStart {
    private JsonStart() {}

    /** Consumes nothing. Refuses an array of objects, which no line-by-line reader can pass through. */
    public static boolean isObject(Window input) throws IOException {
        int first = afterSpace(input, input.byteOrderMarkLength());
        int opening = input.peek(first);
        if (opening != '{' && opening != '[') {
            return false;
        }
        int next = input.peek(afterSpace(input, first + 1));
        if (opening == '[' && next == '{') {
            throw new InputException(Messages.escape(input.name())
                    + ": this is a JSON array. Write one object on each line, for example with jq -c '.[]'.");
        }
        return opening == '{' && (next == '"' || next == '}');
    }

    private static int afterSpace(Window input, int from) throws IOException {
        int at = from;
        while (at < Limits.MAX_LOOK_AHEAD_BYTES && Character.isWhitespace(input.peek(at))) {
            at++;
        }
        return at;
    }
}
