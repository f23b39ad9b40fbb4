package dev.highwater.bench;

import dev.highwater.Column;
import dev.highwater.Rule;
import java.time.Duration;

/**
 * A stream of rows that is the same on every run. Lateness is 0, late rows are kept, ties pass, and every row renews.
 *
 * @param keys how many keys a row picks from
 * @param expiry in the unit of event time, which rises by one a row
 */
public record Workload(String name, Kind kind, int keys, long expiry) {
    public static final Column.OfLong KEY = Column.int64("key");
    public static final Column.OfLong ORDER = Column.int64("order");
    public static final Column.OfString NAME = Column.string("name");
    public static final Column.OfLong VENUE = Column.int32("venue");
    public static final Column.OfLong MINOR = Column.int32("minor");

    /** How keys are picked, and what a row holds. */
    public enum Kind {
        /** A long key, any of them equally likely. */
        UNIFORM,
        /** A long key from a window that slides by one key every four rows. */
        SLIDING,
        /** A name and a venue, by Zipf's law; two order columns. Names arrive as bytes, as they do from a feed. */
        TEXT,
        /** The same rows, with each name a shared {@code String} that already knows its hash. */
        STRINGS
    }

    public static Workload named(String name) {
        return switch (name) {
            case "hot" -> new Workload(name, Kind.UNIFORM, 10_000, 1_000_000_000);
            case "mid" -> new Workload(name, Kind.UNIFORM, 300_000, 1_000_000_000);
            case "wide" -> new Workload(name, Kind.UNIFORM, 4_000_000, 1_000_000_000);
            case "churn" -> new Workload(name, Kind.SLIDING, 1024, 4_000_000);
            case "turnover" -> new Workload(name, Kind.SLIDING, 1024, 400_000);
            case "text" -> new Workload(name, Kind.TEXT, 100_000, 1_000_000);
            case "strings" -> new Workload(name, Kind.STRINGS, 100_000, 1_000_000);
            default ->
                throw new IllegalArgumentException(
                        "the workloads are hot, mid, wide, churn, turnover, text and strings, not " + name);
        };
    }

    /** A miniature in which keys die just as they do in the real one, for checking pass counts quickly. */
    public Workload miniature() {
        return new Workload(name, kind, Math.max(100, keys / 200), expiry / 200);
    }

    public boolean isText() {
        return kind == Kind.TEXT || kind == Kind.STRINGS;
    }

    /** An upper bound on the keys alive at once. */
    public long liveKeys() {
        return kind == Kind.SLIDING ? expiry / 4 + 2L * keys : keys;
    }

    public Rule.Builder rule() {
        Rule.Builder rule = Rule.builder().expireAfter(Duration.ofMillis(expiry));
        return isText()
                ? rule.keyBy(NAME, VENUE).orderBy(ORDER.ascending(), MINOR.ascending())
                : rule.keyBy(KEY).orderBy(ORDER.ascending());
    }
}
