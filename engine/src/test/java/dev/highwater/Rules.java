package dev.highwater;

import java.time.Duration;

/** The columns and the beginnings of the rules that most tests use. */
final class Rules {
    static final Column.OfLong KEY = Column.int64("key");
    static final Column.OfString SYMBOL = Column.string("symbol");
    static final Column.OfLong SEQUENCE = Column.int64("sequence");

    private Rules() {}

    static Rule.Builder byNumber() {
        return Rule.builder().keyBy(KEY).orderBy(SEQUENCE.ascending());
    }

    static Rule.Builder bySymbol() {
        return Rule.builder().keyBy(SYMBOL).orderBy(SEQUENCE.ascending());
    }

    static Duration ms(long count) {
        return Duration.ofMillis(count);
    }
}
