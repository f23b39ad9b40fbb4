package dev.highwater.codecs;

import static dev.highwater.codecs.Inputs.reader;
import static dev.highwater.codecs.Rules.decode;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.highwater.Column;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    private static Schema.Builder ordered() {
        return Schema.builder().order("n");
    }

    private static Schema.Builder timed() {
        return ordered().time("t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7                       | DECIMAL
            -8,5                    | DECIMAL
            1e3                     | DECIMAL
            2024-03-01              | TIMESTAMP
            2024-02-31              | TIMESTAMP
            20240301-12:00:00.123   | TIMESTAMP
            2024-03-01 12:00:00 EST | TIMESTAMP
            23/01/2024 18:13        | TIMESTAMP
            2024-03-01_a            | STRING
            1.2.3                   | STRING
            10.200.100.100          | STRING
            market 12               | STRING
            """)
    void firstValueDecidesAnOrderColumn(String value, Column.Type type) throws IOException {
        Schema schema = ordered().key("k").infer(reader("k;n\n1;\nmalformed\n1;NA\n1;" + value + "\n1;x\n"));
        assertThat(schema.orderColumns().get(0).type()).isEqualTo(type);
        assertThat(schema.keyColumns()).containsExactly(Column.string("k"));
    }

    @Test
    void rankingAsTextIsReported() throws IOException {
        assertThat(ordered().infer(reader("n\n$41.17\n")).notes())
                .containsExactly(
                        "column \"n\": ranked as text, since its first value is \"$41.17\". Pass Schema.Builder.type to choose.");
        assertThat(ordered().type("n", "string").infer(reader("n\n$41.17\n")).notes())
                .isEmpty();
    }

    @Test
    void pointInASemicolonFileMayGroupThousands() throws IOException {
        assertThat(decode(ordered(), "k;n\na;378\na;1.041\n").get(1)).contains("thousands", "type decimal");
        assertThat(decode(ordered(), "k;n\na;1.041\na;378\n").get(1)).contains("thousands", "type decimal");
        assertThat(decode(ordered(), "k;n\na;1.041\na;1.5\na;378\n")).containsExactly("1.041", "1.5", "378");
        assertThat(decode(ordered().type("n", "decimal"), "k;n\na;378\na;1.041\n"))
                .containsExactly("378", "1.041");
        assertThat(decode(ordered(), "k,n\na,378\na,1.041\n")).containsExactly("378", "1.041");
    }

    @Test
    void laterValueThatDoesNotFitIsUnreadable() throws IOException {
        assertThat(decode(ordered().key("k"), "k,n\n007,NA\n7,10.50\n,123456789012345678901234567890\n7,x\n7,\n"))
                .containsExactly(
                        "column \"n\": \"NA\" is not a number.",
                        "7|10.5",
                        "null|123456789012345678901234567890",
                        "column \"n\": \"x\" is not a number.",
                        "7|null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean   | TRUE       | true                 | maybe
            byte      | -128       | -128                 | 128
            short     | 7.0        | 7                    | 7.5
            int       | 2e3        | 2000                 | 2147483648
            long      | +9         | 9                    | 9223372036854775808
            float     | 0.5        | 0.5                  | x
            double    | -inf       | -Infinity            | 1e999
            decimal   | 1.50       | 1.5                  | 1e5000
            date      | 20240301   | 2024-03-01           | 2024-03-01 12:00
            timestamp | 1709294400 | 2024-03-01T12:00:00Z | 5
            serial8   | 255        | 255                  | 256
            """)
    void statedTypeIsRead(String type, String good, String value, String bad) throws IOException {
        List<String> rows = decode(ordered().type("N", type), "n,x\n" + good + ",\n" + bad + ",\n,\n");
        assertThat(rows.get(0)).isEqualTo(value);
        assertThat(rows.get(1)).startsWith("column \"n\": \"" + bad + "\" ");
        assertThat(rows.get(2)).isEqualTo("null");
    }

    @Test
    void textAndBinaryAreNotParsed() throws IOException {
        assertThat(decode(ordered().key("k").type("n", "string").type("k", "binary"), "k,n\né,09\n"))
                .containsExactly("c3a9|09");
        assertThatThrownBy(() -> ordered().type("n", "integer")).hasMessageContaining("The types are boolean, byte");
    }

    @Test
    void overlongKeyIsUnreadable() throws IOException {
        assertThat(decode(ordered().key("k"), "k,n\n" + "x".repeat(70_000) + ",1\n")
                        .get(0))
                .contains("column \"k\"", "at most", "70000");
    }

    @Test
    void jsonNumbersMayBeStrings() throws IOException {
        assertThat(decode(timed().key("k"), "{\"k\":7,\"n\":\" 9007199254740993\",\"t\":\"1709294400000\"}\n{\"n\":1}"))
                .containsExactly(
                        "7|9007199254740993@1709294400000", "column \"t\" has no value, and every row needs its time.");
    }

    @ParameterizedTest
    @CsvSource({
        "1709294400.5, seconds",
        "1709294400500, milliseconds",
        "1709294400500000, microseconds",
        "1709294400500000001, nanoseconds"
    })
    void epochUnitIsInferredAndReportedAndThenGuarded(String value, String unit) throws IOException {
        String text = "n,t\n1," + value + "\n2,12\n";
        assertThat(timed().infer(reader(text)).notes()).containsExactly("column \"t\": read as epoch " + unit);
        List<String> rows = decode(timed(), text);
        assertThat(rows.get(0)).isEqualTo("1@" + value);
        assertThat(rows.get(1)).contains("1990 and 2100", "Schema.Builder.epochUnit");
    }

    @Test
    void statedUnitKeepsTheWholeRangeOfLong() throws IOException {
        String text = "n,t\n1,-9223372036854775807\n2,9223372036854775807\n3,-1\n";
        assertThat(decode(timed().epochUnit(MILLISECONDS), text))
                .containsExactly("1@-9223372036854775807", "2@9223372036854775807", "3@-1");
        assertThat(timed().epochUnit(MILLISECONDS).infer(reader(text)).timeUnit())
                .isEqualTo(MILLISECONDS);
    }

    @Test
    void fractionOfAStatedUnitIsNeverLost() throws IOException {
        assertThat(decode(timed().epochUnit(SECONDS), "n,t\n1,10\n2,10.25\n")).containsExactly("1@10", "2@10.25");
        String late = "n,t\n" + "1,10\n".repeat(2000) + "2,10.25\n";
        assertThat(decode(timed().epochUnit(SECONDS), late))
                .last()
                .asString()
                .contains("Schema.Builder.type(\"t\", \"decimal\")");
        assertThat(decode(timed().epochUnit(SECONDS).type("t", "decimal"), late))
                .last()
                .isEqualTo("2@10.25");
    }

    @Test
    void textTimesKeepNanosecondsAndTakeTheZone() throws IOException {
        Schema.Builder builder = timed().epochUnit(SECONDS).zone(ZoneId.of("Asia/Tokyo"));
        assertThat(decode(builder, "n,t\n0,junk\n1,2024-03-01 09:00:00.000000001\n2,9999-12-31\n"))
                .containsExactly(
                        "column \"t\": \"junk\" is not a time in a known form. If it is right, pass Schema.Builder.timeFormat.",
                        "1@2024-03-01T00:00:00.000000001Z",
                        "column \"t\": \"9999-12-31\" is outside the years 1678 to 2261, which times in nanoseconds span.");
    }

    @Test
    void unambiguousFirstDateSettlesTheRest() throws IOException {
        assertThat(decode(ordered(), "n\n13/01/2024\n01/02/2024\n")).last().isEqualTo("2024-02-01T00:00:00Z");
        assertThat(decode(ordered(), "n\n01/13/2024\n01/02/2024\n")).last().isEqualTo("2024-01-02T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2024", "1.2.2024 9:05:07.25", "01/02/2024 03:04:05 PM", "01-02-2024T03:04:05+01:00"})
    void ambiguousDateAsksForAPatternThatWorks(String value) throws IOException {
        String text = "n\n" + value + "\n";
        String message = catchThrowable(() -> decode(ordered(), text)).getMessage();
        assertThat(message).startsWith("in:2: column \"n\": \"" + value + "\" could be day-first or month-first.");
        String[] parts = message.split("\"", -1);
        assertThat(decode(ordered().timeFormat(parts[5]), text).get(0)).startsWith("2024-02-01T");
        assertThat(decode(ordered().timeFormat(parts[7]), text).get(0)).startsWith("2024-01-02T");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1/2/24",
                "01-Mar-2024",
                "Mar 1, 2024",
                "Fri, 01 Mar 2024 12:00:00 GMT",
                "1,234.5",
                "1 234",
                "1.234,5"
            })
    void whatWouldBeMisrankedAsTextIsRefused(String value) throws IOException {
        String text = "k;n\na;" + value + "\n";
        assertThatThrownBy(() -> decode(ordered(), text))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("looks like", "type string");
        assertThat(decode(ordered().type("n", "string"), text)).containsExactly(value);
    }

    @Test
    void smallNumberAsksForTheUnit() {
        assertThatThrownBy(() -> decode(timed(), "n,t\n1,86400\n"))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("in:2:", "Schema.Builder.epochUnit", "Schema.Builder.timeFormat");
    }

    @Test
    void patternAppliesToTheColumnsThatItFits() throws IOException {
        assertThat(decode(timed().timeFormat("yyyyMMdd"), "n,t\n5,20240301\n"))
                .containsExactly("5@2024-03-01T00:00:00Z");
    }

    @Test
    void oneColumnMayServeInEveryRole() throws IOException {
        assertThat(decode(Schema.builder().key("t").order("t").time("t"), "t\n1709294400\n"))
                .containsExactly("1709294400|1709294400@1709294400");
    }

    @Test
    void clockIsReadInTheRulesUnit() throws IOException {
        RecordReader reader = reader("n,t,rx\n1,60,1970-01-01T00:00:00Z\n2,61,1970-01-01T00:00:00.5Z\n");
        Schema schema = timed().clock("rx").epochUnit(SECONDS).infer(reader);
        Rule rule = Rules.ascending(schema).maxAhead(Duration.ofMinutes(1)).build();
        RowDecoder decoder = schema.decoder(reader);
        Row row = rule.newRow();
        List<Verdict> verdicts = new ArrayList<>();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            while (reader.next()) {
                decoder.decode(row);
                verdicts.add(filter.offer(row));
            }
        }
        assertThat(verdicts).containsExactly(Verdict.PASS, Verdict.FUTURE);
    }

    @Test
    void decisionsCarryOverToTheNextRun() throws IOException {
        Map<String, String> stored = Map.of("type:n", "string", "time:t", "DAY_FIRST:", "unit", "NANOSECONDS");
        assertThat(timed().infer(reader("n,t\nab,13/01/2024\n")).decisions()).isEqualTo(stored);
        assertThat(decode(timed().remember(stored), "n,t\n09,01/02/2024\n")).containsExactly("09@2024-02-01T00:00:00Z");
        assertThatThrownBy(() -> timed().remember(Map.of("time:t", "LUNAR:")).infer(reader("n,t\n")))
                .isInstanceOf(SchemaException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"int8", "int16", "int32", "int64", "float32", "float64", "boolean", "serial16"})
    void typeIsAcceptedByTheNameThatMessagesUse(String type) throws IOException {
        Schema schema = ordered().type("n", type).infer(reader("n\n1\n"));
        assertThat(schema.orderColumns().get(0)).hasToString("\"n\" " + type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-03-01", "1709294400"})
    void absentWatermarkIsNotATime(String time) throws IOException {
        Schema schema = timed().infer(reader("n,t\n1," + time + "\n"));
        assertThat(schema.formatTime(WatermarkPolicy.NONE)).isEqualTo("none");
    }

    @Test
    void jsonTornAtAnyPointSuggestsItsFormat() {
        String line = "{\"id\":\"a b\",\"at\":[1,2],\"in\":{\"x\":null},\"n\":15}\n";
        for (int cut = 1; cut < line.length() - 1; cut++) {
            String text = line.substring(cut) + line + line;
            if (!text.startsWith("{")) {
                assertThatThrownBy(() -> decode(ordered(), text), text)
                        .hasMessageContaining("RecordReader.Builder.jsonLines");
            }
        }
        assertThatThrownBy(() -> decode(ordered(), "a,{b}\n1,2\n")).hasMessageContaining("The columns are");
    }

    @Test
    void rememberedUnitNeedsNoInput() throws IOException {
        Schema first = timed().epochUnit(SECONDS).infer(reader("n,t\n1,5\n"));
        Schema next = Schema.builder().time("t").remember(first.decisions()).infer(reader(""));
        assertThat(next.timeUnit()).isEqualTo(SECONDS);
        assertThat(next.formatTime(-50)).isEqualTo("-50");
    }

    @Test
    void inputWithNoValueDecidesNothing() throws IOException {
        for (String text : List.of("", "n,t\n", "n,t\n,\n")) {
            Schema schema = timed().infer(reader(text));
            assertThat(schema.isDecided()).isFalse();
            assertThat(schema.decisions()).isEmpty();
            assertThat(schema.timeUnit()).isEqualTo(NANOSECONDS);
        }
    }
}
