package dev.highwater.flink;

import dev.highwater.Column;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.io.Serializable;
import java.time.Duration;

/** The record of these tests. A sequence outside 0 to 255 cannot be read by a rule that orders by {@link #WRAPPING}. */
public record Tick(int id, String symbol, long sequence, long time) implements Serializable {
    static final Column.OfString SYMBOL = Column.string("symbol");
    static final Column.OfLong SEQUENCE = Column.int64("sequence");
    static final Column.OfLong WRAPPING = Column.serial("sequence", 8);

    static Rule.Builder bySymbol() {
        return Rule.builder().keyBy(SYMBOL).orderBy(SEQUENCE.ascending());
    }

    static Rule.Builder expiringAfter(long millis) {
        return bySymbol().expireAfter(Duration.ofMillis(millis));
    }

    void fill(Row row) {
        row.set(SYMBOL, symbol).set(SEQUENCE, sequence);
    }
}
