package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.highwater.codecs.internal.scan.CsvForm;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** FastCSV writes random files, and both readers must find the same cells on the same lines. */
class CsvModelTest {
    private static final String[] PIECES = {"a", "17", "é", "😀", ",", ";", "|", "\"", "\n", "\r", "\r\n", "x y", "!#"};

    private final Random random = Inputs.seeded();

    @Test
    void agreesWithFastCsv() throws IOException {
        for (int round = 0; round < 400; round++) {
            char delimiter = CsvForm.USUAL_DELIMITERS.charAt(random.nextInt(4));
            String text = generate(delimiter, round == 0 ? 20_000 : random.nextInt(20));
            List<CsvRecord> expected;
            try (var peer = de.siegmar.fastcsv.reader.CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .ofCsvRecord(text)) {
                expected = peer.stream().toList();
            }
            int step = round % 2 == 0 ? 100_000 : 1 + random.nextInt(20);
            RecordReader reader = Inputs.reader(Inputs.trickle(text.getBytes(UTF_8), step), "c1");
            assertThat(reader.header()).isEqualTo(expected.get(0).getFields());
            assertThat(records(reader))
                    .isEqualTo(expected.stream()
                            .skip(1)
                            .map(record -> record.getStartingLineNumber() + ":" + record.getFields())
                            .toList());
        }
    }

    private static List<String> records(RecordReader reader) throws IOException {
        List<String> records = new ArrayList<>();
        while (reader.next()) {
            records.add(reader.line() + ":"
                    + IntStream.range(0, reader.header().size())
                            .mapToObj(field -> reader.cell(field).toString())
                            .toList());
        }
        return records;
    }

    private String generate(char delimiter, int records) throws IOException {
        StringWriter text = new StringWriter();
        LineDelimiter lineEnd =
                List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR).get(random.nextInt(3));
        var builder = CsvWriter.builder().fieldSeparator(delimiter).lineDelimiter(lineEnd);
        if (random.nextInt(4) == 0) {
            builder.quoteStrategy(QuoteStrategies.ALWAYS);
        }
        int columns = 2 + random.nextInt(5);
        try (CsvWriter writer = builder.build(text)) {
            writer.writeRecord(
                    IntStream.range(0, columns).mapToObj(i -> "c" + i).toList());
            for (int i = 0; i < records; i++) {
                writer.writeRecord(
                        IntStream.range(0, columns).mapToObj(column -> value()).toList());
            }
        }
        int cut = random.nextBoolean() ? lineEnd.toString().length() : 0;
        return text.toString().substring(0, text.getBuffer().length() - cut);
    }

    private String value() {
        StringBuilder value = new StringBuilder();
        for (int pieces = random.nextInt(6); pieces > 0; pieces--) {
            value.append(PIECES[random.nextInt(random.nextBoolean() ? 4 : PIECES.length)]);
        }
        return value.toString();
    }
}
