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
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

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

    @Override
    public void onSilent(Values key, Values maximum, long since) {
        reports.add(key.get(Reading.DEVICE) + " " + maximum + " silent since " + since);
    }

    @Override
    public void onSilenceEnded(Values key, long eventTime) {
        reports.add(key.get(Reading.DEVICE) + " resumed at " + eventTime);
    }

    @Override
    public void onLoss(Values key, Values session, long first, long last) {
        reports.add(key.get(Reading.DEVICE) + " lost " + first + " to " + last + " before " + session);
    }

    void add(Silence silence) {
        switch (silence.kind()) {
            case SILENT -> onSilent(silence.key(), silence.maximum(), silence.time());
            case RESUMED -> onSilenceEnded(silence.key(), silence.time());
            case EXPIRED -> onExpired(silence.key(), silence.maximum());
        }
    }

    void add(Loss loss) {
        onLoss(loss.key(), loss.session(), loss.first(), loss.last());
    }

    void assertEquals(Outcome expected) {
        assertThat(verdicts).isEqualTo(expected.verdicts);
        assertThat(reportsByDevice()).isEqualTo(expected.reportsByDevice());
    }

    private Map<String, List<String>> reportsByDevice() {
        return reports.stream().collect(Collectors.groupingBy(report -> report.substring(0, report.indexOf(' '))));
    }
}
