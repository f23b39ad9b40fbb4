package dev.highwater.examples;

import dev.highwater.Column;
import dev.highwater.Engine;
import dev.highwater.Listener;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Sums traded volume over ten-second windows, and closes each when the watermark reaches its end. */
public final class TumblingWindow implements Listener {
    private static final long WINDOW_MILLIS = 10_000;
    private static final Column.OfString SYMBOL = Column.string("symbol");
    private static final Column.OfLong SEQUENCE = Column.int64("sequence");
    private static final Rule RULE = Rule.builder()
            .keyBy(SYMBOL)
            .orderBy(SEQUENCE.ascending())
            .dropTies()
            .watermark(WatermarkPolicy.limitingLag(Duration.ofSeconds(2)))
            .dropLateRows() // So no row can open a window that has closed.
            .build();

    private record Trade(String symbol, long sequence, long millis, long size) {}

    private static final List<Trade> TRADES = List.of(
            new Trade("ACME", 1, 1_000, 100),
            new Trade("ACME", 1, 1_000, 100), // Sent twice, counted once.
            new Trade("ACME", 2, 11_000, 20),
            new Trade("BOLT", 1, 9_500, 5), // Within the lateness: its window is still open.
            new Trade("ACME", 3, 12_000, 30), // Brings the watermark to 10,000.
            new Trade("BOLT", 2, 9_900, 7), // Too late.
            new Trade("BOLT", 3, 21_000, 1));

    private final NavigableMap<Long, Long> volumeByWindowEnd = new TreeMap<>();

    private TumblingWindow() {}

    public static void main(String[] args) {
        try (Engine engine = Engine.builder(RULE)
                .watermarkStep(Duration.ofMillis(WINDOW_MILLIS))
                .start(new TumblingWindow())) {
            Publisher feed = engine.newPublisher();
            Row row = RULE.newRow();
            for (Trade trade : TRADES) {
                row.set(SYMBOL, trade.symbol()).set(SEQUENCE, trade.sequence());
                feed.publish(row.eventTime(trade.millis()).handle(trade.size()));
            }
            feed.endOfInput(); // Closes the windows that are still open.
        }
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        if (verdict.passed()) {
            long end = (Math.floorDiv(row.eventTime(), WINDOW_MILLIS) + 1) * WINDOW_MILLIS;
            volumeByWindowEnd.merge(end, row.handle(), Long::sum);
        } else {
            System.out.println(row.get(SYMBOL) + " " + row.get(SEQUENCE) + ": " + verdict);
        }
    }

    @Override
    public void onWatermark(long watermark) {
        Map<Long, Long> complete = volumeByWindowEnd.headMap(watermark, true);
        complete.forEach((end, volume) -> System.out.println("window ending " + end + ": volume " + volume));
        complete.clear();
    }
}
