package dev.highwater;

import java.io.Serializable;
import java.util.Objects;

/**
 * A column and the direction in which it ranks rows, from {@link Column#ascending()} or {@link Column#descending()}.
 *
 * @param column the column compared
 * @param isDescending whether smaller values rank higher
 */
public record Order(Column column, boolean isDescending) implements Serializable {
    /** Refuses a null column. */
    public Order {
        Objects.requireNonNull(column, "column");
    }

    @Override
    public String toString() {
        return column + (isDescending ? " descending" : " ascending");
    }
}
