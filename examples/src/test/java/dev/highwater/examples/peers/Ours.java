package dev.highwater.examples.peers;

import dev.highwater.Column;
import dev.highwater.Listener;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import dev.highwater.examples.peers.Feed.Arrival;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A filter on a hand-set clock, which notes the rows and watermarks that it emits. */
final class Ours implements Listener, AutoCloseable {
    private static final Column.OfLong SEQUENCE = Column.int64("sequence");

    final List<String> emitted = new ArrayList<>();
    final OrderFilter filter;
    private final Row row;
    private long clock = Feed.START;

    Ours(int partitions, long lag, long idle, long step) {
        Rule.Builder builder = Rule.builder()
                .orderBy(SEQUENCE.ascending())
                .watermark(WatermarkPolicy.limitingLag(lag))
                .partitions(IntStream.range(0, partitions).toArray());
        Rule rule = (idle > 0 ? builder.idleAfter(Duration.ofMillis(idle)) : builder).build();
        row = rule.newRow();
        filter = OrderFilter.builder(rule)
                .clock(() -> clock)
                .watermarkStep(Duration.ofMillis(step))
                .listener(this)
                .build();
        filter.poll();
    }

    void take(Arrival arrival) {
        clock = arrival.clock();
        if (arrival.isRow()) {
            filter.offer(row.set(SEQUENCE, 0).partition(arrival.partition()).eventTime(arrival.eventTime()));
        } else {
            filter.poll();
        }
    }

    long watermark() {
        return filter.counters().watermark();
    }

    @Override
    public void onRow(RowView view, Verdict verdict) {
        emitted.add("row " + view.eventTime());
    }

    @Override
    public void onWatermark(long watermark) {
        emitted.add("watermark " + watermark);
    }

    @Override
    public void close() {
        filter.close();
    }
}
