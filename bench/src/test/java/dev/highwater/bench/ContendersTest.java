package dev.highwater.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ContendersTest {
    private static final int BLOCK = 20_000;

    static Stream<Arguments> pairings() {
        var anyKey = new ArrayList<>(List.of("filter", "filter:reserve", "engine", "engine:batch=64:many:backoff"));
        var longKey = new ArrayList<>(List.of("agrona", "disruptor:batch=64", "filter:arrays", "filter:rows"));
        longKey.addAll(anyKey);
        longKey.addAll(Contenders.PEERS.keySet());
        return Stream.of(
                        pair(longKey, "hot", "wide", "churn"),
                        pair(anyKey, "text", "strings"),
                        pair(List.of("bare", "bare:arrays"), "hot", "wide"))
                .flatMap(pairs -> pairs);
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void passesTheRowsThatTheBaselineDoes(String contender, String workload) {
        assumeTrue(Contenders.isAvailable(contender), "needs -Ppeers");
        List<Long> expected = passes("baseline", workload);

        assertThat(expected).allSatisfy(passed -> assertThat(passed).isBetween(BLOCK * 9L / 10, BLOCK - 1L));
        assertThat(passes(contender, workload)).isEqualTo(expected);
    }

    private static Stream<Arguments> pair(List<String> contenders, String... workloads) {
        return Stream.of(workloads).flatMap(workload -> contenders.stream().map(each -> Arguments.of(each, workload)));
    }

    private static List<Long> passes(String spec, String name) {
        Workload workload = Workload.named(name).miniature();
        var rows = new RowBlock(workload, BLOCK);
        try (Contender contender = Contenders.create(spec, workload)) {
            return Stream.generate(() -> contender.judge(rows.next())).limit(4).toList();
        }
    }
}
