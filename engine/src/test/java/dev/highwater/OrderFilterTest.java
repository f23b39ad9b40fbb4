package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.FUTURE;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrderFilterTest {
    private final Rule rule = byNumber().expireAfter(ms(10)).build();
    private OrderFilter reentered;

    @Test
    void listenerThatThrowsStopsTheFilterForGood() {
        var fault = new ArithmeticException("bad listener");
        Listener listener = (row, verdict) -> {
            throw fault;
        };
        Counters counters;
        try (OrderFilter filter = OrderFilter.builder(rule).listener(listener).build()) {
            counters = filter.counters();
            assertThatThrownBy(() -> filter.offer(1, 1, 1)).isSameAs(fault);
            assertThatIllegalStateException()
                    .isThrownBy(() -> filter.offer(1, 2, 1))
                    .withCause(fault);
            assertThatIllegalStateException().isThrownBy(filter::poll).withCause(fault);
        }
        assertThat(counters.offHeapBytes()).isZero();
    }

    @Test
    void arrayCallThatFailsMarksNoUnjudgedRowAsPassed() {
        var fault = new ArithmeticException("bad listener");
        Listener listener = (row, verdict) -> {
            if (row.get(SEQUENCE) == 7) {
                throw fault;
            }
        };
        long[] orders = {9, 8, 7, 6, 5};
        boolean[] passed = new boolean[5];
        try (OrderFilter filter = OrderFilter.builder(rule).listener(listener).build()) {
            assertThatThrownBy(() -> filter.offer(new long[5], orders, new long[5], passed, 0, 5))
                    .isSameAs(fault);
        }
        assertThat(passed).containsExactly(true, false, false, false, false);
    }

    @Test
    void closedFilterRefusesEverythingButClose() {
        OrderFilter filter = OrderFilter.builder(rule).build();
        filter.offer(1, 1, 1);
        filter.close();
        filter.close();
        assertThat(everyCall(filter))
                .allSatisfy(call ->
                        assertThatIllegalStateException().isThrownBy(call).withMessage("the filter is closed"));
        assertThat(filter.counters().rows()).isEqualTo(1);
    }

    @Test
    void rowCanBeOfferedAfterItsMaximumIsLookedUp() {
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            filter.offer(1, 5, 0);
            Row row = rule.newRow().set(Rules.KEY, 1).set(Rules.SEQUENCE, 4).eventTime(0);

            assertThat(filter.maximumOf(row).get(Rules.SEQUENCE)).isEqualTo(5);
            assertThat(filter.offer(row)).isEqualTo(Verdict.OUT_OF_ORDER);
        }
    }

    @Test
    void abandonedFilterReportsNoKeyThatIsDue() {
        OrderFilter filter = OrderFilter.builder(rule).build();
        filter.offer(1, 1, 0);
        filter.offer(2, 1, 100);
        filter.abandon();

        assertThat(filter.counters().keysExpired()).isZero();
        assertThat(filter.counters().offHeapBytes()).isZero();
        assertThatIllegalStateException().isThrownBy(filter::flush).withMessage("the filter is closed");
    }

    @Test
    void callFromTheListenerIsRefusedAndDisturbsNothing() {
        List<String> heard = new ArrayList<>();
        var listener = new Listener() {
            @Override
            public void onWatermark(long watermark) {
                assertThat(everyCall(reentered))
                        .allSatisfy(call -> assertThatIllegalStateException()
                                .isThrownBy(call)
                                .withMessageContaining("own listener"));
                assertThatIllegalStateException().isThrownBy(reentered::close);
            }

            @Override
            public void onRow(RowView row, Verdict verdict) {
                heard.add(verdict + " " + row.get(KEY) + " " + row.get(SEQUENCE));
            }
        };
        try (OrderFilter filter = OrderFilter.builder(rule).listener(listener).build()) {
            reentered = filter;
            filter.offer(1, 5, 0);
            filter.announceWatermark(1);
            filter.offer(1, 4, 2);
        }
        assertThat(heard).containsExactly("PASS 1 5", "OUT_OF_ORDER 1 4");
    }

    @Test
    void longsAreRefusedForARuleOfAnotherShape() {
        try (OrderFilter filter = OrderFilter.builder(bySymbol().build()).build()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> filter.offer(1, 1, 1))
                    .withMessageContaining("Offer a Row");
        }
    }

    @Test
    void arraysOfDifferentLengthsAreRefusedBeforeAnyRowIsJudged() {
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            assertThatThrownBy(() -> filter.offer(new long[9], new long[9], new long[8], new boolean[9], 0, 9))
                    .isInstanceOf(IndexOutOfBoundsException.class);
            assertThat(filter.counters().rows()).isZero();
        }
    }

    @Test
    void pollFreesDeadKeysABoundedNumberAtATime() {
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            LongStream.range(0, 5000).forEach(key -> filter.offer(key, 0, 0));
            filter.announceWatermark(Long.MAX_VALUE);
            int polls = 0;
            while (filter.poll() > 0) {
                polls++;
            }
            assertThat(polls).isGreaterThan(5);
            assertThat(filter.counters().keysHeld()).isZero();
        }
    }

    @Test
    void clockIsNotReadUnlessAnOptionNeedsIt() {
        LongSupplier forbidden = () -> {
            throw new AssertionError("the clock was read");
        };
        Rule clockless = byNumber()
                .expireAfter(ms(10))
                .watermark(limitingLag(3))
                .dropLateRows()
                .build();
        try (OrderFilter filter =
                OrderFilter.builder(clockless).clock(forbidden).build()) {
            assertThat(filter.offer(1, 1, 1)).isEqualTo(PASS);
            filter.poll();
            filter.forgetAll();
        }
        Rule supplied = byNumber().maxAhead(ms(1)).clockInRows().build();
        try (OrderFilter filter = OrderFilter.builder(supplied).clock(forbidden).build()) {
            assertThat(filter.offer(supplied.newRow()
                            .set(KEY, 1)
                            .set(SEQUENCE, 1)
                            .eventTime(9)
                            .clock(7)))
                    .isEqualTo(FUTURE);
            filter.poll();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SECONDS", "MILLISECONDS", "MICROSECONDS", "NANOSECONDS"})
    void wallClockCountsInTheRulesUnit(TimeUnit unit) {
        long now = unit.convert(Duration.between(Instant.EPOCH, Instant.now()));
        Rule timed = byNumber().timeUnit(unit).maxAhead(Duration.ofHours(1)).build();
        try (OrderFilter filter = OrderFilter.builder(timed).build()) {
            assertThat(filter.offer(1, 1, now)).isEqualTo(PASS);
            assertThat(filter.offer(1, 1, now + unit.convert(Duration.ofHours(2))))
                    .isEqualTo(FUTURE);
        }
    }

    private List<ThrowingCallable> everyCall(OrderFilter filter) {
        return List.of(
                () -> filter.offer(9, 9, 9),
                () -> filter.offer(rule.newRow().set(KEY, 9).set(SEQUENCE, 9).eventTime(9)),
                () -> filter.offer(new long[1], new long[1], new long[1], new boolean[1], 0, 1),
                () -> filter.maximumOf(rule.newRow().set(KEY, 1)),
                () -> filter.snapshot(new byte[0]),
                () -> filter.forget(rule.newRow().set(KEY, 1)),
                filter::poll,
                filter::flush,
                filter::forgetAll);
    }
}
