package dev.highwater;

import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.bySymbol;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** What becomes of saved watermarks when the rule, or a user's policy, is not what it was. */
class ChangedRuleTest {
    @Test
    void shorterLatenessCountsFromTheHighestTimeOfTheEarlierRun() {
        Snapshot saved = run(bySymbol().watermark(WatermarkPolicy.limitingLag(50)), null, (filter, row) -> {
            filter.offer(at(row, 10));
            filter.offer(at(row, 100));
            filter.announceWatermark(60);
            filter.offer(at(row, 20));
        });

        assertThat(saved.watermark()).isEqualTo(60);
        assertThat(watermarkAfterRowAt(70, bySymbol().dropLateRows(), saved)).isEqualTo(100);
    }

    @Test
    void partitionThatNeverSpokeGoesWhenItIsNoLongerDeclared() {
        Snapshot saved = run(bySymbol().partitions(0, 1, 2), null, (filter, row) -> {
            filter.offer(at(row, 50).partition(0));
            filter.offer(at(row, 30).partition(2));
        });

        assertThat(saved.watermark()).isEqualTo(WatermarkPolicy.NONE);
        assertThat(run(bySymbol().partitions(0), saved, (filter, row) -> {}).watermark())
                .isEqualTo(30);
    }

    @Test
    void policyCannotReachTheStateAroundItsOwn() {
        Snapshot saved = run(unruly(), null, (filter, row) -> filter.offer(at(row, 100)));

        assertThat(saved.watermark()).isEqualTo(99);
        assertThat(watermarkAfterRowAt(200, unruly(), saved)).isEqualTo(198);
    }

    @Test
    void policyOfAnotherClassStartsAfresh() {
        Snapshot saved = run(unruly(), null, (filter, row) -> filter.offer(at(row, 100)));

        assertThat(watermarkAfterRowAt(200, bySymbol().watermark((unit, clock) -> new Greedy()), saved))
                .isEqualTo(199);
    }

    @Test
    void policyThatCannotReadItsStateIsRefused() {
        Rule.Builder rule = bySymbol().watermark((unit, clock) -> new Greedy());
        Snapshot saved = run(rule, null, (filter, row) -> filter.offer(at(row, 100)));

        assertThatThrownBy(() -> watermarkAfterRowAt(200, rule, saved))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("cannot read the state");
    }

    private static Rule.Builder unruly() {
        return bySymbol().watermark((unit, clock) -> new Unruly());
    }

    private static long watermarkAfterRowAt(long time, Rule.Builder rule, Snapshot saved) {
        return run(rule, saved, (filter, row) -> filter.offer(at(row, time))).watermark();
    }

    private static Snapshot run(Rule.Builder options, Snapshot saved, BiConsumer<OrderFilter, Row> steps) {
        Rule rule = options.build();
        OrderFilter.Builder builder = OrderFilter.builder(rule);
        try (OrderFilter filter = (saved == null ? builder : builder.restore(saved)).build()) {
            steps.accept(filter, rule.newRow());
            return filter.snapshot(new byte[0]);
        }
    }

    private static Row at(Row row, long time) {
        return row.set(SYMBOL, "a").set(SEQUENCE, 1).eventTime(time);
    }

    /** Lags by the number of rows so far, and saves that at index 0 in the other byte order. */
    private static class Unruly implements WatermarkPolicy {
        private long rows;

        @Override
        public long reportEvent(long timestamp) {
            return timestamp - ++rows;
        }

        @Override
        public long getCurrentWatermark() {
            return NONE;
        }

        @Override
        public void save(ByteBuffer state) {
            state.order(ByteOrder.LITTLE_ENDIAN).putLong(0, rows).position(Long.BYTES);
        }

        @Override
        public void restore(ByteBuffer state, boolean clockContinues) {
            rows = state.order(ByteOrder.LITTLE_ENDIAN).getLong();
        }
    }

    /** Reads more than it wrote. */
    private static final class Greedy extends Unruly {
        @Override
        public void restore(ByteBuffer state, boolean clockContinues) {
            state.get(new byte[2 * Long.BYTES]);
        }
    }
}
