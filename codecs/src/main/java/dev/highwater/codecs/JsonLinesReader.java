package dev.highwater.codecs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Utf8;
import dev.highwater.codecs.internal.scan.ColumnNames;
import dev.highwater.codecs.internal.scan.JsonPaths;
import dev.highwater.codecs.internal.scan.JsonSurvey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one JSON object from each line. A value reaches its cell as the text it was written in, so it is exact. */
final class JsonLinesReader extends LineReader {
    /** How many records to wait for, on a live pipe, before a name that none of them has is called unknown. */
    private static final int RECORDS_AWAITED = 100;

    private static final int MAX_NAME_LENGTH = 4096;

    private interface ObjectReader {
        void read(JsonParser parser) throws IOException;
    }

    private final JsonFactory factory = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.MAX_JSON_DEPTH)
                    .maxNumberLength(Limits.MAX_NUMBER_LENGTH)
                    .maxNameLength(MAX_NAME_LENGTH)
                    .build())
            .build();

    private final JsonPaths paths = new JsonPaths();
    private final ObjectReader values = paths::read;
    private final List<JsonPaths.Node> fields = new ArrayList<>();

    /** For a field that was matched ignoring case, the name as it was asked for. It must not turn up later. */
    private final Map<JsonPaths.Node, JsonPaths.Node> exactSpellings = new HashMap<>();

    private JsonLinesReader(Input input) throws IOException {
        super(input);
    }

    static RecordReader open(Input input) throws IOException {
        return new JsonLinesReader(input);
    }

    @Override
    protected int find(String name) throws IOException {
        String path = pathOf(name);
        JsonPaths.Node node = paths.choose(path);
        if (!path.equals(name)) {
            exactSpellings.put(node, paths.choose(name));
        }
        if (!fields.contains(node)) {
            fields.add(node);
        }
        return fields.indexOf(node);
    }

    @Override
    protected void parse(byte[] bytes, int offset, int length) {
        readObject(bytes, offset, length, values);
    }

    @Override
    protected void read(int field, Cell cell) {
        JsonPaths.Node node = fields.get(field);
        String fault = node.fault();
        if (fault != null) {
            throw unreadable(field, null, fault);
        }
        JsonPaths.Node exact = exactSpellings.get(node);
        if (exact != null && exact.isPresent()) {
            throw unreadable(
                    field,
                    null,
                    "was matched ignoring case, but this record has that very name as well."
                            + " Give the exact name of the field that you mean.");
        }
        String text = node.text();
        if (text == null) {
            cell.setNull();
        } else {
            cell.set(text);
        }
    }

    /** An exact match ends the search at once. A loose one stands only if no record that is ready has a better. */
    private String pathOf(String name) throws IOException {
        JsonSurvey survey = new JsonSurvey(name);
        int records = 0;
        boolean sawObject = false;
        startLookingAhead();
        try {
            while (!survey.hasExactMatch() && lookAhead(!survey.hasLooseMatch() && records < RECORDS_AWAITED)) {
                records++;
                sawObject |= addTo(survey);
            }
        } finally {
            rewind();
        }
        // With no readable record there is nothing to match, and each record will say what is wrong with it.
        return sawObject ? ColumnNames.choose(source(), name, survey.paths()) : name;
    }

    private boolean addTo(JsonSurvey survey) {
        try {
            readObject(buffer(), offset(), length(), survey::read);
            return true;
        } catch (UnreadableRecordException reportedWhenRead) {
            return false;
        }
    }

    private void readObject(byte[] bytes, int offset, int length, ObjectReader reader) {
        try (JsonParser parser = factory.createParser(bytes, offset, length)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw unreadable("the line is not a JSON object. Write one whole object on each line.");
            }
            reader.read(parser);
            if (parser.nextToken() != null) {
                throw unreadable("more follows the JSON object. Write one whole object on each line.");
            }
        } catch (StreamConstraintsException e) {
            throw unreadable("the JSON is past a limit: " + Limits.MAX_JSON_DEPTH + " levels of nesting, "
                    + Limits.MAX_NUMBER_LENGTH + " digits in a number or " + MAX_NAME_LENGTH + " bytes in a name.");
        } catch (JsonProcessingException e) {
            if (!Utf8.isValid(bytes, offset, offset + length)) {
                throw unreadable("the line is not UTF-8. Convert the input, for example with iconv.");
            }
            throw unreadable("the line is not valid JSON (" + summary(e) + "). Write one whole object on each line.");
        } catch (IOException e) {
            throw new UncheckedIOException("reading an array cannot fail", e);
        }
    }

    /** Jackson's first clause says what it found; the rest is advice on its own settings. */
    private static String summary(JsonProcessingException e) {
        return String.valueOf(e.getOriginalMessage()).split(": | \\(for | \\(start ", 2)[0];
    }
}
