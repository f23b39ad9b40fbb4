package dev.highwater.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Listener;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Values;
import dev.highwater.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** What a filter made of some readings. */
final class Outcome implements Listener {
    final List<Verdict> verdicts = new ArrayList<>();
    final List<String> reports = new ArrayList<>();

    /** That of one {@link OrderFilter}, never interrupted. */
    static Outcome unbroken(Rule rule, List<Reading> readings) {
        return unbroken(rule, readings, Reading::fill);
    }

    static Outcome unbroken(Rule rule, List<Reading> readings, BiConsumer<Reading, Row> filler) {
        Row row = rule.newRow();
        var outcome = new Outcome();
        try (OrderFilter filter = OrderFilter.builder(rule).listener(outcome).build()) {
            for (Reading reading : readings) {
                filler.accept(reading, row);
                filter.offer(row);
            }
        }
        return outcome;
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        verdicts.add(verdict);
    }

    @Override
    public void onExpired(Values key, Values maximum) {
        reports.add(key.get(Reading.DEVICE) + " " + maximum);
    }

    void add(Silence silence) {
        onExpired(silence.key(), silence.maximum());
    }

    void assertEquals(Outcome expected) {
        assertThat(verdicts).isEqualTo(expected.verdicts);
        assertThat(reports.stream().sorted().toList())
                .isEqualTo(expected.reports.stream().sorted().toList());
    }
}
