package dev.highwater;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.format.Format;
import dev.highwater.internal.format.SavedRule;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.time.Timeline;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The rule's watermark, with its policies and partitions, for a {@link Keeper} whose host has none of its own. Time moves
 * with the rows alone. One thread only.
 */
public final class Timekeeper {
    // Saved, big-endian:  | keys seen before this are dead (8) | the timeline, as in a snapshot |

    private final Keeper keeper;
    private final Plan plan;
    private final Timeline timeline;
    private ByteBuffer saved = ByteBuffer.allocate(0);

    /** Starts with no watermark. */
    public Timekeeper(Keeper keeper) {
        this.keeper = keeper;
        plan = keeper.rule.plan();
        timeline = new Timeline(plan, new Tally());
    }

    /**
     * Goes on from what {@link #save} returned, as a filter does from a snapshot. Keys that were dead by then stay dead for
     * the keeper, whatever its expiry.
     *
     * @param header the {@linkplain Judge#header header} of the rule that saved it
     * @throws StateException if that rule is incompatible with the keeper's, or the bytes are cut short
     */
    public Timekeeper(Keeper keeper, byte[] header, byte[] saved) {
        this(keeper);
        SavedRule earlier = SavedRule.decode(header, Format.HOST_STATE);
        earlier.requireCompatible(plan);
        try {
            long deadBefore = ByteBuffer.wrap(saved).getLong();
            byte[] time = Arrays.copyOfRange(saved, Long.BYTES, saved.length);
            timeline.restore(time, earlier.timing());
            long oldestAlive =
                    Times.minus(Timeline.savedWatermark(time), earlier.expiry().longestSilence());
            keeper.deadBefore = Math.max(deadBefore, oldestAlive);
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new StateException(
                    "a saved time of " + saved.length + " bytes is damaged. Store it whole, as save returned it.", e);
        }
    }

    /**
     * Has the keeper's judge {@linkplain Judge#read read} the row, and moves the clock and the watermark with it.
     *
     * @param clock a reading in the rule's unit, which a rule with its clock in rows ignores
     * @throws InvalidRowException if the row is not whole; nothing has changed
     */
    public void read(Row row, long clock) {
        Judge judge = keeper.judge();
        Entry entry = row.entry();
        int partition = entry.partition();
        judge.read(row);
        // Emptying the row may have wiped it.
        entry.partition(partition);
        if (plan.usesClock()) {
            timeline.observeClock(plan.timing().clockInRows() ? entry.clock() : clock);
        }
        if (plan.timing().usesEventTime() && !judge.isFuture(timeline.clock())) {
            timeline.report(plan.shape(), entry, entry.eventTime());
        }
    }

    /** The watermark before the current row, or {@link WatermarkPolicy#NONE}. */
    public long watermark() {
        return timeline.watermark();
    }

    /** The highest clock reading so far, if the rule uses the clock. */
    public long clock() {
        return timeline.clock();
    }

    /**
     * The byte form, in a new array.
     *
     * @throws StateException if the watermark policy cannot be saved
     */
    public byte[] save() {
        if (saved.capacity() == 0) {
            saved = timeline.newBuffer();
        }
        timeline.save(saved);
        byte[] bytes = new byte[Long.BYTES + saved.remaining()];
        ByteBuffer.wrap(bytes).putLong(keeper.deadBefore).put(saved);
        return bytes;
    }
}
