package dev.highwater.chronicle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example in the manual. */
class ExampleTest {
    @Test
    void staleRowIsDroppedAfterARestart(@TempDir Path directory) {
        Rule rule = Rule.builder()
                .keyBy(Column.int64("account"))
                .orderBy(Column.int64("sequence").ascending())
                .expireAfter(Duration.ofMinutes(10))
                .maxKeys(100_000)
                .build();
        OrderFilter.Builder builder = OrderFilter.builder(rule).store(ChronicleStore.at(directory));

        try (OrderFilter filter = builder.build()) {
            filter.offer(7, 42, 1_000);
        }
        try (OrderFilter restarted = builder.build()) {
            assertThat(restarted.offer(7, 41, 2_000)).isEqualTo(Verdict.OUT_OF_ORDER);
        }
    }
}
