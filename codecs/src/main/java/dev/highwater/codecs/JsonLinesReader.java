package dev.highwater.codecs;

import dev.highwater.codecs.internal.scan.JsonFaults;
import dev.highwater.codecs.internal.scan.JsonFraming;
import dev.highwater.codecs.internal.scan.JsonNode;
import dev.highwater.codecs.internal.scan.JsonPaths;
import dev.highwater.codecs.internal.scan.JsonSurvey;
import dev.highwater.codecs.internal.scan.LineScanner;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads one JSON record from each line. A value reaches its cell as the text it was written in, so it is exact. */
final class JsonLinesReader extends LineReader {
    /** How many records to wait for, on a live pipe, before a name that none of them has is called unknown. */
    private static final int RECORDS_AWAITED = 100;

    private static final class Field {
        final JsonNode node;
        final boolean startsWithIndex;

        /** If the field was matched ignoring case, the name as it was asked for. It must not turn up later. */
        @Nullable
        JsonNode exactSpelling;

        Field(JsonNode node, boolean startsWithIndex) {
            this.node = node;
            this.startsWithIndex = startsWithIndex;
        }
    }

    private final LineScanner lines;
    private final JsonPaths paths = new JsonPaths();
    private final JsonFraming framing;
    private Field[] fields = {};
    private @Nullable JsonFaults faults;

    JsonLinesReader(LineScanner lines, JsonFraming framing) throws IOException {
        super(lines);
        this.lines = lines;
        this.framing = framing;
    }

    static RecordReader open(Input input) throws IOException {
        return new JsonLinesReader(LineScanner.skippingByteOrderMarks(input.window), JsonFraming.LINE);
    }

    @Override
    protected int find(String name) throws IOException {
        return fieldFor(name, survey(name, true).choose(source()));
    }

    @Override
    @Nullable
    Integer findIfShown(String name, boolean mayWait) throws IOException {
        JsonSurvey survey = survey(name, mayWait);
        return survey.hasSeenName() ? fieldFor(name, survey.choose(source())) : null;
    }

    @Override
    int findUnseen(String name) {
        JsonNode node = paths.choose(name);
        for (int field = 0; field < fields.length; field++) {
            if (fields[field].node == node) {
                return field;
            }
        }
        fields = Arrays.copyOf(fields, fields.length + 1);
        fields[fields.length - 1] = new Field(node, JsonPaths.startsWithIndex(name));
        return fields.length - 1;
    }

    @Override
    protected void parse(byte[] bytes, int offset, int length) {
        if (!paths.scan(bytes, offset, offset + length)) {
            throw refusal(bytes, offset, length);
        }
    }

    @Override
    protected void read(int field, Cell cell) {
        Field wanted = fields[field];
        if (paths.isArray() || wanted.node.fault() != null || wanted.exactSpelling != null) {
            check(field, wanted);
        }
        paths.read(wanted.node, buffer(), cell.slice);
    }

    private void check(int field, Field wanted) {
        if (paths.isArray() && !wanted.startsWithIndex) {
            throw unreadable(framing.subject + " is not a JSON object but an array."
                    + " Name the columns by index, from 0, or write one whole object " + framing.place + ".");
        }
        String fault = wanted.node.fault();
        if (fault != null) {
            throw unreadable(field, null, fault);
        }
        if (wanted.exactSpelling != null && wanted.exactSpelling.isPresent()) {
            throw unreadable(
                    field,
                    null,
                    "was matched ignoring case, but this record has that very name as well."
                            + " Give the exact name of the field that you mean.");
        }
    }

    private UnreadableRecordException refusal(byte[] bytes, int offset, int length) {
        if (faults == null) {
            faults = new JsonFaults(framing);
        }
        return unreadable(faults.describe(bytes, offset, length));
    }

    private int fieldFor(String name, String path) {
        int field = findUnseen(path);
        if (!path.equals(name)) {
            fields[field].exactSpelling = paths.choose(name);
        }
        return field;
    }

    /** An exact match ends the search at once. A loose one stands only if no record that is ready has a better. */
    private JsonSurvey survey(String name, boolean mayWait) throws IOException {
        JsonSurvey survey = new JsonSurvey(name);
        int records = 0;
        startLookingAhead();
        try {
            while (!survey.hasExactMatch()
                    && lookAhead(mayWait && !survey.hasLooseMatch() && records < RECORDS_AWAITED)) {
                records++;
                survey.read(buffer(), lines.contentStart(), lines.contentEnd());
            }
        } finally {
            rewind();
        }
        return survey;
    }
}
