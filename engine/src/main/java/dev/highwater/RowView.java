package dev.highwater;

import dev.highwater.internal.Words;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A judged row as a {@link Listener} sees it: its columns, what it carried, and why it got its verdict. Valid during the
 * callback only, like all {@link Values}. The methods declared here allocate nothing.
 */
public final class RowView extends Values {
    private final Layout layout;
    private final Values order;
    private final Words maximumWords;
    private final Values maximum;
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);

    private Entry entry = new Entry();
    private long watermark;
    private int outcome;

    RowView(Layout layout, Words maximumWords) {
        super(layout.key, new Words());
        this.layout = layout;
        this.maximumWords = maximumWords;
        order = new Values(layout.order, new Words());
        maximum = new Values(layout.order, maximumWords);
    }

    /** The event time, or {@link WatermarkPolicy#NONE} if the rule does not use time. */
    public long eventTime() {
        return entry.eventTime;
    }

    /** The partition, or 0 if the rule has none. */
    public int partition() {
        return entry.partition;
    }

    /** The number given to {@link Row#handle}. */
    public long handle() {
        return entry.handle;
    }

    /** Exactly the bytes given to {@link Row#payload}, from index 0 to the buffer's capacity. */
    public DirectBuffer payload() {
        payload.wrap(entry.payload, entry.payloadOffset, entry.payloadLength);
        return payload;
    }

    /** The watermark that the row was judged at, never throttled, or {@link WatermarkPolicy#NONE}. */
    public long watermark() {
        return watermark;
    }

    /** Whether the row is behind the watermark, whether or not it was dropped for that. */
    public boolean isLate() {
        return Outcome.isLate(outcome, entry.eventTime, watermark);
    }

    /** Whether the row passed as a {@linkplain Rule.Builder#resetFall restarted counter}. */
    public boolean isRestart() {
        return outcome == Outcome.RESTART;
    }

    /**
     * The order values that the row was compared with, which are its key's maximum before this row. Null if the key had
     * no live state, or the row was dropped before its key was looked up.
     */
    public @Nullable Values maximum() {
        return Outcome.wasCompared(outcome) ? maximum : null;
    }

    /** The first order column in which the row differs from the {@link #maximum()}; null for a tie or no maximum. */
    public @Nullable Column decidingColumn() {
        int word = Outcome.wasCompared(outcome) ? Encoding.mismatch(entry.order, maximumWords) : -1;
        if (word < 0) {
            return null;
        }
        int position = 0;
        while (layout.order.offsetOf(position + 1, entry.order) <= word) {
            position++;
        }
        return layout.order.columns[position];
    }

    @Override
    public String toString() {
        return "key " + super.toString() + ", order " + order;
    }

    @Override
    Values partWith(Column column) {
        return has(column) ? this : order;
    }

    RowView show(Entry entry, int outcome, long watermark) {
        // Storing a reference costs a GC barrier, and the entry is nearly always the same one.
        if (this.entry != entry) {
            this.entry = entry;
            bind(entry.key);
            order.bind(entry.order);
        }
        this.outcome = outcome;
        this.watermark = watermark;
        return this;
    }
}
