package dev.highwater;

import java.io.Serializable;
import java.util.List;

/** A rule's columns as it is serialized. The names of these classes and of their fields are part of that form. */
final class Layout implements Serializable {
    private static final long serialVersionUID = 1;

    private final Tuple key;
    private final Tuple order;

    Layout(List<Column> keyColumns, List<Order> orders) {
        key = new Tuple(keyColumns.stream().map(Column::ascending).toList());
        order = new Tuple(orders);
    }

    /** Each is ascending. */
    List<Order> key() {
        return List.of(key.orders);
    }

    List<Order> order() {
        return List.of(order.orders);
    }

    private static final class Tuple implements Serializable {
        private static final long serialVersionUID = 1;

        private final Order[] orders;

        Tuple(List<Order> orders) {
            this.orders = orders.toArray(new Order[0]);
        }
    }
}
