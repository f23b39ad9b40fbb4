package dev.highwater.internal.encoding;

import dev.highwater.Column;
import dev.highwater.Order;
import java.util.List;
import java.util.StringJoiner;

/** The columns of a key or of an order, and the two forms that their values take. */
public final class ColumnList {
    // Packed, the columns' encodings follow one another. This form is stored, and any value has it.
    //
    // Inline, each column is padded with zeros to its usual width, so every word has a fixed place and the hot path
    // needs no length. Two values compare alike in either form, because no encoding is a prefix of another.

    /** The words of the inline form. */
    public final int width;

    final String role;

    private final List<Order> orders;
    private final Column[] columns;
    private final long[] flips;

    /** Where each column starts in the inline form, and where the last one ends. */
    private final int[] starts;

    private ColumnList(String role, List<Order> orders) {
        this.role = role;
        this.orders = List.copyOf(orders);
        columns = new Column[orders.size()];
        flips = new long[columns.length];
        starts = new int[columns.length + 1];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = orders.get(i).column();
            flips[i] = orders.get(i).isDescending() ? -1 : 0;
            starts[i + 1] = starts[i] + Encoding.usualWords(columns[i].type());
        }
        width = Math.max(1, starts[columns.length]);
    }

    /** A key's columns are all ascending. */
    public static ColumnList ofKey(List<Order> columns) {
        return new ColumnList("key", columns);
    }

    public static ColumnList ofOrder(List<Order> columns) {
        return new ColumnList("order", columns);
    }

    /** The columns of a rule, for people. */
    public static String describe(ColumnList key, ColumnList order) {
        return (key.size() == 0 ? "no key" : "key " + join(key.columns()))
                + (order.size() == 0 ? "; no order" : "; order " + join(order.orders));
    }

    public List<Order> orders() {
        return orders;
    }

    public List<Column> columns() {
        return List.of(columns);
    }

    public int size() {
        return columns.length;
    }

    public Column column(int position) {
        return columns[position];
    }

    /** All ones for a descending column, whose words are inverted; else 0. */
    public long flip(int position) {
        return flips[position];
    }

    /** The position of an equal column, or -1. The same instance is found without comparing names. */
    @SuppressWarnings("ReferenceEquality")
    public int positionOf(Column column) {
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] == column) {
                return i;
            }
        }
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].equals(column)) {
                return i;
            }
        }
        return -1;
    }

    /** Where the column at this position starts in a packed value. */
    public int offsetOf(int position, Words packed) {
        int offset = 0;
        for (int i = 0; i < position; i++) {
            offset = skip(i, packed.array(), offset);
        }
        return offset;
    }

    /** The index just past the packed value that begins at this one. */
    public int endOf(long[] words, int from) {
        int end = from;
        for (int i = 0; i < columns.length; i++) {
            end = skip(i, words, end);
        }
        return Math.max(end, from + 1);
    }

    /** Whether the words from this index on are exactly one packed value, with its {@link Notes} if it has any. */
    public boolean isWhole(long[] words, int from) {
        try {
            return Notes.areWhole(words, endOf(words, from));
        } catch (ArrayIndexOutOfBoundsException e) {
            return false;
        }
    }

    /** The packed value in which every column is null. */
    public Words nulls() {
        var nulls = new Words();
        for (int i = 0; i < columns.length; i++) {
            Encoding.addNull(nulls);
        }
        return nulls;
    }

    /** Where a column starts in the inline form. */
    int startOf(int position) {
        return starts[position];
    }

    /** The index just past the value of the column at this position, which begins at the given one. */
    int skip(int position, long[] words, int from) {
        return Encoding.skip(columns[position].type(), words, from, flips[position]);
    }

    /** Whether a packed value has an inline form. */
    boolean fits(Words packed) {
        for (int i = 0, from = 0, to; i < columns.length; i++, from = to) {
            to = skip(i, packed.array(), from);
            if (to - from > starts[i + 1] - starts[i]) {
                return false;
            }
        }
        return Encoding.isInline(packed.first());
    }

    /** Writes the inline form of a value that {@link #fits}. */
    void pad(Words packed, long[] into, int at) {
        for (int i = 0, from = 0; i < columns.length; i++) {
            int to = skip(i, packed.array(), from);
            for (int word = starts[i]; word < starts[i + 1]; word++) {
                into[at + word] = from < to ? packed.get(from++) : 0;
            }
        }
    }

    /** The reverse. */
    void pack(long[] inline, int at, Words into) {
        if (width == 1) {
            into.set(inline[at]);
            return;
        }
        into.clear();
        for (int i = 0; i < columns.length; i++) {
            into.addAll(inline, at + starts[i], skip(i, inline, at + starts[i]), 0);
        }
    }

    private static String join(List<?> items) {
        var text = new StringJoiner(", ");
        for (Object item : items) {
            text.add(item.toString());
        }
        return text.toString();
    }
}
