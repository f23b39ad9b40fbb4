package dev.highwater.tools.feed;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.RowView;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.codecs.Schema;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.parse.HexOrder;
import dev.highwater.codecs.internal.parse.NaturalOrder;
import dev.highwater.tools.io.Console;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/** Raises the doubts that show only when a row is dropped or late, each once. For the engine's thread. */
final class DropDoubts {
    private final Consumer<String> doubt;
    private final ExpandableArrayBuffer text = new ExpandableArrayBuffer();
    private final List<Column> guessedTexts = new ArrayList<>();
    private final NaturalOrder natural = new NaturalOrder();
    private final HexOrder hex = new HexOrder();
    private final RolloverDoubt rollover;
    private @Nullable Column mayBeMissing;

    /** Watches what the flags leave open about these order columns and this time column. */
    DropDoubts(Schema schema, List<Order> orders, @Nullable String timeColumn, InputOptions input, Console console) {
        doubt = message -> input.doubt(console, message);
        rollover = new RolloverDoubt(schema, orders, timeColumn, doubt);
        if (input.missing() == null && !orders.isEmpty()) {
            mayBeMissing = orders.get(0).column();
        }
        for (Order order : orders) {
            Column column = order.column();
            if (column instanceof Column.OfString && !order.isDescending() && !input.statesTypeOf(column.name())) {
                guessedTexts.add(column);
            }
        }
    }

    void judged(RowView row, Verdict verdict) {
        rollover.judged(row);
        if (verdict == Verdict.OUT_OF_ORDER || verdict == Verdict.DUPLICATE) {
            dropped(row);
        }
    }

    private void dropped(RowView row) {
        rollover.dropped(row);
        if (mayBeMissing != null && row.isNull(mayBeMissing)) {
            String name = Messages.quote(mayBeMissing.name());
            mayBeMissing = null;
            doubt.accept("a row with no value in " + name + " ranked lowest, and was dropped."
                    + " Pass --missing pass if such rows are control messages, or else --missing drop or judge.");
        }
        if (!guessedTexts.isEmpty()
                && row.decidingColumn() instanceof Column.OfString column
                && guessedTexts.contains(column)) {
            checkNumbers(column, row, Objects.requireNonNull(row.maximum()));
        }
    }

    /** A number that text order loses has more digits, so the strings are made only for a longer value. */
    private void checkNumbers(Column.OfString column, Values row, Values maximum) {
        if (row.isNull(column) || row.getBytes(column, text, 0) <= maximum.getBytes(column, text, 0)) {
            return;
        }
        String lost = String.valueOf(row.get(column));
        String won = String.valueOf(maximum.get(column));
        boolean isNatural = natural.ranksAbove(lost, won);
        boolean isHex = hex.ranksAbove(lost, won) && (lost + won).chars().anyMatch(Character::isLetter);
        if (isNatural || isHex) {
            String type = isNatural && isHex ? "natural or hex" : isHex ? "hex" : "natural";
            guessedTexts.clear();
            doubt.accept("column " + Messages.quote(column.name()) + ": " + Messages.quote(lost)
                    + " was dropped, since as text it ranks below " + Messages.quote(won)
                    + ". Pass --type COL=" + type + " to rank the numbers in it by value,"
                    + " or --type COL=string to keep this order.");
        }
    }
}
