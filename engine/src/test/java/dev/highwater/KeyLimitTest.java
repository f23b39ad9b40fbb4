package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.FULL;
import static dev.highwater.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Seeds;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dead keys never count towards the limit, however many keys there are and however they came to die. */
class KeyLimitTest {
    private static final int LIMIT = 40_000;
    private static final long EXPIRY = 1000;

    private final Rule rule = byNumber().expireAfter(ms(EXPIRY)).maxKeys(LIMIT).build();
    private final Row row = rule.newRow();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void newKeyDoesNotWaitForEveryRenewedKeyToBeFiledAgain(boolean oneIsDead) {
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            for (int time = 0; time <= 1; time++) {
                for (int key = time == 1 && oneIsDead ? 1 : 0; key < LIMIT; key++) {
                    filter.offer(key, 0, time);
                }
            }

            assertThat(filter.offer(-1, 0, EXPIRY)).isEqualTo(oneIsDead ? PASS : FULL);
            assertThat(filter.offer(-2, 0, EXPIRY)).isEqualTo(FULL);

            long workLeft = 0;
            for (int work; (work = filter.poll()) > 0; ) {
                workLeft += work;
            }
            assertThat(workLeft).isGreaterThan(LIMIT * 9 / 10);
        }
    }

    @Test
    void largeLimitIsExactWhileTheSweepIsFarBehind() {
        Seeds.check(4, seed -> {
            var random = new Random(seed);
            var lives = new Lives();
            try (OrderFilter filter =
                    Audit.seeded(OrderFilter.builder(rule), seed).build()) {
                long time = 0;
                for (int round = 0; round < 12; round++) {
                    // Nearly every key is renewed, and then time jumps to where only the others can have died.
                    boolean drains = random.nextInt(6) == 0;
                    for (long key = 0; key < LIMIT; key++) {
                        time += key % 4000 == 0 ? 1 : 0;
                        if (random.nextInt(drains ? 3 : 500) == 0 == drains) {
                            lives.check(filter, key, time);
                        }
                        if (random.nextInt(round % 4 == 1 ? 2 : 200) == 0) {
                            long forgotten = random.nextInt(LIMIT);
                            filter.forget(row.set(KEY, forgotten));
                            lives.seen.remove(forgotten);
                            lives.check(filter, forgotten, time);
                        }
                    }
                    time += EXPIRY - random.nextInt(8, 16);
                    for (int i = 0; i < 200; i++) {
                        lives.check(filter, random.nextLong(), time);
                    }
                }
                filter.flush();
                Audit.check(filter, false);
                assertThat(filter.counters().keysHeld()).isEqualTo(lives.seen.size());
                assertThat(filter.counters().rows(FULL)).isPositive();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keysThatAShorterExpiryKillsAreReportedAndNotCounted(boolean fromStore) {
        var store = new MemoryStore();
        Rule before = bySymbol().expireAfter(ms(100)).build();
        Snapshot saved;
        try (OrderFilter filter = OrderFilter.builder(before).store(store).build()) {
            offer(filter, before, 0, "a", "b", "c");
            offer(filter, before, 50, "d");
            saved = filter.snapshot(new byte[0]);
        }

        var log = new Log();
        Rule after = bySymbol().expireAfter(ms(10)).maxKeys(2).build();
        OrderFilter.Builder builder = OrderFilter.builder(after).listener(log);
        try (OrderFilter filter = (fromStore ? builder.store(store) : builder.restore(saved)).build()) {
            offer(filter, after, 50, "e", "f");
        }
        assertThat(log.take()).containsExactlyInAnyOrder("expired a", "expired b", "expired c", "PASS e", "FULL f");

        try (Engine engine = Engine.builder(after).restore(saved).start(log)) {
            Publisher publisher = engine.newPublisher();
            publisher.publish(fill(after, "e", 50));
            publisher.publish(fill(after, "f", 50));
        }
        assertThat(log.take()).containsExactlyInAnyOrder("expired a", "expired b", "expired c", "PASS e", "FULL f");
    }

    private static void offer(OrderFilter filter, Rule rule, long time, String... symbols) {
        for (String symbol : symbols) {
            filter.offer(fill(rule, symbol, time));
        }
    }

    private static Row fill(Rule rule, String symbol, long time) {
        return rule.newRow().set(SYMBOL, symbol).set(SEQUENCE, 1).eventTime(time);
    }

    /** The live keys, oldest first, for a stream whose time never falls and whose rows all tie. */
    private static final class Lives {
        final Map<Long, Long> seen = new LinkedHashMap<>();

        void check(OrderFilter filter, long key, long time) {
            for (var oldest = seen.values().iterator(); oldest.hasNext() && time - oldest.next() >= EXPIRY; ) {
                oldest.remove();
            }
            boolean fits = seen.remove(key) != null || seen.size() < LIMIT;
            if (fits) {
                seen.put(key, time);
            }
            if (filter.offer(key, 0, time) != (fits ? PASS : FULL)) {
                throw new AssertionError("key " + key + " at " + time + (fits ? " fits" : " does not fit"));
            }
        }
    }
}
