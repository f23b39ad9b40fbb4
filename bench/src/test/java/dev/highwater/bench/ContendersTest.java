package dev.highwater.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.highwater.Counters;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContendersTest {
    private static final int BLOCK = 20_000;

    static Stream<Arguments> pairings() {
        Stream<Arguments> longKeys = Stream.of(Entrant.values())
                .filter(entrant -> entrant != Entrant.AGRONA && entrant != Entrant.HASH_MAP && !entrant.takesFeeds())
                .flatMap(entrant -> Stream.of("hot", "mid", "wide", "churn")
                        .map(workload -> Arguments.of(entrant, Entrant.AGRONA, workload)));
        Stream<Arguments> textKeys =
                Stream.of("text", "strings").map(workload -> Arguments.of(Entrant.ROW, Entrant.HASH_MAP, workload));
        Stream<Arguments> symbols = Stream.of(Entrant.ROW, Entrant.ENGINE, Entrant.DISRUPTOR)
                .map(entrant -> Arguments.of(entrant, Entrant.HASH_MAP, "symbols"));
        return Stream.concat(longKeys, Stream.concat(textKeys, symbols));
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void passesTheRowsThatTheRivalLoopDoes(Entrant entrant, Entrant rival, String workload) {
        assumeTrue(entrant.isAvailable(), "needs -Ppeers");
        List<Long> expected = passes(rival, workload);

        assertThat(expected).allSatisfy(passed -> assertThat(passed).isBetween(BLOCK * 9L / 10, BLOCK - 1L));
        assertThat(passes(entrant, workload)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "IMPATIENT, whole",
        "ARBITER, whole",
        "ARBITER, lines",
        "ARBITER, wait",
        "ARBITER, wait-one-deep",
        "SORTING_LOOP, sort",
        "SORTING_LOOP, sort-one-deep"
    })
    void deliversTheFeedAsTheRivalDoes(Entrant rival, String workload) {
        assertThat(passes(Entrant.RESEQUENCER, workload))
                .doesNotHaveDuplicates()
                .isEqualTo(passes(rival, workload));
    }

    @Test
    void receiptTellsAFeedThatWasNotRepaired() {
        assertThat(passes(Entrant.IMPATIENT, "lines")).isNotEqualTo(passes(Entrant.ARBITER, "lines"));
    }

    @Test
    void linesFillMostHolesAndGiveUpOnTheRest() {
        assertThat(countAfter("lines", Counters::holesFilled)).isBetween(300L, 1000L);
        assertThat(countAfter("lines", Counters::numbersLost)).isBetween(2L, 30L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sort", "sort-one", "wait", "wait-one"})
    void feedKeepsAHundredThousandRowsHeld(String workload) {
        assertThat(countAfter(workload, Counters::rowsHeld)).isBetween(97_000L, 103_000L);
    }

    private static long countAfter(String name, ToLongFunction<Counters> counter) {
        Workload workload = Workload.named(name);
        try (var ours = new OurResequencer(workload.holdingRule())) {
            ours.judge(new RowBlock(workload, 250_000).next());
            return counter.applyAsLong(ours.resequencer.counters());
        }
    }

    private static List<Long> passes(Entrant entrant, String name) {
        Workload workload = Workload.named(name).miniature();
        var rows = new RowBlock(workload, BLOCK);
        try (Contender contender = entrant.create(workload)) {
            return Stream.generate(() -> contender.judge(rows.next())).limit(4).toList();
        }
    }
}
