package dev.highwater;

import dev.highwater.internal.Words;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Collectors;

/** Where a rule's columns sit in a row, and in its encoded key and order. */
final class Layout implements Serializable {
    /** A row marks each column, and three more things, in one 64-bit mask. */
    static final int MAX_COLUMNS = 60;

    private static final long serialVersionUID = 1;

    /** Each column once, although it may be in both the key and the order. */
    final Column[] columns;

    final Tuple key;
    final Tuple order;

    Layout(List<Column> keyColumns, List<Order> orders) {
        var distinct = new LinkedHashSet<>(keyColumns);
        orders.forEach(each -> distinct.add(each.column()));
        if (distinct.size() > MAX_COLUMNS) {
            throw new IllegalArgumentException(
                    "a rule has at most " + MAX_COLUMNS + " columns, not " + distinct.size());
        }
        columns = distinct.toArray(new Column[0]);
        key = new Tuple("key", keyColumns.stream().map(Column::ascending).toList(), columns);
        order = new Tuple("order", orders, columns);
    }

    /** Whether the key and the order are each one word, as numbers are unless they are null. */
    boolean isNarrow() {
        return key.inlineWords == 1 && order.inlineWords == 1;
    }

    /** The position of an equal column, or -1. The same instance is found without comparing names. */
    static int indexOf(Column[] columns, Column column) {
        for (int i = 0; i < columns.length; i++) {
            if (isSameInstance(columns[i], column)) {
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

    List<Column> keyColumns() {
        return List.of(key.columns);
    }

    List<Order> orders() {
        return List.of(order.orders);
    }

    boolean sameAs(Layout other) {
        return Arrays.equals(key.orders, other.key.orders) && Arrays.equals(order.orders, other.order.orders);
    }

    @Override
    public String toString() {
        return (key.columns.length == 0 ? "no key" : "key " + join(keyColumns())) + "; order " + join(orders());
    }

    private static String join(List<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    static boolean isSameInstance(Object a, Object b) {
        return a == b;
    }

    /** The key or the order: columns whose encodings follow one another. */
    static final class Tuple implements Serializable {
        private static final long serialVersionUID = 1;
        private static final int MAX_INLINE_WORDS = 16;

        final String role;
        final Order[] orders;
        final Column[] columns;

        /** Each column's position in the row. */
        final int[] indexes;

        /** All ones for a descending column, whose words are inverted; else 0. */
        final long[] flips;

        /** The words set aside in a table or ring slot. Longer values are stored elsewhere. */
        final int inlineWords;

        private Tuple(String role, List<Order> parts, Column[] all) {
            this.role = role;
            orders = parts.toArray(new Order[0]);
            columns = new Column[orders.length];
            indexes = new int[orders.length];
            flips = new long[orders.length];
            int words = 0;
            for (int i = 0; i < orders.length; i++) {
                columns[i] = orders[i].column();
                indexes[i] = indexOf(all, columns[i]);
                flips[i] = orders[i].isDescending() ? -1 : 0;
                words += Encoding.usualWords(columns[i].type());
            }
            inlineWords = Math.min(MAX_INLINE_WORDS, Math.max(1, words));
        }

        /** The offset of the first word of the column at this position. */
        int offsetOf(int position, Words words) {
            int offset = 0;
            for (int i = 0; i < position; i++) {
                offset = Encoding.skip(columns[i].type(), words, offset, flips[i]);
            }
            return offset;
        }

        /** Cuts off the padding of a value read from the table. */
        void trim(Words words) {
            words.resize(Math.max(1, offsetOf(columns.length, words)));
        }
    }
}
