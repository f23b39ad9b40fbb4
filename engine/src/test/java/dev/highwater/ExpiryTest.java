package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.LATE;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExpiryTest {
    @AutoClose
    private final Scenario scenario = new Scenario();

    @Test
    void keySilentForExactlyTheExpiryIsForgotten() {
        scenario.given(expireAfter(10));
        scenario.row("a", 5).at(0).is(PASS);
        scenario.row("b", 5).at(1).is(PASS);
        scenario.row("a", 4).at(10).is(PASS);
        scenario.row("b", 4).at(10).is(OUT_OF_ORDER);
    }

    @Test
    void rowCanExpireItsOwnKeyAndTheReportComesFirst() {
        scenario.given(expireAfter(10));
        scenario.row("a", 5).at(0).is(PASS);
        scenario.row("a", 4).at(10).is(PASS);
        scenario.heard("watermark 0", "PASS a", "watermark 10", "expired a", "PASS a");
    }

    @Test
    void reportComesBeforeALateRowOfTheKey() {
        scenario.given(expireAfter(10).dropLateRows());
        scenario.row("a", 5).at(0).is(PASS);
        scenario.event(10);
        scenario.row("a", 6).at(1).is(LATE);
        scenario.then(OrderFilter::flush);
        scenario.heard("watermark 0", "PASS a", "watermark 10", "PASS other", "expired a", "LATE a late");
    }

    @Test
    void droppedRowStillRenewsTheExpiry() {
        scenario.given(expireAfter(10));
        scenario.row("a", 5).at(0).is(PASS);
        scenario.row("a", 4).at(9).is(OUT_OF_ORDER);
        scenario.row("a", 4).at(18).is(OUT_OF_ORDER);
    }

    @Test
    void droppedRowDoesNotRenewWhenOnlyPassesDo() {
        scenario.given(expireAfter(10).renewOnPassOnly());
        scenario.row("a", 5).at(0).is(PASS);
        scenario.row("a", 4).at(9).is(OUT_OF_ORDER);
        scenario.row("a", 4).at(10).is(PASS);
    }

    @Test
    void latenessDelaysExpiry() {
        scenario.given(expireAfter(10).watermark(limitingLag(5)));
        scenario.row("a", 5).at(0).is(PASS);
        scenario.event(14);
        scenario.then(OrderFilter::flush).counts(Counters::keysExpired, 0);
        scenario.event(15);
        scenario.then(OrderFilter::flush).counts(Counters::keysExpired, 1);
    }

    @Test
    void keyThatRunsBehindTheOthersIsStillFiltered() {
        scenario.given(expireAfter(10));
        scenario.event(1000);
        scenario.row("a", 5).at(1).is(PASS);
        scenario.row("a", 4).at(2).is(OUT_OF_ORDER);
    }

    @Test
    void neverMeansNever() {
        scenario.given(bySymbol().watermark(limitingLag(0)));
        scenario.row("a", 5).at(Long.MIN_VALUE).is(PASS);
        scenario.row("a", 4).at(Long.MAX_VALUE).is(OUT_OF_ORDER);
    }

    @Test
    void timeDoesNotWrapAtEitherEnd() {
        scenario.given(expireAfter(Long.MAX_VALUE));
        scenario.row("a", 5).at(Long.MIN_VALUE).is(PASS);
        scenario.row("a", 4).at(Long.MAX_VALUE).is(PASS);
        scenario.row("a", 3).at(Long.MAX_VALUE).is(OUT_OF_ORDER);
    }

    @Test
    void lookingAKeyUpDoesNotRenewIt() {
        Rule rule = byNumber().expireAfter(ms(10)).build();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            filter.offer(1, 5, 0);
            filter.offer(2, 0, 9);
            assertThat(filter.maximumOf(rule.newRow().set(KEY, 1)).get(SEQUENCE))
                    .isEqualTo(5);
            filter.offer(2, 0, 10);
            assertThat(filter.maximumOf(rule.newRow().set(KEY, 1))).isNull();
        }
    }

    @Test
    void closeReportsWhatIsDueButDoesNotEndTheInput() {
        scenario.given(expireAfter(10));
        scenario.row("a", 5).at(0).is(PASS);
        scenario.event(10);
        scenario.then(OrderFilter::close);
        scenario.heard("watermark 0", "PASS a", "watermark 10", "PASS other", "expired a");
    }

    private static Rule.Builder expireAfter(long millis) {
        return bySymbol().expireAfter(ms(millis));
    }
}
