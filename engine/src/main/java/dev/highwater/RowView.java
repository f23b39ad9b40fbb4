package dev.highwater;

import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Plan;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A judged row as a {@link Listener} sees it: its columns, what it carried, and why it got its verdict. Valid during the
 * callback only, like all {@link Values}. The methods declared here allocate nothing.
 */
public final class RowView extends Values {
    final Plan plan;

    private final Values order;
    private final Values maximum;
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
    private Entry entry;
    private Entry compared;
    private long watermark;
    private int outcome;

    RowView(Plan plan, Entry blank) {
        super(blank.key, blank.order);
        this.plan = plan;
        entry = blank;
        compared = blank;
        order = new Values(blank.order);
        maximum = new Values(blank.order);
    }

    /** The event time, or {@link WatermarkPolicy#NONE} if the rule does not use time. */
    public long eventTime() {
        return entry.eventTime();
    }

    /** The partition, or 0 if the rule has none. */
    public int partition() {
        return entry.partition();
    }

    /** The reading given to {@link Row#clock}, or {@link WatermarkPolicy#NONE} if the rule takes none from rows. */
    public long clock() {
        return plan.timing().clockInRows() ? entry.clock() : WatermarkPolicy.NONE;
    }

    /** The number given to {@link Row#handle}. */
    public long handle() {
        return entry.words[Entry.HANDLE];
    }

    /** Exactly the bytes given to {@link Row#payload}, from index 0 to the buffer's capacity. */
    public DirectBuffer payload() {
        payload.wrap(entry.payload, entry.payloadOffset, entry.payloadLength());
        return payload;
    }

    /** The watermark that the row was judged at, never throttled, or {@link WatermarkPolicy#NONE}. */
    public long watermark() {
        return watermark;
    }

    /** Whether the row is behind the watermark, whether or not it was dropped for that. */
    public boolean isLate() {
        return Outcome.isLate(outcome, entry.eventTime(), watermark);
    }

    /** Whether the row was held back, rather than judged as it came. */
    public boolean wasHeld() {
        return entry.wasHeld();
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
        Words values = entry.order.packed();
        int word = Outcome.wasCompared(outcome) ? Encoding.mismatch(values, compared.order.packed()) : -1;
        if (word < 0) {
            return null;
        }
        int position = 0;
        while (entry.order.tuple.offsetOf(position + 1, values) <= word) {
            position++;
        }
        return entry.order.tuple.column(position);
    }

    @Override
    public String toString() {
        return "key " + super.toString() + ", order " + order;
    }

    Entry entry() {
        return entry;
    }

    RowView show(Entry row, int outcome, long watermark, Entry compared) {
        if (entry != row || this.compared != compared) {
            entry = row;
            this.compared = compared;
            show(row.key, row.order);
            order.show(row.order);
            maximum.show(compared.order);
        }
        this.outcome = outcome;
        this.watermark = watermark;
        return this;
    }
}
