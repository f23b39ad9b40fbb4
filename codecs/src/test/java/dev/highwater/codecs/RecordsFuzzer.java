package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.Row;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Any bytes are passed through whole, read the same however they arrive, and fail only with a clean message. As JSON
 * Lines, they read as Jackson reads them.
 */
public final class RecordsFuzzer {
    private RecordsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        int step = 1 + data.length % 5;
        List<String> whole = cells(new ByteArrayInputStream(data));
        Fuzzing.check(whole.equals(cells(Inputs.pieces(data, step))), "the size of reads matters");
        try {
            byte[] copy = Inputs.copy(Inputs.trickle(data, step), "k", "n");
            boolean isGzip = data.length > 1 && data[0] == 0x1F && data[1] == (byte) 0x8B;
            Fuzzing.check(isGzip || Arrays.equals(copy, data), "the copy differs");
            JsonModel.check(data);
            decode(data);
        } catch (InputException | SchemaException e) {
            Fuzzing.checkMessage(e.getMessage());
        }
    }

    private static List<String> cells(InputStream in) throws IOException {
        List<String> cells = new ArrayList<>();
        try (RecordReader reader = Inputs.reader(in, "k", "n")) {
            cells.addAll(reader.header());
            int columns = cells.size();
            while (reader.next()) {
                cells.add(reader.line() + ":" + reader.length());
                for (int i = 0; i < columns && !reader.isBlank(); i++) {
                    cells.add(cell(reader, i));
                }
            }
        } catch (InputException e) {
            return List.of("refused");
        }
        return cells;
    }

    private static String cell(RecordReader reader, int field) {
        try {
            return reader.cell(field).text();
        } catch (UnreadableRecordException e) {
            Fuzzing.checkMessage(e.getMessage());
            return e.problem();
        }
    }

    private static void decode(byte[] data) throws IOException {
        Schema.Builder builder = Schema.builder().key("k").order("n");
        if (data.length % 2 == 0) {
            builder.time("a.t");
        }
        try (RecordReader reader = Inputs.reader(data, "k", "n")) {
            Schema schema = builder.infer(reader);
            RowDecoder decoder = schema.decoder(reader);
            Row row = Rules.ascending(schema).build().newRow();
            while (reader.next()) {
                try {
                    row.clear();
                    decoder.decode(row);
                } catch (UnreadableRecordException e) {
                    Fuzzing.checkMessage(e.getMessage());
                }
            }
            Fuzzing.check(schema.keyColumns().equals(List.of(Column.string("k"))), "the key is not text");
        }
    }
}
