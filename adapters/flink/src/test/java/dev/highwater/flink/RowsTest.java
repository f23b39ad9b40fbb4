package dev.highwater.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.highwater.Column;
import dev.highwater.Judge;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.types.RowUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Cluster.class)
class RowsTest {
    private static final TypeInformation<Row> QUOTES = Types.ROW_NAMED(
            new String[] {"symbol", "sequence", "at", "tags"},
            Types.STRING,
            Types.INT,
            Types.INSTANT,
            Types.LIST(Types.STRING));

    private static final TypeInformation<Row> UNDESCRIBED = Types.GENERIC(Row.class);

    @Test
    void needsOnlyTheNamesOfTheFields() {
        Instant now = Instant.parse("2024-05-01T10:00:00Z");
        var env = Cluster.environment(Map.of());
        DataStream<Row> rows = env.fromData(
                QUOTES,
                Row.of("a", 2, now, null),
                Row.of("a", 1, now, null),
                Row.of(null, 1, now, null),
                Row.of("a", 9, null, null),
                Row.of("a", 3, now, null));

        Rule rule = Rule.builder()
                .keyBy(Highwater.column(rows, "symbol"))
                .orderBy(Highwater.column(rows, "sequence").ascending())
                .expireAfter(Duration.ofMinutes(10))
                .watermark(WatermarkPolicy.limitingLag(Duration.ofSeconds(2)))
                .build();
        Filtered<Row> filtered = Highwater.filterRows(rows, rule, "at");
        var outputs = Outputs.of(filtered);
        Cluster.run(env);

        assertThat(outputs.passed()).extracting(row -> row.getField("sequence")).containsExactly(2, 1, 3);
        assertThat(outputs.dropped()).extracting(Subtask::verdictOf).containsExactly("OUT_OF_ORDER", "UNREADABLE");
        assertThat(outputs.dropped()).last().asString().contains("field \"at\"", "not null");
    }

    static Stream<Arguments> risingPairs() {
        var noon = LocalDateTime.parse("2024-05-01T12:00:00");
        return Stream.of(
                arguments(Types.BOOLEAN, false, true),
                arguments(Types.BYTE, (byte) -1, (byte) 1),
                arguments(Types.SHORT, (short) -300, (short) 300),
                arguments(Types.INT, -70_000, 70_000),
                arguments(Types.LONG, Long.MAX_VALUE - 1, Long.MAX_VALUE),
                arguments(Types.FLOAT, 0.1f, 0.2f),
                arguments(Types.DOUBLE, 1.0, Math.nextUp(1.0)),
                arguments(Types.STRING, "a", "ab"),
                arguments(Types.CHAR, 'a', 'b'),
                arguments(Types.PRIMITIVE_ARRAY(Types.BYTE), new byte[] {1}, new byte[] {-1}),
                arguments(Types.INSTANT, Instant.EPOCH, Instant.EPOCH.plusNanos(1)),
                arguments(Types.LOCAL_DATE_TIME, noon, noon.plusNanos(1)),
                arguments(Types.SQL_TIMESTAMP, Timestamp.valueOf(noon), Timestamp.valueOf(noon.plusNanos(1))),
                arguments(Types.LOCAL_DATE, LocalDate.EPOCH, LocalDate.EPOCH.plusDays(1)),
                arguments(Types.SQL_DATE, Date.valueOf("2024-02-28"), Date.valueOf("2024-02-29")),
                arguments(Types.BIG_DEC, new BigDecimal("1.49"), new BigDecimal("1.5")),
                arguments(
                        Types.BIG_INT,
                        BigInteger.TEN.pow(30),
                        BigInteger.TEN.pow(30).add(BigInteger.ONE)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("risingPairs")
    void ranksEveryTypeOfField(TypeInformation<?> type, Object lower, Object higher) {
        TypeInformation<Row> described = Types.ROW_NAMED(new String[] {"value"}, type);
        Rule rule = Rule.builder()
                .orderBy(RowField.columnOf(described, "value").ascending())
                .build();
        Row[] byPosition = {Row.of(lower), Row.of(higher), Row.of(lower), new Row(1)};
        Row[] byName =
                Stream.of(lower, higher, lower, null).map(RowsTest::named).toArray(Row[]::new);
        Verdict[] expected = {Verdict.PASS, Verdict.PASS, Verdict.OUT_OF_ORDER, Verdict.OUT_OF_ORDER};

        assertThat(verdicts(described, rule, byPosition)).containsExactly(expected);
        assertThat(verdicts(described, rule, byName)).containsExactly(expected);
        assertThat(verdicts(UNDESCRIBED, rule, byName)).containsExactly(expected);
    }

    @Test
    void readsEventTimeFromNumbersAndTimestamps() {
        Rule rule = Rule.builder()
                .orderBy(Column.int64("absent").ascending())
                .dropLateRows()
                .build();
        var judge = new Judge(rule);
        var reader = new RowLoader<>(rule, judge, new FieldFiller(UNDESCRIBED, rule, "value"));
        Instant instant = Instant.ofEpochMilli(1500);
        for (Object time : new Object[] {
            1500, 1500L, instant, Timestamp.from(instant), LocalDateTime.parse("1970-01-01T00:00:01.5009")
        }) {
            reader.read(named(time), 0);
            assertThat(judge.eventTime()).isEqualTo(1500);
        }
        for (Object time : new Object[] {"1500", 1500.0, Instant.MAX}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> reader.read(named(time), 0))
                    .withMessageContaining("the event time in field \"value\"");
        }
    }

    @Test
    void valueOfAnotherTypeIsUnreadable() {
        Rule rule = Rule.builder().orderBy(Column.int64("value").ascending()).build();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> verdicts(UNDESCRIBED, rule, named("7")))
                .isInstanceOf(dev.highwater.InvalidRowException.class)
                .withMessageContainingAll("\"value\" int64", "java.lang.String");
    }

    @Test
    void fieldThatCannotWorkIsRefusedWhenTheJobIsBuilt() {
        assertRefused(Column.int64("seq"), "at", "no field \"seq\". Use one of [symbol, sequence, at, tags]");
        assertRefused(Column.int64("symbol"), "at", "column \"symbol\" int64 cannot hold its field");
        assertRefused(Column.string("tags"), "at", "which no column can hold");
        assertRefused(Column.int64("sequence"), "symbol", "the event time in field \"symbol\"");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RowField.columnOf(UNDESCRIBED, "symbol"))
                .withMessageContaining("Types.ROW_NAMED");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowThatTurnsOutToLackTheFieldIsUnreadable(boolean hasNames) {
        Rule rule = Rule.builder().orderBy(Column.int64("valeu").ascending()).build();
        Row row = hasNames
                ? RowUtils.createRowWithNamedPositions(
                        RowKind.INSERT, new Object[] {7L}, new LinkedHashMap<>(Map.of("value", 0)))
                : Row.of(7L);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> verdicts(UNDESCRIBED, rule, row))
                .isInstanceOf(dev.highwater.InvalidRowException.class)
                .withMessageContaining("no field \"valeu\"");
    }

    private static void assertRefused(Column order, String timeField, String message) {
        DataStream<Row> rows = Cluster.environment(Map.of()).fromData(QUOTES, new Row(4));
        Rule rule = Rule.builder().orderBy(order.ascending()).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Highwater.filterRows(rows, rule, timeField))
                .withMessageContaining(message);
    }

    private static Row named(Object value) {
        Row row = Row.withNames();
        row.setField("value", value);
        return row;
    }

    private static Verdict[] verdicts(TypeInformation<Row> type, Rule rule, Row... rows) {
        var judge = new Judge(rule);
        var reader = new RowLoader<>(rule, judge, new FieldFiller(type, rule, null));
        long[] state = null;
        var verdicts = new Verdict[rows.length];
        for (int i = 0; i < rows.length; i++) {
            reader.read(rows[i], 0);
            state = judge.judge(state, WatermarkPolicy.NONE, WatermarkPolicy.NONE);
            verdicts[i] = judge.verdict();
        }
        return verdicts;
    }
}
