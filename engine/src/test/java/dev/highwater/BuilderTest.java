package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.DUPLICATE;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.WatermarkPolicy.lagAndLull;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static dev.highwater.WatermarkPolicy.realTimeLag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BuilderTest {
    private static final Column.OfLong SERIAL = Column.serial("serial", 8);

    static Stream<Arguments> mistakes() {
        Rule rule = byNumber().build();
        return Stream.of(
                mistake("Call orderBy", () -> Rule.builder().keyBy(KEY).build()),
                mistake(
                        "key names a column twice",
                        () -> byNumber().keyBy(Column.string("key")).build()),
                mistake(
                        "order names a column twice",
                        () -> byNumber().orderBy(SEQUENCE.descending()).build()),
                mistake(
                        "only the first or the last order column can be serial",
                        () -> byNumber().keyBy(SERIAL).build()),
                mistake(
                        "only the first or the last order column can be serial",
                        () -> byNumber()
                                .orderBy(SERIAL.ascending(), KEY.ascending())
                                .build()),
                mistake("needs a key", () -> Rule.builder().dropTies().build()),
                mistake("needs an expiry", () -> byNumber().expireOnKeyTime().build()),
                mistake(
                        "shorter than the expiry of 5ms",
                        () -> byNumber().expireAfter(ms(5)).silentAfter(ms(5)).build()),
                mistake(
                        "ascending whole number",
                        () -> byNumber().orderBy(KEY.descending()).maxJump(1).build()),
                mistake(
                        "not both",
                        () -> byNumber().waitForGaps().sortByEventTime().build()),
                mistake(
                        "Order by a session",
                        () -> byNumber().waitForGaps().resetFall(9).build()),
                mistake(
                        "stallOnLoss needs waitForGaps",
                        () -> byNumber().stallOnLoss().build()),
                mistake(
                        "and so never ask",
                        () -> byNumber()
                                .waitForGaps(Duration.ofMillis(5))
                                .askForGaps(Duration.ofMillis(6), Duration.ofMillis(1))
                                .build()),
                mistake("maxHeld needs", () -> byNumber().maxHeld(1, 1).build()),
                mistake("firstSequence needs", () -> byNumber().firstSequence(1).build()),
                mistake(
                        "never reaches",
                        () -> byNumber()
                                .orderBy(SERIAL.ascending())
                                .reportLosses()
                                .firstSequence(256)
                                .build()),
                mistake("2 to 63 bits, not 1", () -> Column.serial("s", 1)),
                mistake("2 to 63 bits, not 64", () -> Column.serial("s", 64)),
                mistake(
                        "at most 60 columns",
                        () -> byNumber()
                                .keyBy(IntStream.range(0, 59)
                                        .mapToObj(i -> Column.bool("c" + i))
                                        .toArray(Column[]::new))
                                .build()),
                mistake("seconds or finer, not minutes", () -> byNumber().timeUnit(TimeUnit.MINUTES)),
                mistake("expiry must be positive", () -> byNumber().expireAfter(Duration.ZERO)),
                mistake(
                        "expiry of 1500us is finer than",
                        () -> byNumber()
                                .expireAfter(Duration.ofNanos(1_500_000))
                                .build()),
                mistake(
                        "too long to count in nanoseconds",
                        () -> byNumber()
                                .timeUnit(TimeUnit.NANOSECONDS)
                                .expireAfter(Duration.ofDays(110_000))
                                .build()),
                mistake(
                        "lateness of 1ns is finer than",
                        () -> byNumber()
                                .watermark(limitingLag(Duration.ofNanos(1)))
                                .build()),
                mistake(
                        "lull of 1ns is finer than",
                        () -> byNumber()
                                .watermark(lagAndLull(ms(1), Duration.ofNanos(1)))
                                .build()),
                mistake(
                        "idle time of 1ns is finer than",
                        () -> byNumber().idleAfter(Duration.ofNanos(1)).build()),
                mistake(
                        "max ahead of 1ns is finer than",
                        () -> byNumber().maxAhead(Duration.ofNanos(1)).build()),
                mistake("lateness must be zero or more, not -1", () -> limitingLag(-1)),
                mistake("lateness must be zero or more, not -1", () -> new BoundedOutOfOrderness(-1)),
                mistake("lag must be zero or more, not -1ms", () -> realTimeLag(ms(-1))),
                mistake("key limit must be positive, not 0", () -> byNumber().maxKeys(0)),
                mistake("reset fall must be positive, not 0", () -> byNumber().resetFall(0)),
                mistake(
                        "needs a whole number",
                        () -> Rule.builder()
                                .orderBy(SYMBOL.ascending())
                                .resetFall(1)
                                .build()),
                mistake(
                        "can fall by at most 128",
                        () -> Rule.builder()
                                .orderBy(SERIAL.ascending())
                                .resetFall(129)
                                .build()),
                mistake("0 to 1023, not 1024", () -> byNumber().partitions(1024)),
                mistake("step must be positive", () -> OrderFilter.builder(rule).watermarkStep(Duration.ZERO)),
                mistake("negative amount: -1", () -> OrderFilter.builder(rule).reserve(-1)),
                mistake("power of two, not 3", () -> Engine.builder(rule).ringSize(3)),
                mistake("16 bytes to 2 MiB, not 15", () -> Engine.builder(rule).maxRowBytes(15)),
                mistake(
                        "Lower ringSize or maxRowBytes",
                        () -> Engine.builder(rule).ringSize(1 << 30).start(new Log())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void mistakeIsRefusedWithItsReason(String reason, ThrowingCallable mistake) {
        assertThatIllegalArgumentException().isThrownBy(mistake).withMessageContaining(reason);
    }

    @Test
    void ruleIsNotChangedByItsBuilderAfterwards() {
        Rule.Builder builder = byNumber();
        Rule rule = builder.build();
        builder.keyBy(SYMBOL).expireAfter(ms(1));
        assertThat(rule.keyColumns()).containsExactly(KEY);
        assertThat(rule.expiry()).isEmpty();
        assertThat(rule.usesEventTime()).isFalse();
    }

    @Test
    void ruleWorksAfterSerialization() throws Exception {
        Rule original = byNumber()
                .expireAfter(ms(10))
                .watermark(limitingLag(ms(2)))
                .dropTies()
                .build();
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        var copy = (Rule) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(copy).hasToString(original.toString());
        try (OrderFilter filter = OrderFilter.builder(copy).build()) {
            assertThat(filter.offer(copy.newRow().set(KEY, 1).set(SEQUENCE, 5).eventTime(0)))
                    .isEqualTo(PASS);
            assertThat(filter.offer(1, 5, 11)).isEqualTo(DUPLICATE);
        }
    }

    private static Arguments mistake(String reason, ThrowingCallable mistake) {
        return arguments(reason, mistake);
    }
}
