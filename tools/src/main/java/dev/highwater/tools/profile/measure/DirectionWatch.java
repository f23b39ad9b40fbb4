package dev.highwater.tools.profile.measure;

import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Words;
import java.util.Arrays;

/** Looks for an order that runs against the rows, by comparing each row with the one before it of the same key. */
public final class DirectionWatch {
    private final ColumnList orders;

    /** For each order column, how often it was the first to differ, and ranked the row higher or lower. */
    private final long[] rises;

    private final long[] falls;

    DirectionWatch(Subject subject) {
        orders = ColumnList.ofOrder(subject.rule().orders());
        rises = new long[orders.size()];
        falls = new long[orders.size()];
    }

    void see(Arrival row, History key) {
        for (int i = 0; i < rises.length && key.previous.length() > 0; i++) {
            int change = compare(i, row.order, key.previous);
            if (change != 0) {
                (change > 0 ? rises : falls)[i] += key.weight;
                return;
            }
        }
    }

    /** A null shows no direction. */
    private int compare(int position, Words values, Words others) {
        int at = orders.offsetOf(position, values);
        int otherAt = orders.offsetOf(position, others);
        if (Encoding.isNull(values.array(), at) || Encoding.isNull(others.array(), otherAt)) {
            return 0;
        }
        int end = orders.offsetOf(position + 1, values);
        while (at + 1 < end && values.get(at) == others.get(otherAt)) {
            at++;
            otherAt++;
        }
        return Long.compare(values.get(at), others.get(otherAt));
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
