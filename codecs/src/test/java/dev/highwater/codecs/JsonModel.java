package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.highwater.codecs.internal.bytes.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What Jackson makes of JSON Lines, to hold the reader against. Text here has one char for each byte. */
final class JsonModel {
    private static final List<String> PATHS = List.of(
            "k", "n", "a", "a.t", "a.t.k", "a.1", "a.01", "0", "1.k", "1.0", "", "é😀", "eight_ch", "longer_than_8");

    private static final String REFUSED = "refused";

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(128)
                    .maxNumberLength(1000)
                    .maxNameLength(4096)
                    .build())
            .build();

    private record Value(String path, int depth, String outcome) {}

    private JsonModel() {}

    /** Checks every path of every line, and returns how many lines are valid. */
    static int check(byte[] data) throws IOException {
        int valid = 0;
        try (RecordReader reader = RecordReader.jsonLines(Input.open("in", new ByteArrayInputStream(data)))) {
            List<Integer> fields =
                    PATHS.stream().map(((JsonLinesReader) reader)::findUnseen).toList();
            while (reader.next()) {
                String line = new String(reader.buffer(), reader.offset(), reader.length(), ISO_8859_1)
                        .replaceAll("^(\u00EF\u00BB\u00BF)+|[\r\n]", "");
                Fuzzing.check(reader.isBlank() == line.matches("[ \t]*"), "blankness differs: " + line);
                List<String> expected = expected(line);
                List<String> actual =
                        fields.stream().map(field -> actual(reader, field)).toList();
                Fuzzing.check(actual.equals(expected), line + " reads as " + actual + ", not " + expected);
                valid += expected.stream().allMatch(REFUSED::equals) ? 0 : 1;
            }
        }
        return valid;
    }

    private static String actual(RecordReader reader, int field) {
        try {
            return outcome(reader.rawCell(field));
        } catch (UnreadableRecordException e) {
            Fuzzing.checkMessage(e.getMessage());
            return e.column() == null ? REFUSED : e.problem().contains("twice") ? "twice" : "nested";
        }
    }

    private static String outcome(Slice cell) {
        return cell.isNull() ? "null" : "=" + new String(cell.bytes(), cell.offset(), cell.length(), ISO_8859_1);
    }

    private static List<String> expected(String line) throws IOException {
        List<String> refused = Collections.nCopies(PATHS.size(), REFUSED);
        List<Value> values = new ArrayList<>();
        try (JsonParser parser = FACTORY.createParser(line.getBytes(ISO_8859_1))) {
            JsonToken root = parser.nextToken();
            if (root != null && root.isStructStart()) {
                flatten(parser, "", 0, values);
            } else if (root != JsonToken.VALUE_NULL) {
                return refused;
            }
            if (parser.nextToken() != null) {
                return refused;
            }
            return PATHS.stream()
                    .map(path -> root == JsonToken.START_ARRAY && !path.matches("\\d.*") ? REFUSED : pick(values, path))
                    .toList();
        } catch (JsonProcessingException e) {
            return refused;
        }
    }

    private static void flatten(JsonParser parser, String prefix, int depth, List<Value> values) throws IOException {
        for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
            String path = prefix + index;
            if (parser.hasToken(JsonToken.FIELD_NAME)) {
                path = prefix + parser.currentName();
                parser.nextToken();
            }
            if (parser.currentToken().isStructStart()) {
                values.add(new Value(path, depth, "nested"));
                flatten(parser, path + ".", depth + 1, values);
            } else {
                Slice cell = parser.hasToken(JsonToken.VALUE_NULL) ? new Slice() : Inputs.cell(parser.getText());
                values.add(new Value(path, depth, outcome(cell)));
            }
        }
    }

    private static String pick(List<Value> values, String path) {
        String outcome = "null";
        int least = Integer.MAX_VALUE;
        for (Value value : values) {
            if (value.path().equals(path) && value.depth() <= least) {
                outcome = value.depth() == least ? "twice" : value.outcome();
                least = value.depth();
            }
        }
        return outcome;
    }
}
