package dev.highwater.internal.core;

import dev.highwater.StateException;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.format.SavedKeys;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.time.Timeline;
import java.nio.LongBuffer;

/** Copies keys from the table to their saved form, and back. */
final class KeyCopier implements SavedKeys.Reader {
    private final Plan plan;
    private final KeyTable table;
    private final Sweeper sweeper;
    private final Timeline timeline;
    private final Entry life;
    private final Notes notes = new Notes();
    private long alive;

    KeyCopier(Plan plan, Sweeper sweeper, Timeline timeline) {
        this.plan = plan;
        this.sweeper = sweeper;
        this.timeline = timeline;
        table = sweeper.table;
        life = plan.newEntry();
    }

    SavedKeys save() {
        var packer = new SavedKeys.Packer();
        table.forEach((words, slot) -> {
            table.read(words, slot, life);
            table.format.readNotes(words, slot, notes);
            packer.add(life.key.packed(), notes.after(life.order.packed()), life.eventTime());
        });
        return packer.finish();
    }

    /** Keys that a shorter expiry has killed are taken in too, to be reported, but do not count towards the limit. */
    @Override
    public void read(Words key, Words maximum, long seen) {
        life.key.set(key);
        life.order.set(notes.takeFrom(maximum, plan.order()));
        boolean stillAwaits = plan.holding().awaitsResume() || plan.holding().stalls();
        if (notes.has(Notes.NO_MAXIMUM)
                && (notes.has(Notes.AWAITS) ? !stillAwaits : !plan.shape().has(Shape.WAITS))) {
            // It has passed nothing, and waits for something that this rule does not.
            return;
        }
        Decision decision = plan.decision();
        if (!decision.expiry().hasExpired(seen, timeline.watermark()) && decision.isFull(alive++)) {
            throw new StateException("the saved state has more live keys than the limit of " + decision.maxKeys()
                    + ". Raise the key limit, or start afresh.");
        }
        long hash = table.hash(life);
        table.insert(hash, table.format.freeSlotFor(table.wordsOf(hash), hash), life, seen);
        sweeper.watch(hash, seen);
        notes.flags &= plan.shape().noteFlags() & ~(stillAwaits ? 0 : Notes.AWAITS);
        if (notes.has(Notes.STORED)) {
            LongBuffer words = table.wordsOf(hash);
            table.format.writeNotes(words, table.find(words, hash, life), notes);
        }
    }
}
