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

class NotesTest {
    private static final int KEYS = 2000;
    private static final Column.OfLong KEY = Column.int64("key");

    /** Notes make every value longer than the file was sized for. */
    @Test
    void silencesAndSuspectsOutliveTheProcess(@TempDir Path directory) {
        Rule rule = Rule.builder()
                .keyBy(KEY)
                .orderBy(Column.int64("sequence").ascending())
                .silentAfter(Duration.ofMillis(10))
                .maxJump(5)
                .reportLosses()
                .maxKeys(KEYS)
                .build();
        OrderFilter.Builder builder = OrderFilter.builder(rule).store(ChronicleStore.at(directory));
        try (OrderFilter filter = builder.build()) {
            for (int key = 0; key < KEYS; key++) {
                filter.offer(key, 1, 0);
            }
            assertThat(filter.offer(0, 50, 10)).isEqualTo(Verdict.FUTURE);
            filter.flush();
            assertThat(filter.counters().silences()).isEqualTo(KEYS);
        }
        try (OrderFilter restarted = builder.build()) {
            restarted.flush();

            assertThat(restarted.counters().silences()).isZero();
            assertThat(restarted.offer(0, 51, 11)).isEqualTo(Verdict.PASS);
            assertThat(restarted.offer(1, 51, 11)).isEqualTo(Verdict.FUTURE);
            assertThat(restarted.counters().numbersLost()).isEqualTo(49);
        }
    }

    @Test
    void keyWithNoOrderIsARepeatAfterARestart(@TempDir Path directory) {
        Rule rule = Rule.builder().keyBy(KEY).dropTies().maxKeys(KEYS).build();
        OrderFilter.Builder builder = OrderFilter.builder(rule).store(ChronicleStore.at(directory));
        for (Verdict expected : new Verdict[] {Verdict.PASS, Verdict.DUPLICATE}) {
            try (OrderFilter filter = builder.build()) {
                assertThat(filter.offer(rule.newRow().set(KEY, 7))).isEqualTo(expected);
            }
        }
    }
}
