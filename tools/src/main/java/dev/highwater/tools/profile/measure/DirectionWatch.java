package dev.highwater.tools.profile.measure;

import dev.highwater.Order;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for an order that runs against the rows, by comparing each row with the one before it of the same key. */
public final class DirectionWatch {
    private final List<Order> orders;

    /** For each order column, how often it was the first to differ, and ranked the row higher or lower. */
    private final long[] rises;

    private final long[] falls;

    DirectionWatch(Subject subject) {
        orders = subject.rule().orders();
        rises = new long[orders.size()];
        falls = new long[orders.size()];
    }

    void see(Arrival row, History key) {
        for (int i = 0; i < key.previous.length; i++) {
            int change = compare(row.order[i], key.previous[i]);
            if (change != 0) {
                long[] counts = (change > 0) == orders.get(i).isDescending() ? falls : rises;
                counts[i] += key.weight;
                return;
            }
        }
    }

    /** A null shows no direction. */
    @SuppressWarnings("unchecked") // The values of a column are of one class.
    private static int compare(@Nullable Object value, @Nullable Object other) {
        if (value == null || other == null) {
            return 0;
        }
        return value instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) other)
                : ((Comparable<Object>) value).compareTo(other);
    }

    public long rises() {
        return Arrays.stream(rises).sum();
    }

    public long falls() {
        return Arrays.stream(falls).sum();
    }

    public boolean runsBackwards() {
        return ClockWatch.isBackwards(rises(), falls());
    }

    public boolean mostlyFalls(int position) {
        return falls[position] > rises[position];
    }
}
