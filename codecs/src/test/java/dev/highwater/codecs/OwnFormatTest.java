package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The module as a library, with a built-in format and with a user's own. */
class OwnFormatTest {
    /** Columns of eight characters each. */
    static final class FixedWidthReader extends LineReader {
        private static final List<String> COLUMNS = List.of("symbol", "seq");
        private String line = "";

        FixedWidthReader(Input input) throws IOException {
            super(input);
        }

        @Override
        protected int find(String name) {
            if (!COLUMNS.contains(name)) {
                throw new SchemaException("the columns are " + COLUMNS);
            }
            return COLUMNS.indexOf(name);
        }

        @Override
        protected void parse(byte[] bytes, int offset, int length) {
            line = new String(bytes, offset, length, UTF_8);
            if (line.length() != 16) {
                throw unreadable("the line is not 16 characters long.");
            }
        }

        @Override
        protected void read(int field, Cell cell) {
            cell.set(line.substring(8 * field, 8 * field + 8).strip());
        }
    }

    private static void filter(InputStream in, OutputStream out) throws IOException {
        Schema.Builder columns =
                Schema.builder().key("symbol").order("seq").type("seq", "long").time("ts");
        try (RecordReader reader = RecordReader.detect(Input.open("ticks.csv", in), columns.names())) {
            Schema schema = columns.infer(reader);
            RowDecoder decoder = schema.decoder(reader);
            Rule rule = schema.ruleBuilder()
                    .orderBy(schema.orderColumns().get(0).ascending())
                    .expireAfter(Duration.ofMinutes(10))
                    .build();
            Row row = rule.newRow();
            try (OrderFilter filter = OrderFilter.builder(rule).build()) {
                out.write(reader.preamble());
                while (reader.next()) {
                    if (reader.isBlank()) {
                        continue;
                    }
                    decoder.decode(row);
                    if (filter.offer(row).passed()) {
                        out.write(reader.buffer(), reader.offset(), reader.length());
                    }
                }
            }
        }
    }

    @Test
    void filtersCsv() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        String first = "symbol,seq,ts\nA,10,2024-03-01 12:00\n";
        String tooSoon = "\nA,9,2024-03-01 12:09\n";
        String afterExpiry = "B,1,2024-03-01 12:20\nA,1,2024-03-01 12:21\n";
        filter(new ByteArrayInputStream((first + tooSoon + afterExpiry).getBytes(UTF_8)), out);
        assertThat(out.toString(UTF_8)).isEqualTo(first + afterExpiry);
    }

    @Test
    void ownFormatGetsEncodingsAndInference() throws IOException {
        byte[] text = Inputs.gzip("\uFEFFshort\r\nACME          42\r\n".getBytes(UTF_8));
        RecordReader reader = new FixedWidthReader(Input.open("in", new ByteArrayInputStream(text)));
        assertThat(Schema.builder().order("seq").infer(reader).orderColumns()).containsExactly(Column.decimal("seq"));
        assertThat(Inputs.rows(reader, "symbol", "seq"))
                .containsExactly("in:1: the line is not 16 characters long.", "ACME|42");
    }
}
