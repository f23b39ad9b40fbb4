package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalFallTest {
    private static final Column.OfDecimal COUNT = Column.decimal("count");

    @Test
    void serialWrapsWithinADecimalSession() {
        Column.OfDecimal session = Column.decimal("session");
        Column.OfLong serial = Column.serial("serial", 8);
        Rule rule = Rule.builder()
                .orderBy(session.ascending(), serial.ascending())
                .resetFall(5)
                .build();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            filter.offer(rule.newRow().set(session, 1, 0).set(serial, 255));

            assertThat(filter.offer(rule.newRow().set(session, 1, 0).set(serial, 0)))
                    .isEqualTo(Verdict.PASS);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "500, 400, true, true",
        "500, 401, false, false",
        "500.00, 4e2, true, true",
        "100, 0, true, true",
        "50, -50, true, true",
        "50, -49, false, false",
        "500.5, 1, false, false",
        "500, 0.5, false, false",
        "500, 1.00000000000000000001, false, false",
        "1000000000000000101, 1000000000000000001, true, true",
        "1000000000000000100, 1000000000000000001, false, false",
        "1000000000000000101.5, 1, false, false",
        "1000000000000000101.000000000000000001, 1, false, false",
        "9223372036854775807, -9223372036854775807, true, true",
        "9223372036854775807, -9223372036854775808, true, false",
        "9223372036854775808, 0, false, true",
        "1e19, 0, false, false"
    })
    void appliesBetweenWholeNumbersThatFitALong(
            BigDecimal high, BigDecimal low, boolean restarts, boolean mirrorRestarts) {
        assertThat(restarts(COUNT.ascending(), high, low)).isEqualTo(restarts);
        assertThat(restarts(COUNT.descending(), low, high)).isEqualTo(restarts);
        assertThat(restarts(COUNT.descending(), high.negate(), low.negate())).isEqualTo(mirrorRestarts);
    }

    private static boolean restarts(Order order, BigDecimal first, BigDecimal second) {
        Rule rule = Rule.builder().orderBy(order).resetFall(100).build();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            filter.offer(rule.newRow().set(COUNT, first));
            filter.offer(rule.newRow().set(COUNT, second));
            return filter.counters().restarts() == 1;
        }
    }
}
