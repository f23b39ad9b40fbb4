package dev.highwater.internal.core;

import static dev.highwater.internal.table.SlotFormat.SEEN;

import dev.highwater.StateException;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.table.KeyHash;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.SlotFormat;
import java.lang.invoke.MethodHandles;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Steps 5 to 8 over the table, for every rule. The {@link Stamper} copies this class for each shape of rule. */
final class TableJudgeTemplate implements TableJudge {
    private static final @Nullable Shape STAMPED = Stamper.shapeOf(MethodHandles.lookup());
    private static final @Nullable SlotFormat STAMPED_FORMAT =
            STAMPED == null ? null : SlotFormat.of(STAMPED.keyWords(), STAMPED.orderWords());

    private final Shape unstamped;
    private final Decision decision;
    private final Expiry expiry;
    private final KeyTable table;
    private final KeyHash hasher;
    private final Sweeper sweeper;
    private final Reporter reporter;
    private final Tally tally;

    /** Has the maximum that the last row met as its order, if anyone will ask. */
    private final Entry compared;

    TableJudgeTemplate(Setup setup, KeyTable table, Sweeper sweeper, Reporter reporter, Tally tally) {
        this.table = table;
        this.sweeper = sweeper;
        this.reporter = reporter;
        this.tally = tally;
        unstamped = setup.shape();
        decision = setup.plan().decision();
        expiry = decision.expiry();
        hasher = table.hasher;
        compared = setup.plan().newEntry();
    }

    @Override
    public int judge(Entry row, long hash, long watermark) {
        LongBuffer words = table.wordsOf(hash);
        int slot = find(words, hash, row);
        int outcome;
        if (slot < 0) {
            outcome = admit(row, hash, ~slot, watermark);
        } else if (isDead(words, slot, watermark)) {
            outcome = revive(row, words, slot, watermark);
        } else {
            outcome = compare(row, words, slot, watermark);
        }
        return report(row, outcome, watermark);
    }

    /** A key's expiry is reported before any later row of it, even one that never reaches its state. */
    @Override
    public int drop(Entry row, long hash, int outcome, long watermark) {
        reporter.storeProgress();
        if (expiry.isFinite()) {
            LongBuffer words = table.wordsOf(hash);
            int slot = find(words, hash, row);
            if (slot >= 0 && isDead(words, slot, watermark)) {
                sweeper.freeEarly(hash, slot);
                reporter.expired(watermark);
            }
        }
        return report(row, outcome, watermark);
    }

    @Override
    public void forget(Entry key) {
        long hash = hash(key);
        LongBuffer words = table.wordsOf(hash);
        int slot = find(words, hash, key);
        if (slot >= 0) {
            boolean dead = isDead(words, slot, reporter.watermark());
            sweeper.freeEarly(hash, slot);
            if (dead) {
                reporter.expired(reporter.watermark());
            } else {
                reporter.forgotten();
            }
        }
    }

    @Override
    public boolean readMaximum(Entry key) {
        long hash = hash(key);
        LongBuffer words = table.wordsOf(hash);
        int slot = find(words, hash, key);
        if (slot < 0 || isDead(words, slot, reporter.watermark())) {
            return false;
        }
        table.readMaximum(words, slot, key);
        return true;
    }

    @Override
    public void restore(Entry life, long seen) {
        if (decision.isFull(table.size())) {
            throw new StateException("the saved state has more live keys than the limit of " + decision.maxKeys()
                    + ". Raise the key limit, or start afresh.");
        }
        long hash = hash(life);
        insert(life, hash, format().freeSlotFor(table.wordsOf(hash), hash), seen);
    }

    @Override
    public long hash(Entry row) {
        return row.hasInlineKey()
                ? hasher.of(row.words, row.at + Entry.KEY, format().keyWords())
                : hasher.of(row.key.packed());
    }

    private int find(LongBuffer words, long hash, Entry row) {
        return row.hasInlineKey()
                ? format().search(words, hash, row)
                : table.searchSpilled(words, hash, row.key.packed());
    }

    /** Step 5. */
    private boolean isDead(LongBuffer words, int slot, long watermark) {
        return expiry.hasExpired(words.get(slot + SEEN), watermark);
    }

    /** Step 6, for a key that is absent. At the limit it takes the place of a dead one. */
    private int admit(Entry row, long hash, int free, long watermark) {
        boolean atLimit = decision.isFull(table.size());
        if (atLimit && !sweeper.freeOneDead(watermark)) {
            reporter.storeProgress();
            return Outcome.FULL;
        }
        long seen = Decision.firstSeen(row.eventTime(), watermark);
        insert(row, hash, atLimit ? format().freeSlotFor(table.wordsOf(hash), hash) : free, seen);
        store(row, row, seen);
        if (atLimit) {
            reporter.expired(watermark);
        }
        return Outcome.FIRST;
    }

    /** Step 6, for a key that is dead. The new life takes over its slot, and its entry in the wheel. */
    private int revive(Entry row, LongBuffer words, int slot, long watermark) {
        long seen = Decision.firstSeen(row.eventTime(), watermark);
        reporter.noteEnded(words, slot);
        table.replaceMaximum(words, slot, row);
        words.put(slot + SEEN, seen);
        store(row, row, seen);
        reporter.expiredInPlace(watermark);
        return Outcome.FIRST;
    }

    /** Steps 7 and 8. */
    private int compare(Entry row, LongBuffer words, int slot, long watermark) {
        boolean inline = row.hasInlineOrder()
                && Encoding.isInline(format().maximum(words, slot, 0))
                && !shape().has(Shape.FALLS_AS_DECIMAL);
        int outcome = inline ? raiseInline(row, words, slot) : raisePacked(row, words, slot);
        boolean passed = Outcome.passed(outcome);
        long seen = Decision.seenAfter(
                shape().has(Shape.RENEWS_ON_PASS_ONLY), passed, words.get(slot + SEEN), row.eventTime(), watermark);
        words.put(slot + SEEN, seen);
        store(row, passed ? row : compared, seen);
        return outcome;
    }

    /** Ranks the row, and makes it the maximum if it passes. */
    private int raiseInline(Entry row, LongBuffer words, int slot) {
        if (shape().has(Shape.REPORTS | Shape.STORES)) {
            format().readMaximum(words, slot, compared);
        }
        int outcome = rankInline(row, words, slot);
        if (Outcome.passed(outcome)) {
            format().writeMaximum(words, slot, row);
        }
        return outcome;
    }

    private int rankInline(Entry row, LongBuffer words, int slot) {
        for (int i = 0; i < format().orderWords(); i++) {
            long order = format().order(row, i);
            long maximum = format().maximum(words, slot, i);
            if (order != maximum) {
                return i == 0 ? decision.rankFirst(shape(), order, maximum) : Decision.rankLater(order, maximum);
            }
        }
        return Decision.tie(shape());
    }

    private int raisePacked(Entry row, LongBuffer words, int slot) {
        table.readMaximum(words, slot, compared);
        int outcome = decision.rank(shape(), row.order.packed(), compared.order.packed());
        if (Outcome.passed(outcome)) {
            table.replaceMaximum(words, slot, row);
        }
        return outcome;
    }

    private void insert(Entry life, long hash, int free, long seen) {
        table.insert(hash, free, life, seen);
        sweeper.watch(hash, seen);
    }

    private void store(Entry row, Entry maximum, long seen) {
        if (shape().has(Shape.STORES)) {
            reporter.store(row, maximum, seen);
        }
    }

    /** A row is counted just before the listener gets it. The counts also set the pace of the sweep. */
    private int report(Entry row, int outcome, long watermark) {
        tally.set(Tally.WATERMARK, watermark);
        if (shape().has(Shape.REPORTS)) {
            reporter.advanceTo(watermark);
        }
        if (Outcome.isLate(outcome, row.eventTime(), watermark) && outcome != Outcome.LATE) {
            tally.increment(Tally.LATE_KEPT);
        }
        long count = tally.increment(Tally.OUTCOMES + outcome);
        if (shape().has(Shape.REPORTS)) {
            reporter.row(row, outcome, watermark, compared);
        }
        if ((count & (Sweeper.INTERVAL - 1)) == 0) {
            sweeper.sweep(false);
        }
        return outcome;
    }

    private Shape shape() {
        return STAMPED == null ? unstamped : STAMPED;
    }

    private SlotFormat format() {
        return STAMPED_FORMAT == null ? table.format : STAMPED_FORMAT;
    }
}
