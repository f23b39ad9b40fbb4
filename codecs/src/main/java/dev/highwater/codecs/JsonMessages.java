package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.io.Window;
import dev.highwater.codecs.internal.scan.JsonFraming;
import dev.highwater.codecs.internal.scan.LineScanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * Reads JSON messages that come one at a time, as from a queue, by the rules of JSON Lines. A message is UTF-8, and may
 * span lines.
 *
 * <p>One thread only. It allocates nothing per message, once it has grown to the longest.
 */
public final class JsonMessages {
    // A message is copied and read as one line. JSON allows a tab exactly where it allows a line end.

    private final LineScanner lines = LineScanner.skippingByteOrderMarks(Window.detached("message"));
    private final RecordReader reader = new JsonLinesReader(lines, JsonFraming.MESSAGE);
    private final Schema schema;
    private final RowDecoder decoder;

    private JsonMessages(String example, Schema.Builder columns) throws IOException {
        byte[] bytes = example.getBytes(StandardCharsets.UTF_8);
        lines.loadAsOneLine(bytes, 0, bytes.length);
        checkExample();
        this.schema = columns.infer(reader);
        if (!schema.isDecided()) {
            throw new SchemaException("the example has a null where a value must show how to read the column."
                    + " Give an example that has every value.");
        }
        this.decoder = schema.decoder(reader);
    }

    /**
     * Starts on messages like this one, which settles what the builder does not state, as a file's first record does.
     *
     * @throws SchemaException if the example is not JSON, lacks a column, or leaves open how to read one
     */
    public static JsonMessages like(String example, Schema.Builder columns) {
        try {
            return new JsonMessages(example, columns);
        } catch (IOException e) {
            throw new SchemaException("the example cannot be read: " + e.getMessage(), e);
        }
    }

    /** Returns the schema, from which to build the rule. Equal examples and builders give schemas that fit one rule. */
    public Schema schema() {
        return schema;
    }

    /**
     * Takes a copy of the next message, and returns the decoder for it, which is the same every time. That reports a
     * malformed message, with the count of messages so far as its {@linkplain UnreadableRecordException#line line}.
     *
     * @throws UnreadableRecordException if the message has 4 MiB or more
     */
    public RowDecoder read(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        boolean fits = length < Limits.MAX_RECORD_BYTES;
        lines.loadAsOneLine(bytes, offset, fits ? length : 0);
        try {
            reader.next();
        } catch (IOException e) {
            throw new UncheckedIOException("reading an array cannot fail", e);
        }
        if (!fits) {
            throw reader.unreadable(
                    "the message is not under the limit of " + (Limits.MAX_RECORD_BYTES >> 20) + " MiB.");
        }
        return decoder;
    }

    private void checkExample() throws IOException {
        reader.startLookingAhead();
        try {
            reader.next();
            reader.prepare();
        } catch (UnreadableRecordException e) {
            throw new SchemaException("the example cannot be read: " + e.problem(), e);
        } finally {
            reader.rewind();
        }
    }
}
