package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.io.Window;
import dev.highwater.codecs.internal.scan.CsvForm;
import dev.highwater.codecs.internal.scan.CsvHeader;
import dev.highwater.codecs.internal.scan.CsvScanner;
import dev.highwater.codecs.internal.scan.JsonStart;
import dev.highwater.codecs.internal.scan.LineScanner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link RecordReader.Builder} has been told, and the choice of reader that follows from it. */
final class Dialect {
    enum Format {
        DETECTED,
        CSV,
        JSON_LINES
    }

    final List<byte[]> nullMarkers = new ArrayList<>();
    Format format = Format.DETECTED;
    String delimiters = CsvForm.USUAL_DELIMITERS;

    @Nullable
    List<String> columns;

    byte @Nullable [] commentPrefix;
    Consumer<String> onDoubt = doubt -> {};

    private final Set<String> doubted = new HashSet<>();

    void delimitBy(char delimiter) {
        if (!CsvScanner.canDelimit(delimiter)) {
            throw new SchemaException("the delimiter must be an ASCII character other than a quote or a line end: "
                    + Messages.quote(String.valueOf(delimiter)));
        }
        delimiters = String.valueOf(delimiter);
    }

    void commentWith(String prefix) {
        if (prefix.isBlank() || prefix.contains("\n") || prefix.contains("\r")) {
            throw new SchemaException(
                    "a comment must start with visible text on one line, such as \"#\": " + Messages.quote(prefix));
        }
        commentPrefix = prefix.getBytes(StandardCharsets.UTF_8);
    }

    boolean marksNull(Slice value) {
        for (int i = 0; i < nullMarkers.size(); i++) {
            if (value.holds(nullMarkers.get(i))) {
                return true;
            }
        }
        return false;
    }

    RecordReader open(Input input, Collection<String> expected) throws IOException {
        if (format == Format.JSON_LINES && columns != null) {
            throw new SchemaException("JSON Lines has no header, and names its own columns."
                    + " Leave out RecordReader.Builder.noHeader and RecordReader.Builder.columns.");
        }
        if (format == Format.JSON_LINES
                || (format == Format.DETECTED && columns == null && startsAsJson(input.window))) {
            return JsonLinesReader.open(input).speak(this);
        }
        CsvScanner scanner = new CsvScanner(input.window);
        scanner.commentPrefix(commentPrefix);
        return new CsvReader(scanner, new CsvHeader(scanner, new CsvForm(delimiters, columns), expected)).speak(this);
    }

    /** Passes on the first doubt of each kind, from all the readers of this dialect. */
    void doubt(String kind, String message) {
        if (doubted.add(kind)) {
            onDoubt.accept(message);
        }
    }

    /** Looks below any comments, and consumes nothing. */
    private boolean startsAsJson(Window input) throws IOException {
        LineScanner lines = new LineScanner(input);
        lines.commentPrefix(commentPrefix);
        input.mark();
        for (long line = 1; commentPrefix != null && input.sinceMark() <= Limits.MAX_LOOK_AHEAD_BYTES; line++) {
            int length = lines.nextLength(line, true);
            if (length == 0 || !(lines.isComment() || lines.isBlank())) {
                break;
            }
            input.position(input.position() + length);
        }
        boolean isJson = JsonStart.isObject(input);
        input.rewind();
        return isJson;
    }
}
