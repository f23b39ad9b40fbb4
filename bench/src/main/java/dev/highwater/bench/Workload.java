package dev.highwater.bench;

import dev.highwater.Column;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;

/**
 * A stream of rows that is the same on every run, and the rule for it.
 *
 * @param keys how many keys a row picks from
 * @param expiry in the unit of event time, which rises by one a row
 * @param reach for a {@link LossyFeed}: how long a row is waited for, and more than any is delayed
 */
public record Workload(String name, Kind kind, int keys, long expiry, int reach) {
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
        /** The same as {@link #UNIFORM}, but the key is a short, shared {@code String}, as in the README's example. */
        SYMBOLS,
        /** A name and a venue, by Zipf's law; two order columns. Names arrive as bytes, as they do from a feed. */
        TEXT,
        /** The same rows, with each name a shared {@code String} that already knows its hash. */
        STRINGS,
        /** A feed with nothing lost or delayed, to wait for. */
        WHOLE,
        /** A feed on two lines that each lose 1%, to wait for. */
        LINES,
        /** A feed with 10% of its rows delayed, to wait for. */
        DELAYED,
        /** The same, to sort by the time of sending. */
        UNSORTED
    }

    private Workload(String name, Kind kind, int keys, long expiry) {
        this(name, kind, keys, expiry, 0);
    }

    public static Workload named(String name) {
        return switch (name) {
            case "hot" -> new Workload(name, Kind.UNIFORM, 10_000, 1_000_000_000);
            case "mid" -> new Workload(name, Kind.UNIFORM, 300_000, 1_000_000_000);
            case "wide" -> new Workload(name, Kind.UNIFORM, 4_000_000, 1_000_000_000);
            case "churn" -> new Workload(name, Kind.SLIDING, 1024, 4_000_000);
            case "turnover" -> new Workload(name, Kind.SLIDING, 1024, 400_000);
            case "symbols" -> new Workload(name, Kind.SYMBOLS, 10_000, 600_000);
            case "text" -> new Workload(name, Kind.TEXT, 100_000, 1_000_000);
            case "strings" -> new Workload(name, Kind.STRINGS, 100_000, 1_000_000);
            case "whole" -> feed(name, Kind.WHOLE, 10_000);
            case "lines" -> feed(name, Kind.LINES, 10_000);
            // Each reach from here on keeps 100,000 rows held, or a million for a deep one.
            case "wait" -> feed(name, Kind.DELAYED, 155_000);
            case "wait-deep" -> feed(name, Kind.DELAYED, 1_190_000);
            case "wait-one" -> feed(name, Kind.DELAYED, 106_000);
            case "wait-one-deep" -> feed(name, Kind.DELAYED, 1_057_000);
            case "sort", "sort-one" -> feed(name, Kind.UNSORTED, 105_000);
            case "sort-deep", "sort-one-deep" -> feed(name, Kind.UNSORTED, 1_050_000);
            default -> throw new IllegalArgumentException("docs/performance.md lists the workloads, and not " + name);
        };
    }

    private static Workload feed(String name, Kind kind, int reach) {
        return new Workload(name, kind, name.contains("-one") ? 1 : 1000, 1_000_000_000, reach);
    }

    /** A miniature in which keys die just as they do in the real one, for checking pass counts quickly. */
    public Workload miniature() {
        return isFeed()
                ? new Workload(name, kind, Math.max(1, keys / 200), expiry, reach / 200)
                : new Workload(name, kind, Math.max(100, keys / 200), expiry / 200);
    }

    /** Whether the rule holds rows back. */
    public boolean isFeed() {
        return reach > 0;
    }

    public boolean hasSymbols() {
        return kind == Kind.SYMBOLS;
    }

    /** Whether the key is a name and a venue. */
    public boolean isText() {
        return kind == Kind.TEXT || kind == Kind.STRINGS;
    }

    /** An upper bound on the keys alive at once. */
    public long liveKeys() {
        return kind == Kind.SLIDING ? expiry / 4 + 2L * keys : keys;
    }

    /** Lateness is 0, late rows are kept, ties pass, and every row renews. */
    public Rule.Builder rule() {
        Rule.Builder rule = Rule.builder().expireAfter(Duration.ofMillis(expiry));
        return isText()
                ? rule.keyBy(NAME, VENUE).orderBy(ORDER.ascending(), MINOR.ascending())
                : rule.keyBy(hasSymbols() ? NAME : KEY).orderBy(ORDER.ascending());
    }

    /** A feed's rule, with room for all that it comes to hold. */
    Rule.Builder holdingRule() {
        Duration span = Duration.ofMillis(reach);
        Rule.Builder rule = kind == Kind.UNSORTED
                ? rule().watermark(WatermarkPolicy.limitingLag(span)).sortByEventTime()
                : impatientRule().waitForGaps(span);
        return rule.maxHeld(2L * reach, Long.MAX_VALUE);
    }

    /** What a rule that waits for gaps is without the wait. It uses no event time. */
    Rule.Builder impatientRule() {
        return Rule.builder().keyBy(KEY).orderBy(ORDER.ascending()).dropTies();
    }
}
