package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.WatermarkPolicy.NONE;
import static dev.highwater.WatermarkPolicy.lagAndLull;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SnapshotTest {
    private static final byte[] NOWHERE = {};

    @AutoClose
    private final Scenario scenario = new Scenario();

    static Stream<Rule.Builder> incompatibleRules() {
        return Stream.of(
                byNumber().expireAfter(ms(10)),
                bySymbol(),
                bySymbol().timeUnit(TimeUnit.SECONDS),
                bySymbol().keyBy(KEY).expireAfter(ms(10)),
                Rule.builder().keyBy(SYMBOL).orderBy(SEQUENCE.descending()).expireAfter(ms(10)),
                Rule.builder()
                        .keyBy(SYMBOL)
                        .orderBy(Column.int32("sequence").ascending())
                        .expireAfter(ms(10)));
    }

    @ParameterizedTest
    @MethodSource("incompatibleRules")
    void incompatibleRuleIsRefusedWithWhatDiffers(Rule.Builder other) {
        scenario.given(bySymbol().expireAfter(ms(10)));
        assertThatThrownBy(() -> scenario.restartAt(0, other))
                .isInstanceOf(StateException.class)
                .hasMessageContainingAll("incompatible rule", "it had [", "this one has [");
    }

    @Test
    void changedExpiryAppliesToSavedKeysButRevivesNone() {
        scenario.given(bySymbol().expireAfter(ms(10)));
        scenario.row("dead", 5).at(0).is(PASS);
        scenario.row("a", 5).at(10).is(PASS);
        scenario.row("b", 5).at(10).is(PASS);
        scenario.restartAt(0, bySymbol().expireAfter(ms(100)));
        scenario.row("dead", 4).at(50).is(PASS);
        scenario.row("a", 4).at(50).is(OUT_OF_ORDER);
        scenario.restartAt(0, bySymbol().expireAfter(ms(40)));
        scenario.row("b", 4).at(50).is(PASS);
    }

    @Test
    void changedLatenessIsAcceptedAndTheWatermarkDoesNotFall() {
        scenario.given(bySymbol().watermark(limitingLag(5)));
        scenario.event(100);
        scenario.restartAt(0, bySymbol().watermark(limitingLag(50)));
        scenario.event(120).watermarkIs(95);
        scenario.event(150).watermarkIs(100);
    }

    @Test
    void keyLimitBelowTheSavedKeysIsRefused() {
        scenario.given(bySymbol());
        scenario.row("a", 1).is(PASS);
        scenario.row("b", 1).is(PASS);
        assertThatThrownBy(() -> scenario.restartAt(0, bySymbol().maxKeys(1)))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("Raise the key limit");
    }

    @Test
    void downtimeIsNotSilenceForAnIdleTimerOnTheWallClock() {
        Rule.Builder rule = bySymbol().partitions(0, 1).idleAfter(ms(10));
        scenario.given(rule);
        scenario.event(0, 20).event(1, 50);
        scenario.restartAt(5000, rule);
        scenario.waitUntil(5000).waitUntil(5009).watermarkIs(20);
        scenario.waitUntil(5010).watermarkIs(50);
    }

    @Test
    void downtimeIsNotALullOnTheWallClock() {
        Rule.Builder rule = bySymbol().watermark(lagAndLull(ms(0), ms(10)));
        scenario.given(rule);
        scenario.event(100);
        scenario.restartAt(5000, rule);
        scenario.waitUntil(5000).waitUntil(5010).watermarkIs(100);
        scenario.waitUntil(5013).watermarkIs(103);
    }

    @Test
    void suppliedClockContinuesFromItsSavedValue() {
        Rule.Builder rule =
                bySymbol().watermark(lagAndLull(ms(0), ms(10))).maxAhead(ms(0)).clockInRows();
        scenario.given(rule);
        scenario.clock(100).event(100);
        scenario.restartAt(0, rule);
        scenario.row("a", 1).at(100).is(PASS);
        scenario.restartAt(0, rule);
        scenario.waitUntil(113).watermarkIs(103);
    }

    @Test
    void policyThatCannotBeSavedIsRefusedAndTheEngineGoesOn() {
        Rule rule = bySymbol().watermark((unit, clock) -> new Unsavable()).build();
        var log = new Log();
        try (Engine engine = Engine.builder(rule).start(log)) {
            Publisher publisher = engine.newPublisher();
            publisher.publish(rule.newRow().set(SYMBOL, "a").set(SEQUENCE, 2).eventTime(0));
            assertThatThrownBy(() -> publisher.snapshot(NOWHERE))
                    .isInstanceOf(StateException.class)
                    .hasMessageContaining("Implement its save and restore");
            publisher.publish(rule.newRow().set(SYMBOL, "a").set(SEQUENCE, 1).eventTime(0));
        }
        assertThat(log.take()).containsExactly("PASS a", "OUT_OF_ORDER a");
        assertThatThrownBy(OrderFilter.builder(rule).store(new MemoryStore())::build)
                .isInstanceOf(StateException.class);
    }

    @Test
    void usersPolicyGetsBackWhatItSaved() {
        Rule.Builder rule = bySymbol().watermark((unit, clock) -> new Unsavable() {
            private long rows;

            @Override
            public long reportEvent(long timestamp) {
                return ++rows;
            }

            @Override
            public void save(ByteBuffer state) {
                state.putLong(rows).put(new byte[MAX_STATE_BYTES - Long.BYTES]);
            }

            @Override
            public void restore(ByteBuffer state, boolean clockContinues) {
                rows = state.getLong();
            }
        });
        scenario.given(rule).event(0).event(0).restartAt(0, rule).event(0).watermarkIs(3);
    }

    @Test
    void snapshotInBandHoldsExactlyTheRowsBeforeIt() {
        Rule rule = byNumber().build();
        Row row = rule.newRow();
        List<Snapshot> snapshots = new ArrayList<>();
        try (Engine engine = Engine.builder(rule).start((view, verdict) -> {})) {
            Publisher publisher = engine.newPublisher();
            byte[] position = {0};
            for (int i = 1; i <= 5000; i++) {
                publisher.publish(row.set(KEY, i).set(SEQUENCE, i));
                if (i % 1000 == 0) {
                    position[0]++;
                    snapshots.add(publisher.snapshot(position));
                }
            }
        }
        assertThat(snapshots).map(Snapshot::keyCount).containsExactly(1000L, 2000L, 3000L, 4000L, 5000L);
        assertThat(snapshots).allMatch(snapshot -> snapshot.keyCount() == 1000L * snapshot.position()[0]);
    }

    private static class Unsavable implements WatermarkPolicy {
        @Override
        public long reportEvent(long timestamp) {
            return NONE;
        }

        @Override
        public long getCurrentWatermark() {
            return NONE;
        }
    }
}
