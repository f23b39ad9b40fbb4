package dev.highwater.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ContendersTest {
    private static final int BLOCK = 20_000;

    static Stream<Arguments> pairings() {
        Stream<Arguments> longKeys = Stream.of(Entrant.values())
                .filter(entrant -> entrant != Entrant.AGRONA && entrant != Entrant.HASH_MAP)
                .flatMap(entrant -> Stream.of("hot", "mid", "wide", "churn")
                        .map(workload -> Arguments.of(entrant, Entrant.AGRONA, workload)));
        Stream<Arguments> textKeys =
                Stream.of("text", "strings").map(workload -> Arguments.of(Entrant.ROW, Entrant.HASH_MAP, workload));
        return Stream.concat(longKeys, textKeys);
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void passesTheRowsThatTheRivalLoopDoes(Entrant entrant, Entrant rival, String workload) {
        assumeTrue(entrant.isAvailable(), "needs -Ppeers");
        List<Long> expected = passes(rival, workload);

        assertThat(expected).allSatisfy(passed -> assertThat(passed).isBetween(BLOCK * 9L / 10, BLOCK - 1L));
        assertThat(passes(entrant, workload)).isEqualTo(expected);
    }

    private static List<Long> passes(Entrant entrant, String name) {
        Workload workload = Workload.named(name).miniature();
        var rows = new RowBlock(workload, BLOCK);
        try (Contender contender = entrant.create(workload)) {
            return Stream.generate(() -> contender.judge(rows.next())).limit(4).toList();
        }
    }
}
