package dev.highwater;

import static dev.highwater.Verdict.DUPLICATE;
import static dev.highwater.Verdict.FUTURE;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The fixture is five rules that the first release serialized, one for each built-in policy. Never regenerate it. */
class SerializedRuleTest {
    private static final Column.OfString SYMBOL = Column.string("symbol");
    private static final Column.OfLong VENUE = Column.int32("venue");
    private static final Column.OfLong SEQUENCE = Column.serial("sequence", 16);
    private static final Column.OfDecimal PRICE = Column.decimal("price");

    @Test
    void rulesKeepEveryOption() throws Exception {
        List<WatermarkPolicy.Factory> policies = List.of(
                WatermarkPolicy.limitingLag(3),
                WatermarkPolicy.limitingLag(ofSeconds(3)),
                WatermarkPolicy.lagAndLull(ofSeconds(3), ofSeconds(4)),
                WatermarkPolicy.realTimeLag(ofSeconds(3)),
                WatermarkPolicy.external());
        assertThat(read())
                .map(Rule::toString)
                .isEqualTo(
                        policies.stream().map(policy -> rule(policy).toString()).toList());
    }

    @Test
    void rulesJudgeRowsThatAreSetThroughTheCallersOwnColumns() throws Exception {
        for (Rule rule : read()) {
            Row row = rule.newRow();
            try (OrderFilter filter = OrderFilter.builder(rule).build()) {
                assertThat(List.of(
                                filter.offer(fill(row, 65_535, 15, 10)),
                                filter.offer(fill(row, 0, 15, 10)),
                                filter.offer(fill(row, 0, 15, 10)),
                                filter.offer(fill(row, 0, 16, 10)),
                                filter.offer(fill(row, 1, 15, 18))))
                        .containsExactly(PASS, PASS, DUPLICATE, OUT_OF_ORDER, FUTURE);
            }
        }
    }

    private static Row fill(Row row, long sequence, long price, long time) {
        return row.set(SYMBOL, "a")
                .set(VENUE, 1)
                .set(SEQUENCE, sequence)
                .set(PRICE, price, 1)
                .eventTime(time)
                .partition(0)
                .clock(10);
    }

    private static Rule rule(WatermarkPolicy.Factory policy) {
        return Rule.builder()
                .keyBy(SYMBOL, VENUE)
                .orderBy(SEQUENCE.ascending(), PRICE.descending())
                .timeUnit(TimeUnit.SECONDS)
                .watermark(policy)
                .expireAfter(ofMinutes(1))
                .dropLateRows()
                .dropTies()
                .renewOnPassOnly()
                .resetFall(100)
                .maxKeys(2)
                .partitions(0, 1)
                .idleAfter(ofSeconds(9))
                .maxAhead(ofSeconds(7))
                .clockInRows()
                .build();
    }

    private static List<Rule> read() throws IOException, ClassNotFoundException {
        try (var in = new ObjectInputStream(SerializedRuleTest.class.getResourceAsStream("version-1.rules"))) {
            return List.of((Rule[]) in.readObject());
        }
    }
}
