package dev.highwater.examples;

import dev.highwater.Column;
import dev.highwater.Engine;
import dev.highwater.Listener;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.time.Duration;

/** Keeps each symbol's rows in sequence. */
public final class QuickStart {
    private QuickStart() {}

    public static void main(String[] args) {
        var symbol = Column.string("symbol");
        var sequence = Column.int64("sequence");
        Rule rule = Rule.builder()
                .keyBy(symbol)
                .orderBy(sequence.ascending())
                .expireAfter(Duration.ofMinutes(10))
                .build();

        Listener print = (row, verdict) -> System.out.println(row.get(sequence) + " " + verdict);
        try (Engine engine = Engine.builder(rule).start(print)) {
            Publisher feed = engine.newPublisher();
            Row row = rule.newRow();
            feed.publish(row.set(symbol, "ACME").set(sequence, 42).eventTime(1_000)); // 42 PASS
            feed.publish(row.set(symbol, "ACME").set(sequence, 41).eventTime(1_001)); // 41 OUT_OF_ORDER
        }
    }
}
