package dev.highwater;

import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Seeds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SortTest {
    @Test
    void withNoLateRowTheOutputIsThatOfAStableSortAndNoLateness() {
        Seeds.check(12, seed -> {
            var random = new Random(seed);
            int lateness = 1 << random.nextInt(1, 14);
            int rowsPerStraggler = random.nextInt(1, 12);
            List<long[]> rows = new ArrayList<>();
            for (int i = 0; i < 30_000; i++) {
                long time = i / 3L - (random.nextInt(rowsPerStraggler) == 0 ? random.nextInt(lateness) : 0);
                rows.add(new long[] {random.nextInt(20), random.nextInt(1000), time});
            }
            Rule.Builder rule = byNumber().expireAfter(ms(15));
            var expected = new Diary();
            try (Resequencer plain = Resequencer.builder(rule.build()).build(expected)) {
                rows.stream()
                        .sorted(Comparator.comparingLong(row -> row[2]))
                        .forEach(row -> plain.offer(row[0], row[1], row[2]));
            }

            Rule sorting =
                    rule.watermark(limitingLag(lateness)).sortByEventTime().build();
            var actual = new Diary();
            Snapshot halfway;
            try (Resequencer first = Resequencer.builder(sorting).build(actual)) {
                rows.subList(0, 15_000).forEach(row -> first.offer(row[0], row[1], row[2]));
                first.snapshot(new byte[0]);
                halfway = first.suspend(new byte[0]);
            }
            try (Resequencer second =
                    Resequencer.builder(sorting).restore(halfway).build(actual)) {
                rows.subList(15_000, 30_000).forEach(row -> second.offer(row[0], row[1], row[2]));
            }

            assertThat(actual.take().stream()
                            .filter(line -> !line.startsWith("snapshot"))
                            .toList())
                    .isEqualTo(expected.take());
        });
    }

    @Test
    void atTheLimitTheEarliestRowLeavesAndTakesTheWatermarkWithIt() {
        var diary = new Diary();
        Rule rule = byNumber()
                .watermark(limitingLag(100))
                .sortByEventTime()
                .maxHeld(2, 1 << 20)
                .build();
        try (Resequencer sorter = Resequencer.builder(rule).build(diary)) {
            assertThat(LongStream.of(6, 7, 5, 4).mapToObj(time -> sorter.offer(time, time, time)))
                    .containsExactly(true, true, false, false);
            sorter.flush();

            assertThat(diary.take()).containsExactly("5", "4");
            assertThat(sorter.counters().watermark()).isEqualTo(5);
        }
        assertThat(diary.take()).containsExactly("6", "7");
    }
}
