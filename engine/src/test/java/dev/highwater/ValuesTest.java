package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Verdict.DUPLICATE;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.highwater.model.Ranking;
import dev.highwater.model.Rows;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest {
    /** Each type's values from lowest to highest. */
    static Stream<Arguments> ladders() {
        return Stream.of(
                arguments(Column.bool("c"), List.of(false, true)),
                arguments(Column.int8("c"), List.of(-128L, -1L, 0L, 127L)),
                arguments(Column.int16("c"), List.of(-32_768L, 0L, 32_767L)),
                arguments(Column.int32("c"), List.of((long) Integer.MIN_VALUE, 0L, (long) Integer.MAX_VALUE)),
                arguments(
                        Column.int64("c"),
                        List.of(Long.MIN_VALUE, Long.MIN_VALUE + 1, 0L, Long.MAX_VALUE - 1, Long.MAX_VALUE)),
                arguments(Column.float32("c"), List.of((double) -Float.MAX_VALUE, 0.0, (double) 0.1f, Double.NaN)),
                arguments(
                        Column.float64("c"),
                        List.of(
                                Double.NEGATIVE_INFINITY,
                                -Double.MIN_VALUE,
                                0.0,
                                0.1,
                                Double.POSITIVE_INFINITY,
                                Double.NaN)),
                arguments(
                        Column.string("c"),
                        List.of(
                                "",
                                "\0",
                                " a",
                                "B",
                                "a",
                                "a".repeat(7),
                                "a".repeat(99),
                                "é",
                                "\uFFFD",
                                "\uD83D\uDE00")),
                arguments(
                        Column.binary("c"),
                        Stream.of("", "00", "0000", "7f", "80", "ff".repeat(40))
                                .map(HexFormat.of()::parseHex)
                                .toList()),
                arguments(
                        Column.timestamp("c"),
                        List.of(Instant.MIN, Instant.EPOCH.minusNanos(1), Instant.EPOCH, Instant.MAX)),
                arguments(Column.date("c"), List.of(LocalDate.MIN, LocalDate.EPOCH, LocalDate.MAX)),
                arguments(
                        Column.decimal("c"),
                        Stream.of(
                                        "-1e2000",
                                        "-1.5",
                                        "-1e-2000",
                                        "0",
                                        "1e-2000",
                                        "1.5",
                                        "1.5" + "0".repeat(60) + "1",
                                        "100",
                                        "1e2000")
                                .map(text -> new BigDecimal(new BigDecimal(text).toPlainString()))
                                .toList()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("ladders")
    void valuesRankInOrderAndComeBackAsTheyWentIn(Column column, List<Object> ladder) {
        List<Object> values = new ArrayList<>(ladder);
        climb(column.ascending(), values);
        Collections.reverse(values);
        climb(column.descending(), values);
    }

    @Test
    void equalValuesInDifferentFormsTie() {
        assertTie(Column.float64("c"), 0.0, -0.0);
        assertTie(Column.float64("c"), Double.NaN, Double.longBitsToDouble(-1));
        assertTie(Column.float32("c"), 0.1, (double) 0.1f);
        assertTie(Column.decimal("c"), new BigDecimal("1.50"), new BigDecimal("1.5"));
        assertTie(Column.decimal("c"), new BigDecimal("0.00"), new BigDecimal("0e9"));
    }

    @Test
    void bytesAreCopiedIntoTheCallersBuffer() {
        var blob = Column.binary("blob");
        Rule rule =
                Rule.builder().orderBy(SYMBOL.descending(), blob.ascending()).build();
        var buffer = new UnsafeBuffer(new byte[5]);
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            filter.offer(rule.newRow().set(SYMBOL, "é").set(blob, new byte[] {7, 8, 9}, 1, 2));
            Values maximum = filter.maximumOf(rule.newRow());

            assertThat(maximum.getBytes(SYMBOL, buffer, 1)).isEqualTo(2);
            assertThat(maximum.getBytes(blob, buffer, 3)).isEqualTo(2);
            assertThat(buffer.byteArray()).containsExactly(0, 0xC3, 0xA9, 8, 9);
            assertThat(maximum).hasToString("{symbol=é, blob=0809}");
        }
    }

    @Test
    void nullAndForeignColumnsCannotBeMistakenForValues() {
        Rule rule =
                Rule.builder().orderBy(SEQUENCE.ascending(), SYMBOL.ascending()).build();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            filter.offer(rule.newRow().setNull(SEQUENCE).setNull(SYMBOL));
            Values maximum = filter.maximumOf(rule.newRow());

            assertThat(maximum.isNull(SEQUENCE)).isTrue();
            assertThat(maximum.get(SYMBOL)).isNull();
            assertThat(maximum.getBytes(SYMBOL, new UnsafeBuffer(new byte[1]), 0))
                    .isEqualTo(-1);
            assertThatIllegalStateException()
                    .isThrownBy(() -> maximum.get(SEQUENCE))
                    .withMessageContaining("isNull");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> maximum.get(KEY))
                    .withMessageContaining("\"key\"");
        }
    }

    /** Null comes first in either direction; each value displaces the one before and is not displaced by it. */
    private static void climb(Order order, List<Object> values) {
        Rule rule = Rule.builder().orderBy(order).dropTies().build();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            Object previous = null;
            assertThat(filter.offer(row(rule, null))).isEqualTo(PASS);
            for (Object value : values) {
                assertThat(filter.offer(row(rule, value))).as("%s", value).isEqualTo(PASS);
                assertThat(filter.offer(row(rule, value))).isEqualTo(DUPLICATE);
                assertThat(filter.offer(row(rule, previous))).isEqualTo(OUT_OF_ORDER);
                assertThat(filter.maximumOf(rule.newRow()).getObject(order.column()))
                        .isEqualTo(value);
                previous = value;
            }
        }
    }

    private static void assertTie(Column column, Object one, Object other) {
        Rule rule = Rule.builder()
                .keyBy(column)
                .orderBy(column.ascending())
                .dropTies()
                .build();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            filter.offer(row(rule, one));
            assertThat(filter.offer(row(rule, other))).isEqualTo(DUPLICATE);
        }
    }

    private static Row row(Rule rule, Object value) {
        return Rows.set(rule.newRow(), Ranking.columns(rule.orders()), Collections.singletonList(value), 0);
    }
}
