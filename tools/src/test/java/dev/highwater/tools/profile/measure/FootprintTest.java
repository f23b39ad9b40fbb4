package dev.highwater.tools.profile.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.highwater.Column;
import dev.highwater.Judge;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FootprintTest {
    @ParameterizedTest
    @CsvSource({
        "8, 300, false",
        "8, 100000, false",
        "28, 60000, false",
        "29, 60000, false",
        "100, 60000, false",
        "230, 60000, false",
        "8, 600000, false",
        "8, 600000, true",
        "100, 60000, true"
    })
    void memoryIsNearWhatAFilterTakes(int length, int keys, boolean expire) {
        Column.OfString name = Column.string("k");
        Column.OfLong counter = Column.int64("n");
        Rule.Builder builder = Rule.builder().keyBy(name).orderBy(counter.ascending());
        Rule rule = (expire ? builder.expireAfter(Duration.ofDays(1)) : builder).build();
        Row row = rule.newRow();
        Footprint footprint = new Footprint(rule);
        Judge judge = new Judge(rule);
        row.set(name, "x".repeat(length)).set(counter, 1);
        judge.read(expire ? row.eventTime(0) : row);
        footprint.add(judge, judge.judge(null, 0, 0));

        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            for (int i = 0; i < keys; i++) {
                row.set(name, "x".repeat(length - 6) + (100_000 + i)).set(counter, 1);
                filter.offer(expire ? row.eventTime(i) : row);
            }
            assertThat(footprint.bytesFor(expire, keys))
                    .isCloseTo(filter.counters().offHeapBytes(), withinPercentage(10));
        }
    }
}
