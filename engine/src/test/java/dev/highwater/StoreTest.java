package dev.highwater;

import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.model.Model;
import dev.highwater.model.RandomFeed;
import dev.highwater.model.Recorder;
import dev.highwater.model.Rows;
import dev.highwater.model.Seeds;
import dev.highwater.model.Step;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StoreTest {
    private final MemoryStore store = new MemoryStore();

    @AutoClose
    private final Scenario scenario = new Scenario();

    @Test
    void crashAfterAnyWriteOrDuringAnyDeliveryLeavesTheStateAfterThatRow() {
        Seeds.check(25, seed -> {
            var feed = new RandomFeed(seed);
            feed.spec.clockInRows = feed.spec.timed;
            Rule rule = feed.spec.toRule();
            var model = new Model(feed.spec);
            var live = new MemoryStore();
            List<MemoryStore> crashes = new ArrayList<>();
            Listener listener = (row, verdict) -> crashes.add(live.copy());
            try (OrderFilter filter =
                    OrderFilter.builder(rule).store(live).listener(listener).build()) {
                live.afterWrite = () -> crashes.add(live.copy());
                for (Step step : feed.rows(30)) {
                    model.apply(step);
                    filter.offer(Rows.fill(rule, rule.newRow(), step));
                    for (MemoryStore crashed : crashes) {
                        try (OrderFilter reopened =
                                OrderFilter.builder(rule).store(crashed).build()) {
                            Recorder.assertHolds(reopened.snapshot(new byte[0]), model);
                        }
                    }
                    crashes.clear();
                }
            }
        });
    }

    @Test
    void longerExpiryDoesNotReviveAKeyThatHadDiedUnreported() {
        scenario.given(bySymbol().expireAfter(ms(10)), builder -> builder.store(store));
        scenario.row("a", 5).at(0).is(PASS);
        scenario.event(10);
        MemoryStore crashed = store.copy();

        scenario.given(bySymbol().expireAfter(ms(100)), builder -> builder.store(crashed));
        scenario.row("a", 4).at(10).is(PASS);
    }

    @Test
    void storeOfAnIncompatibleRuleIsRefusedClosedAndLeftUntouched() {
        scenario.given(bySymbol(), builder -> builder.store(store));
        scenario.row("a", 5).is(PASS);
        store.afterWrite = () -> {
            throw new AssertionError("the store was written to");
        };
        assertThatThrownBy(() -> scenario.given(byNumber(), builder -> builder.store(store)))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("incompatible rule");
        assertThat(store.isOpen).isFalse();
    }

    @Test
    void storeCanTakeMoreInputAfterTheEndOfOne() {
        scenario.given(bySymbol().dropLateRows(), builder -> builder.store(store));
        scenario.row("a", 5).at(7).is(PASS);
        scenario.then(OrderFilter::endOfInput);
        scenario.given(bySymbol().dropLateRows(), builder -> builder.store(store));
        scenario.watermarkIs(7);
        scenario.row("a", 4).at(7).is(OUT_OF_ORDER);
    }

    @Test
    void filterStartsFromASnapshotOrAStoreButNotBoth() {
        scenario.given(bySymbol());
        scenario.then(filter -> {
            OrderFilter.Builder builder =
                    OrderFilter.builder(bySymbol().build()).restore(filter.snapshot(new byte[0]));
            assertThatIllegalStateException()
                    .isThrownBy(() -> builder.store(store))
                    .withMessageContaining("not from both");
        });
    }
}
