package dev.highwater;

import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.LATE;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CommandsTest {
    @AutoClose
    private final Scenario scenario = new Scenario();

    @Test
    void forgottenKeyStartsAgain() {
        scenario.given(bySymbol());
        scenario.row("a", 5).is(PASS);
        scenario.row("b", 5).is(PASS);
        scenario.forget("a").forget("a").forget("stranger");
        scenario.row("a", 1).is(PASS);
        scenario.row("b", 1).is(OUT_OF_ORDER);
        scenario.heard("PASS a", "PASS b", "forgotten a", "PASS a", "OUT_OF_ORDER b");
    }

    @Test
    void forgettingADeadKeyReportsItAsExpired() {
        scenario.given(bySymbol().expireAfter(ms(10)));
        scenario.row("a", 5).at(0).is(PASS);
        scenario.event(10);
        scenario.forget("a");
        scenario.counts(Counters::keysExpired, 1);
        scenario.counts(Counters::keysForgotten, 0);
    }

    @Test
    void forgettingAllKeepsTheWatermark() {
        scenario.given(bySymbol().dropLateRows());
        scenario.row("a", 5).at(100).is(PASS);
        scenario.then(OrderFilter::forgetAll);
        scenario.row("a", 1).at(99).is(LATE);
        scenario.row("a", 1).at(100).is(PASS);
    }

    @Test
    void resetIsTheWayBackFromABadClock() {
        scenario.given(bySymbol().dropLateRows());
        scenario.row("a", 5).at(9_000_000).is(PASS);
        scenario.then(OrderFilter::reset);
        scenario.row("a", 1).at(10).is(PASS);
        scenario.heard("watermark 9000000", "PASS a", "forgotten a", "reset", "watermark 10", "PASS a");
    }

    @Test
    void endOfInputExpiresEveryKeyAndRefusesWhatFollows() {
        scenario.given(bySymbol().expireAfter(ms(10)));
        scenario.row("a", 5).at(0).is(PASS);
        scenario.then(OrderFilter::endOfInput);
        scenario.heard("watermark 0", "PASS a", "watermark " + Long.MAX_VALUE, "expired a");
        assertRefused(() -> scenario.event(1), "the input has ended");
        assertRefused(() -> scenario.then(filter -> filter.snapshot(new byte[0])), "the input has ended");
        assertRefused(() -> scenario.then(OrderFilter::reset), "the input has ended");
    }

    @Test
    void commandThatTheRuleHasNoUseForIsRefusedWithTheRemedy() {
        scenario.given(bySymbol());
        scenario.then(filter -> {
            assertRefused(() -> filter.announceWatermark(1), "does not use event time");
            assertRefused(() -> filter.declarePartition(1), "partitions()");
            assertRefused(() -> filter.advanceClock(1), "clockInRows()");
        });
        scenario.given(bySymbol().partitions());
        scenario.then(filter -> {
            assertRefused(() -> filter.announceWatermark(1), "whose watermark");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> filter.markIdle(1024))
                    .withMessageContaining("1024");
        });
        scenario.event(0, 1);
    }

    private static void assertRefused(ThrowingCallable call, String reason) {
        assertThatIllegalStateException().isThrownBy(call).withMessageContaining(reason);
    }
}
