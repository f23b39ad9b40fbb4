package dev.highwater;

import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.DUPLICATE;
import static dev.highwater.Verdict.FULL;
import static dev.highwater.Verdict.FUTURE;
import static dev.highwater.Verdict.LATE;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.WatermarkPolicy.limitingLag;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
    @AutoClose
    private final Scenario scenario = new Scenario();

    @Test
    void rowBelowItsKeysMaximumIsDropped() {
        scenario.given(bySymbol());
        scenario.row("a", 5).is(PASS);
        scenario.row("a", 4).is(OUT_OF_ORDER);
        scenario.row("b", 4).is(PASS);
        scenario.row("a", 6).is(PASS);
        scenario.row("a", 5).is(OUT_OF_ORDER);
    }

    @Test
    void tiePassesUnlessTiesAreDropped() {
        scenario.given(bySymbol());
        scenario.row("a", 5).is(PASS);
        scenario.row("a", 5).is(PASS);
        scenario.given(bySymbol().dropTies());
        scenario.row("a", 5).is(PASS);
        scenario.row("a", 5).is(DUPLICATE);
    }

    @Test
    void descendingOrderRanksSmallerValuesHigher() {
        scenario.given(orderedBy(SEQUENCE.descending()));
        scenario.row("a", Long.MAX_VALUE).is(PASS);
        scenario.row("a", Long.MIN_VALUE).is(PASS);
        scenario.row("a", 0).is(OUT_OF_ORDER);
    }

    @Test
    void nullKeyIsNotTheEmptyString() {
        scenario.given(bySymbol());
        scenario.row("", 5).is(PASS);
        scenario.row(null, 4).is(PASS);
        scenario.row(null, 3).is(OUT_OF_ORDER);
    }

    @Test
    void lateRowIsCountedAndJudgedLikeAnyOther() {
        scenario.given(bySymbol().watermark(limitingLag(5)));
        scenario.row("a", 1).at(20).is(PASS);
        scenario.row("a", 2).at(15).is(PASS);
        scenario.row("a", 3).at(14).is(PASS);
        scenario.heard("watermark 15", "PASS a", "PASS a", "PASS a late");
        scenario.counts(Counters::lateKept, 1);
    }

    @Test
    void droppedLateRowDoesNotBecomeTheMaximum() {
        scenario.given(bySymbol().dropLateRows());
        scenario.row("a", 1).at(20).is(PASS);
        scenario.row("a", 9).at(19).is(LATE);
        scenario.row("a", 2).at(20).is(PASS);
    }

    @Test
    void rowFromTheFutureMovesNothing() {
        scenario.given(bySymbol().maxAhead(ms(10)).expireAfter(ms(50)));
        scenario.clock(100);
        scenario.row("a", 5).at(110).is(PASS);
        scenario.row("a", 9).at(111).is(FUTURE);
        scenario.watermarkIs(110);
        scenario.row("a", 6).at(110).is(PASS);
    }

    @Test
    void clockThatStepsBackDoesNotMakeRowsFuture() {
        scenario.given(bySymbol().maxAhead(ms(0)));
        scenario.clock(100).row("a", 1).at(100).is(PASS);
        scenario.clock(50).row("a", 2).at(100).is(PASS);
    }

    @Test
    void counterThatFallsFarEnoughHasRestarted() {
        scenario.given(bySymbol().resetFall(100));
        scenario.row("a", 500).is(PASS);
        scenario.row("a", 401).is(OUT_OF_ORDER);
        scenario.row("a", 400).is(PASS);
        scenario.row("a", 401).is(PASS);
        scenario.heard("PASS a", "OUT_OF_ORDER a", "PASS a restart", "PASS a");
        scenario.counts(Counters::restarts, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 8, 16, 32, 63})
    void serialNumberWrapsAndHalfTheRangeAwayIsBehind(int bits) {
        long half = 1L << (bits - 1);
        scenario.given(orderedBy(Column.serial("sequence", bits).ascending()));
        scenario.row("a", half + (half - 1)).is(PASS);
        scenario.row("a", 0).is(PASS);
        scenario.row("a", half).is(OUT_OF_ORDER);
        scenario.row("a", half - 1).is(PASS);
    }

    @Test
    void keyLimitCountsOnlyLiveKeys() {
        scenario.given(bySymbol().maxKeys(2).expireAfter(ms(1000)));
        scenario.row("a", 1).at(0).is(PASS);
        scenario.row("b", 1).at(1).is(PASS);
        scenario.row("c", 1).at(999).is(FULL);
        scenario.row("c", 1).at(1000).is(PASS);
        scenario.row("d", 1).at(1000).is(FULL);
        scenario.row("b", 2).at(1000).is(PASS);
    }

    private static Rule.Builder orderedBy(Order order) {
        return Rule.builder().keyBy(SYMBOL).orderBy(order);
    }
}
