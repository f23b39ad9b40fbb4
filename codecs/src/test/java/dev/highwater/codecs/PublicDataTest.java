package dev.highwater.codecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Files that others wrote. They are not in the repository, so these tests are skipped where they are absent. */
class PublicDataTest {
    private static final Path DATA = Path.of("../../shared/data");

    @BeforeEach
    void requireTheData() {
        assumeTrue(Files.isDirectory(DATA), "the public data is not at " + DATA);
    }

    @Test
    void eachCsvSpectrumCaseReadsAsItsJsonTwin() throws IOException {
        List<Path> cases;
        try (Stream<Path> files = Files.list(DATA.resolve("csv-spectrum/csvs"))) {
            cases = files.toList();
        }
        assertThat(cases).isNotEmpty();
        for (Path csv : cases) {
            String twin = csv.getFileName().toString().replace(".csv", ".json");
            assertThat(csvCells(csv))
                    .isEqualTo(jsonCells(DATA.resolve("csv-spectrum/json").resolve(twin)));
        }
    }

    @Test
    void joanneum() throws IOException {
        Schema.Builder columns = Schema.builder().order("S.Client.Detection.Time");
        assertThat(dropped("joanneum-d-1.csv", columns, Rules::ascending)).isEqualTo(1544);
    }

    @Test
    void binance() throws IOException {
        Schema.Builder columns = Schema.builder().key("data.s").order("data.E").time("data.E");
        assertThat(dropped("binance-futures.jsonl", columns, expiring(Duration.ofMinutes(1))))
                .isEqualTo(8);
    }

    @Test
    void nab() throws IOException {
        Schema.Builder columns = Schema.builder().order("timestamp").time("timestamp");
        assertThat(dropped("nab-machine-temperature.csv", columns, expiring(Duration.ofHours(1))))
                .isEqualTo(11);
    }

    @Test
    void lorawanWithItsDayFirstDatesAndDecimalCommas() throws IOException {
        Schema.Builder columns =
                Schema.builder().key("DevEUI").order("Sequence").order("RSSI").time("Date Time");
        Function<Schema, Rule.Builder> descending = schema -> schema.ruleBuilder()
                .orderBy(schema.orderColumns().stream().map(Column::descending).toArray(Order[]::new));
        assertThat(dropped("lorawan-gouter.csv", columns, descending)).isEqualTo(103);
        assertThat(Rules.decode(
                        Schema.builder().order("Date Time").order("SNR"),
                        Files.readString(DATA.resolve("lorawan-gouter.csv"))))
                .startsWith("2024-01-23T18:13:00Z|-8.5")
                .hasSize(8708)
                .noneMatch(row -> row.startsWith("column"));
    }

    private static Function<Schema, Rule.Builder> expiring(Duration expiry) {
        return schema -> Rules.ascending(schema).expireAfter(expiry);
    }

    private static int dropped(String file, Schema.Builder columns, Function<Schema, Rule.Builder> ruleOf)
            throws IOException {
        try (RecordReader reader =
                RecordReader.detect(Input.open(file, Files.newInputStream(DATA.resolve(file))), columns.names())) {
            Schema schema = columns.infer(reader);
            RowDecoder decoder = schema.decoder(reader);
            Rule rule = ruleOf.apply(schema).build();
            Row row = rule.newRow();
            int dropped = 0;
            try (OrderFilter filter = OrderFilter.builder(rule).build()) {
                while (reader.next()) {
                    decoder.decode(row);
                    dropped += filter.offer(row).passed() ? 0 : 1;
                }
            }
            return dropped;
        }
    }

    private static List<String> csvCells(Path file) throws IOException {
        RecordReader reader = Inputs.reader(Files.readAllBytes(file));
        List<String> cells = new ArrayList<>();
        while (reader.next()) {
            for (String name : reader.header()) {
                cells.add(name + "=" + reader.cell(reader.field(name)));
            }
        }
        return cells;
    }

    private static List<String> jsonCells(Path file) throws IOException {
        List<String> cells = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(Files.readAllBytes(file))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    cells.add(parser.currentName() + "=" + parser.getText());
                }
            }
        }
        return cells;
    }
}
