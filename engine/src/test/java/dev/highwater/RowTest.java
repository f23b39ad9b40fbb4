package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.WatermarkPolicy.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowTest {
    private static final Column.OfLong SMALL = Column.int8("small");
    private static final Column.OfLong SERIAL = Column.serial("serial", 16);
    private static final Column.OfDecimal PRICE = Column.decimal("price");
    private static final Column.OfTimestamp STAMP = Column.timestamp("stamp");
    private static final Column.OfDate DAY = Column.date("day");
    private static final Column.OfString VENUE = Column.string("venue");

    private final Rule rule = Rule.builder()
            .keyBy(SYMBOL, VENUE, SMALL, PRICE, STAMP, DAY)
            .orderBy(SERIAL.ascending())
            .partitions()
            .build();
    private final Row row = rule.newRow();

    @AutoClose
    private final OrderFilter filter = OrderFilter.builder(rule).build();

    static Stream<Arguments> badValues() {
        return Stream.of(
                bad("\"small\" int8 takes -128 to 127, not 128", row -> row.set(SMALL, 128)),
                bad("takes 0 to 65535, not -1", row -> row.set(SERIAL, -1)),
                bad("takes 0 to 65535, not 65536", row -> row.set(SERIAL, 65_536)),
                bad("unpaired surrogate", row -> row.set(SYMBOL, "a\uD83D")),
                bad("unpaired surrogate", row -> row.set(SYMBOL, "\uDE00a")),
                bad("holds at most", row -> row.set(SYMBOL, "a".repeat(70_000))),
                bad(
                        "the limit is 64 KiB",
                        row -> row.set(SYMBOL, "a".repeat(40_000)).set(VENUE, "b".repeat(40_000))),
                bad("1e-2000 to 1e2000", row -> row.set(PRICE, new BigDecimal("1e2001"))),
                bad("1e-2000 to 1e2000", row -> row.set(PRICE, 1, Integer.MIN_VALUE)),
                bad("not 1000000000", row -> row.set(STAMP, 0, 1_000_000_000)),
                bad("\"day\" date takes", row -> row.set(DAY, Long.MAX_VALUE)),
                bad("\"key\" int64 is not in the rule", row -> row.set(KEY, 1)),
                bad("0 to 1023, not -1", row -> row.partition(-1)),
                bad("clockInRows()", row -> row.clock(1)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badValues")
    void badValueIsRefusedAndChangesNothing(String reason, UnaryOperator<Row> spoil) {
        assertRefused(() -> filter.offer(spoil.apply(whole())), reason);
        assertThat(filter.counters().rows()).isZero();
        assertThat(filter.counters().watermark()).isEqualTo(NONE);
        assertThat(filter.offer(whole())).isEqualTo(PASS);
    }

    static Stream<UnaryOperator<Row>> badBytes() {
        byte[] bytes = new byte[4];
        return Stream.of(
                row -> row.payload(bytes, 2, 3),
                row -> row.payload(new UnsafeBuffer(bytes), -1, 1),
                row -> row.payload((byte[]) null, 0, 0),
                row -> row.set(SYMBOL, bytes, 0, -1),
                row -> row.set(SYMBOL, new UnsafeBuffer(bytes), 0, 5),
                row -> row.set(SYMBOL, (UnsafeBuffer) null, 0, 0));
    }

    @ParameterizedTest
    @MethodSource("badBytes")
    void badRangeOfBytesEmptiesTheRow(UnaryOperator<Row> spoil) {
        assertThatThrownBy(() -> spoil.apply(whole()))
                .isInstanceOfAny(IndexOutOfBoundsException.class, NullPointerException.class);
        assertRefused(() -> filter.offer(row.set(SYMBOL, "b")), "\"venue\" string is not set");
    }

    @Test
    void lastValueSetIsTheOneThatCounts() {
        filter.offer(whole().set(SERIAL, 5));
        Row row = whole().setNull(VENUE)
                .set(SYMBOL, "x".repeat(40))
                .set(SYMBOL, "a")
                .set(VENUE, "b");
        assertThat(filter.offer(row)).isEqualTo(OUT_OF_ORDER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a",
                "\0\0a",
                "seven b",
                "caf\u00e9",
                "\u00c3\u00a9",
                "\u20ac",
                "1234567890123456789012345678"
            })
    void textIsOneKeyInWhateverFormAndPlaceItComes(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        byte[] padded = ("xy" + text + "z".repeat(40)).getBytes(StandardCharsets.UTF_8);
        filter.offer(whole().set(SYMBOL, text).set(SERIAL, 5));

        filter.offer(whole().set(SYMBOL, CharBuffer.wrap(text)));
        filter.offer(whole().set(SYMBOL, utf8, 0, utf8.length));
        filter.offer(whole().set(SYMBOL, padded, 2, utf8.length));
        filter.offer(whole().set(SYMBOL, new UnsafeBuffer(utf8), 0, utf8.length));
        filter.offer(whole().set(SYMBOL, new UnsafeBuffer(padded), 2, utf8.length));
        assertThat(filter.counters().rows(OUT_OF_ORDER)).isEqualTo(5);
    }

    @Test
    void columnLeftUnsetIsAnErrorAndNotTheLastRowsValue() {
        filter.offer(whole());
        assertRefused(() -> filter.offer(key().eventTime(1).partition(0)), "\"serial\" serial16 is not set");
    }

    @Test
    void eventTimeAndPartitionAreRequiredWhereTheRuleUsesThem() {
        assertRefused(() -> filter.offer(key().set(SERIAL, 1).partition(0)), "eventTime()");
        assertRefused(() -> filter.offer(key().set(SERIAL, 1).eventTime(1)), "partition()");
    }

    @Test
    void commandNeedsTheWholeKey() {
        assertRefused(() -> filter.forget(row.set(SYMBOL, "a")), "\"venue\" string is not set");
    }

    @Test
    void rowOfAnotherRuleIsRefused() {
        assertRefused(() -> filter.offer(byNumber().build().newRow().set(KEY, 1).set(SEQUENCE, 1)), "another rule");
    }

    @Test
    void keysAreComparedColumnByColumn() {
        filter.offer(whole().set(SYMBOL, "ab").set(VENUE, "c").set(SERIAL, 5));
        assertThat(filter.offer(whole().set(SYMBOL, "a").set(VENUE, "bc").set(SERIAL, 4)))
                .isEqualTo(PASS);
        assertThat(filter.offer(whole().set(SYMBOL, "ab").set(VENUE, "c").set(SERIAL, 4)))
                .isEqualTo(OUT_OF_ORDER);
    }

    @Test
    void keyOfNearlyTheLargestSizeIsComparedToItsLastByte() {
        String prefix = "x".repeat(57_000);
        filter.offer(whole().set(SYMBOL, prefix + "a").set(SERIAL, 5));
        assertThat(filter.offer(whole().set(SYMBOL, prefix + "b").set(SERIAL, 4)))
                .isEqualTo(PASS);
        assertThat(filter.offer(whole().set(SYMBOL, prefix + "a").set(SERIAL, 4)))
                .isEqualTo(OUT_OF_ORDER);
    }

    @Test
    void handleAndPayloadDoNotLinger() {
        List<String> seen = new ArrayList<>();
        Listener listener =
                (view, verdict) -> seen.add(view.handle() + "/" + view.payload().capacity());
        try (OrderFilter listening =
                OrderFilter.builder(rule).listener(listener).build()) {
            listening.offer(whole().handle(7).payload(new byte[9], 2, 3));
            listening.offer(whole());
        }
        assertThat(seen).containsExactly("7/3", "0/0");
    }

    private Row key() {
        return row.set(SYMBOL, "a")
                .set(VENUE, "b")
                .set(SMALL, 1)
                .set(PRICE, 15, 1)
                .set(STAMP, 0, 0)
                .set(DAY, 0);
    }

    private Row whole() {
        return key().set(SERIAL, 1).eventTime(1).partition(0);
    }

    private static Arguments bad(String reason, UnaryOperator<Row> spoil) {
        return arguments(reason, spoil);
    }

    private static void assertRefused(ThrowingCallable call, String reason) {
        assertThatThrownBy(call).isInstanceOf(InvalidRowException.class).hasMessageContaining(reason);
    }
}
