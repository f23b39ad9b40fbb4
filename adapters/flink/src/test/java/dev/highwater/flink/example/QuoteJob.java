package dev.highwater.flink.example;

import dev.highwater.Column;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import dev.highwater.flink.Filtered;
import dev.highwater.flink.Highwater;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Keeps each symbol's quotes in sequence, on a local cluster. */
public final class QuoteJob {
    public record Quote(String symbol, long sequence, long millis, double price) {}

    private QuoteJob() {}

    public static void main(String[] args) throws Exception {
        var env = StreamExecutionEnvironment.createLocalEnvironment(1, Loopback.configuration());
        DataStream<Quote> quotes = env.fromData(
                new Quote("ACME", 1, 1000, 10.0),
                new Quote("ACME", 3, 1200, 10.2),
                new Quote("GLOBEX", 7, 1250, 55.0),
                new Quote("ACME", 2, 1100, 10.1),
                new Quote("ACME", 4, 1300, 10.3));

        var symbol = Column.string("symbol");
        var sequence = Column.int64("sequence");
        Rule rule = Rule.builder()
                .keyBy(symbol)
                .orderBy(sequence.ascending())
                .expireAfter(Duration.ofMinutes(10))
                .watermark(WatermarkPolicy.limitingLag(Duration.ofSeconds(2)))
                .build();

        Filtered<Quote> filtered = Highwater.filter(quotes, rule, (quote, row) -> {
            row.set(symbol, quote.symbol()).set(sequence, quote.sequence()).eventTime(quote.millis());
        });
        filtered.uid("quotes-in-order");
        filtered.passed().print("passed");
        filtered.dropped().print("dropped");

        env.execute("quotes in order");
    }
}
