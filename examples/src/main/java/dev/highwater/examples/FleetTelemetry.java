package dev.highwater.examples;

import dev.highwater.Column;
import dev.highwater.Listener;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Values;
import dev.highwater.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Filters the reports of vehicles that reboot, repeat themselves, fall silent and disagree about the date. */
public final class FleetTelemetry implements Listener {
    private static final Column.OfString DEVICE = Column.string("device");
    private static final Column.OfLong COUNTER = Column.int64("counter");
    private static final Rule RULE = Rule.builder()
            .keyBy(DEVICE)
            .orderBy(COUNTER.ascending())
            .dropTies()
            .timeUnit(TimeUnit.SECONDS)
            .expireAfter(Duration.ofMinutes(5))
            .resetFall(1000) // A long fall is a reboot.
            .renewOnPassOnly() // After a shorter one, the device is heard again once its key expires.
            .maxAhead(Duration.ofMinutes(1)) // One bad clock must not expire the whole fleet.
            .clockInRows() // The gateway's receive time is the clock, so a replay gets the same verdicts.
            .build();

    private static final long TEN_YEARS = Duration.ofDays(3653).toSeconds();

    private record Report(String device, long counter, long sent, long received) {}

    private static final List<Report> CAPTURE = List.of(
            new Report("truck", 4811, 0, 1),
            new Report("van", 40, 10, 11),
            new Report("bike", 7, 20, 21),
            new Report("truck", 4811, 0, 30), // Sent again.
            new Report("bike", 8, TEN_YEARS, 50), // Its clock has jumped.
            new Report("truck", 1, 60, 61), // Rebooted, from a high counter.
            new Report("van", 1, 120, 121), // Rebooted, from a low one.
            new Report("truck", 2, 240, 241),
            new Report("van", 2, 310, 311),
            new Report("truck", 3, 330, 331));

    private FleetTelemetry() {}

    public static void main(String[] args) {
        Row row = RULE.newRow();
        try (OrderFilter filter =
                OrderFilter.builder(RULE).listener(new FleetTelemetry()).build()) {
            for (Report report : CAPTURE) {
                row.set(DEVICE, report.device()).set(COUNTER, report.counter());
                filter.offer(row.eventTime(report.sent()).clock(report.received()));
            }
        }
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        String note = row.isRestart() ? ", rebooted" : "";
        System.out.println(row.get(DEVICE) + " " + row.get(COUNTER) + ": " + verdict + note);
    }

    @Override
    public void onExpired(Values key, Values maximum) {
        System.out.println(key.get(DEVICE) + " expired at counter " + maximum.get(COUNTER));
    }
}
