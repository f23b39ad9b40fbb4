package dev.highwater;

import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Seeds;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** How far the sweep of a large table falls behind, and for whom it must not. */
class LaggingSweepTest {
    /** Enough for the table to count as large. */
    private static final int STANDING = 100_000;

    private static final int SPAN = 160_000;
    private static final int ROWS = 6 * SPAN;
    private static final Rule RULE = byNumber().expireAfter(ms(SPAN)).build();

    private record Life(long maximum, long seen) {}

    @Test
    void verdictsAndFlushedCountsAreThoseOfAMap() {
        Seeds.check(2, seed -> {
            var random = new SplittableRandom(seed);
            int strangerEvery = random.nextInt(8, 30);
            Map<Long, Life> model = new HashMap<>();
            long lives = 0;
            long wrong = 0;
            try (OrderFilter filter =
                    Audit.seeded(OrderFilter.builder(RULE), seed).build()) {
                for (long time = 0; time < ROWS; time++) {
                    long key = random.nextInt(strangerEvery) == 0 ? ~random.nextInt(STANDING / 2) : time % STANDING;
                    long order = random.nextInt(100);
                    Life life = model.get(key);
                    boolean begins = life == null || time - life.seen >= SPAN;
                    boolean passes = begins || order >= life.maximum;
                    model.put(key, new Life(passes ? order : life.maximum, time));
                    lives += begins ? 1 : 0;
                    wrong += filter.offer(key, order, time).passed() == passes ? 0 : 1;
                }
                Audit.check(filter, true);
                filter.flush();
                model.values().removeIf(life -> ROWS - 1 - life.seen >= SPAN);
                assertThat(wrong).isZero();
                assertThat(filter.counters().keysHeld()).isEqualTo(model.size());
                assertThat(filter.counters().keysExpired()).isEqualTo(lives - model.size());
            }
        });
    }

    @Test
    void deadKeysAddAboutAThirdAtMost() {
        for (int passingEvery : new int[] {3, 6, 12}) {
            assertThat(mostHeldPerLive(OrderFilter.builder(RULE), passingEvery)).isLessThan(1.4);
        }
    }

    @Test
    void sweepFallsBehindOnlyWhereNothingWaitsForIt() {
        Rule limited = byNumber().expireAfter(ms(SPAN)).maxKeys(2 * STANDING).build();
        assertThat(mostHeldPerLive(OrderFilter.builder(RULE), 12)).isGreaterThan(1.15);
        assertThat(mostHeldPerLive(OrderFilter.builder(RULE).listener((row, verdict) -> {}), 12))
                .isLessThan(1.05);
        assertThat(mostHeldPerLive(OrderFilter.builder(RULE).reserve(STANDING), 12))
                .isLessThan(1.05);
        assertThat(mostHeldPerLive(OrderFilter.builder(limited), 12)).isLessThan(1.05);
    }

    @Test
    void keysThatDieTogetherAreFreedThoughNoNewOnesCome() {
        try (OrderFilter filter = OrderFilter.builder(RULE).build()) {
            for (long time = 0; time < ROWS; time++) {
                filter.offer(time % STANDING, 0, time);
            }
            for (int i = 0; i < 3 * STANDING; i++) {
                filter.offer(0, 0, 2L * ROWS);
            }
            assertThat(filter.counters().keysHeld()).isOne();
        }
    }

    /** The standing keys take turns, and one row in so many is of a key that never comes again. */
    private static double mostHeldPerLive(OrderFilter.Builder builder, int passingEvery) {
        try (OrderFilter filter = Audit.seeded(builder, 1).build()) {
            long most = 0;
            long turn = 0;
            for (long time = 0; time < ROWS; time++) {
                filter.offer(time % passingEvery == 0 ? ~time : turn++ % STANDING, 0, time);
                most = Math.max(most, filter.counters().keysHeld());
            }
            return most / (STANDING + (double) SPAN / passingEvery);
        }
    }
}
