package dev.highwater;

import dev.highwater.internal.encoding.Draft;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.rule.Times;
import java.util.HashSet;
import java.util.List;

/** Refuses a rule whose options do not fit together. */
final class RuleChecks {
    private RuleChecks() {}

    static void check(Rule rule) {
        checkColumns(rule);
        checkResetFall(rule);
        checkSequence(rule);
        checkHolding(rule);
        require(!rule.expiresOnKeyTime || rule.expiry != null, "expireOnKeyTime needs an expiry. Call expireAfter.");
        if (rule.silence != null && rule.expiry != null && rule.silence.compareTo(rule.expiry) >= 0) {
            throw new IllegalArgumentException("the silence must be shorter than the expiry of "
                    + Times.format(rule.expiry) + ", not " + Times.format(rule.silence));
        }
    }

    private static void checkColumns(Rule rule) {
        List<Column> keys = rule.layout.key().stream().map(Order::column).toList();
        List<Column> ranked = rule.layout.order().stream().map(Order::column).toList();
        if (ranked.isEmpty()) {
            require(rule.dropsTies, "a rule needs at least one order column. Call orderBy.");
            require(!keys.isEmpty(), "a rule with no order needs a key to find repeats by. Call keyBy or orderBy.");
        }
        requireDistinct("key", keys);
        requireDistinct("order", ranked);
        requireNoSerial(keys);
        requireNoSerial(ranked.size() > 2 ? ranked.subList(1, ranked.size() - 1) : List.of());
        var distinct = new HashSet<>(keys);
        distinct.addAll(ranked);
        if (distinct.size() > Draft.MAX_COLUMNS) {
            throw new IllegalArgumentException(
                    "a rule has at most " + Draft.MAX_COLUMNS + " columns, not " + distinct.size());
        }
    }

    private static void checkResetFall(Rule rule) {
        if (rule.resetFall == 0) {
            return;
        }
        require(!rule.layout.order().isEmpty(), "the reset fall needs an order column. Call orderBy.");
        Column first = rule.layout.order().get(0).column();
        if (first instanceof Column.OfDecimal) {
            return;
        }
        if (!(first instanceof Column.OfLong)) {
            throw new IllegalArgumentException(
                    "the reset fall needs a whole number or a decimal as the first order column, not " + first);
        }
        long furthest = first.serialBits() > 0
                ? 1L << (first.serialBits() - 1)
                : Encoding.highest(first) - Encoding.lowest(first);
        if (Long.compareUnsigned(rule.resetFall, furthest) > 0) {
            throw new IllegalArgumentException("column " + first + " can fall by at most " + furthest
                    + ", so the reset fall would never apply: " + rule.resetFall);
        }
    }

    private static void checkSequence(Rule rule) {
        require(
                rule.firstSequence == null || rule.waits || rule.reportsLosses,
                "firstSequence needs waitForGaps or reportLosses. Call one of them.");
        if (!rule.waits && !rule.reportsLosses && rule.maxJump == 0) {
            return;
        }
        String needs = (rule.waits ? "waiting for gaps" : rule.reportsLosses ? "reporting losses" : "the max jump")
                + " needs an ascending whole number or serial as the last order column";
        List<Order> orders = rule.layout.order();
        if (orders.isEmpty()) {
            throw new IllegalArgumentException(needs + ". Call orderBy.");
        }
        Order last = orders.get(orders.size() - 1);
        if (!(last.column() instanceof Column.OfLong) || last.isDescending()) {
            throw new IllegalArgumentException(needs + ", not " + last);
        }
        if (rule.firstSequence != null && rule.firstSequence > Encoding.highest(last.column())) {
            throw new IllegalArgumentException(
                    "column " + last.column() + " never reaches the first sequence, " + rule.firstSequence);
        }
    }

    private static void checkHolding(Rule rule) {
        require(
                !(rule.sorts && rule.waits),
                "a rule can sort by event time or wait for gaps, but not both. Choose one.");
        require(
                !rule.waits || rule.resetFall == 0,
                "waiting for gaps cannot have a reset fall, since a slower line would restart the key again."
                        + " Order by a session column and then the sequence instead.");
        require(rule.askAfter == null || rule.waits, "askForGaps needs waitForGaps. Call that too.");
        require(
                rule.askAfter == null
                        || rule.patience == null
                        || rule.stalls
                        || rule.askAfter.compareTo(rule.patience) <= 0,
                "askForGaps would begin after the wait has ended, and so never ask. Ask sooner, or wait longer.");
        require(!rule.stalls || rule.waits, "stallOnLoss needs waitForGaps. Call that too.");
        require(!rule.awaitsResume || rule.waits, "awaitResume needs waitForGaps. Call that too.");
        require(
                rule.maxHeldRows == 0 || rule.holdsRows(),
                "maxHeld needs sortByEventTime or waitForGaps. Call one of them.");
    }

    private static void requireDistinct(String role, List<Column> columns) {
        var names = new HashSet<String>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw new IllegalArgumentException("the " + role + " names a column twice: " + column);
            }
        }
    }

    private static void requireNoSerial(List<Column> columns) {
        for (Column column : columns) {
            if (column.type() == Column.Type.SERIAL) {
                throw new IllegalArgumentException(
                        "only the first or the last order column can be serial, not " + column);
            }
        }
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
