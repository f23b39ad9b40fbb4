package dev.highwater.kafka;

import dev.highwater.Judge;
import dev.highwater.Keeper;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.Timekeeper;
import dev.highwater.Verdict;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** The rule over one task's stores, for one run of that task. One thread only. */
final class TaskFilter {
    // Under at-least-once, any store may be ahead of the committed offsets after a crash, and each by another amount.
    // A row that its key's state is ahead of cannot be judged, so it passes. A watermark that is ahead would make good
    // rows late and keep keys alive too long, so the rows that it includes are judged by one that starts afresh.
    // The keys that it had killed stay dead, which can only let more rows pass.

    /** What a sweep may look at, besides an entry for each row since the last, which keeps pace with any load. */
    private static final int BUDGET = 5_000;

    private static final byte[] FIRST_KEY = {};
    private static final long NO_ROW = Long.MIN_VALUE;

    private final Rule rule;
    private final boolean dropsLateRows;
    private final ProcessingContext task;
    private final KeyValueStore<byte[], byte[]> keys;
    private final Keeper keeper;
    private final Deadlines deadlines;
    private final Offsets offsets;
    private final TaskProgress progress;
    private final TaskMetrics counts;
    private final Consumer<Silence> silences;
    private final Consumer<Loss> losses;
    private final CurrentKey slot = new CurrentKey();

    /** The stored time, unless that includes the current record already. */
    private Timekeeper time;

    private @Nullable Timekeeper replayTime;
    private boolean sawReplay;
    private byte[] refileFrom = FIRST_KEY;
    private long rowsSinceSweep;

    TaskFilter(
            Rule rule,
            ProcessingContext task,
            TaskStores stores,
            TaskMetrics counts,
            Consumer<Silence> silences,
            Consumer<Loss> losses) {
        this.rule = rule;
        this.task = task;
        this.counts = counts;
        this.silences = silences;
        this.losses = losses;
        dropsLateRows = rule.options().contains("dropLateRows");
        keys = stores.keys;
        keeper = new Keeper(rule);
        deadlines = new Deadlines(stores.deadlines);
        offsets = new Offsets(task);
        if (offsets.replays) {
            Refusals.requireSafeToReplay(rule);
        }
        progress = new TaskProgress(stores.progress, keeper, rule.usesEventTime(), offsets);
        time = progress.time;
    }

    /** Takes the current record's row, and moves time with it. If the row is not whole, it throws and stores nothing. */
    void read(Row row) {
        nextRecord();
        time.read(row, rule.timeUnit().convert(task.currentSystemTimeMs(), TimeUnit.MILLISECONDS));
    }

    /** Judges the row just read. */
    Verdict judge() {
        rowsSinceSweep++;
        progress.onRecord();
        slot.moveTo(keeper.keyBytes(), keeper.judge().eventTime());
        if (slot.isAhead()) {
            return passUnjudged();
        }
        if (progress.isAhead() && mayHaveBeenUntimely(keeper.judge())) {
            // Its key's maximum is either this row or the stored one, and the wrong guess would shut out good rows.
            keeper.forget(slot, time.watermark());
            return passUnjudged();
        }
        Verdict verdict = keeper.offer(slot, time.watermark(), time.clock(), 0);
        slot.writeBack(verdict.passed());
        counts.count(verdict, keeper.judge());
        return verdict;
    }

    /** Forgets the key that the row's key columns name. */
    void forget(Row row) {
        nextRecord();
        slot.moveTo(keeper.keyBytes(row), NO_ROW);
        if (!slot.isAhead()) {
            keeper.forget(slot, time.watermark());
        }
    }

    /** Stores the time. It must come between a row and the next commit. */
    void saveTime() {
        progress.save();
    }

    /** Looks at a bounded number of keys that may be dead. */
    void sweep() {
        deadlines.fire(time.watermark(), BUDGET + rowsSinceSweep, this::check);
        rowsSinceSweep = 0;
        if (progress.refiling) {
            refileSome();
        }
        progress.save();
    }

    private void nextRecord() {
        offsets.next();
        if (!progress.isAhead()) {
            time = progress.time;
            return;
        }
        if (replayTime == null) {
            replayTime = new Timekeeper(keeper);
            noteReplay();
        }
        time = replayTime;
    }

    private Verdict passUnjudged() {
        noteReplay();
        counts.replayed.increment();
        return Verdict.PASS;
    }

    /** Whether a replayed row may have been late or future when it first came. The time it met then is not known. */
    private boolean mayHaveBeenUntimely(Judge judge) {
        return (dropsLateRows && judge.eventTime() < Math.max(time.watermark(), progress.time.watermark()))
                || (judge.isFuture(time.clock()) && !judge.isFuture(progress.time.clock()));
    }

    /** The crash may have kept a key and lost its deadline. */
    private void noteReplay() {
        if (!sawReplay) {
            sawReplay = true;
            progress.refiling = true;
            refileFrom = FIRST_KEY;
        }
    }

    private void check(byte[] key) {
        slot.moveTo(key, NO_ROW);
        keeper.onDeadline(slot, time.watermark());
        slot.writeBack(/* passed= */ false);
    }

    /** A key may get a second entry. The two become one once both have fired. */
    private void refileSome() {
        List<byte[]> batch = new ArrayList<>();
        try (KeyValueIterator<byte[], byte[]> all = keys.range(refileFrom, null)) {
            while (all.hasNext() && batch.size() < BUDGET) {
                batch.add(all.next().key);
            }
            progress.refiling = all.hasNext();
            refileFrom = all.hasNext() ? all.peekNextKey() : FIRST_KEY;
        }
        batch.forEach(this::check);
    }

    /** Stored as: the rule's key -> | the offsets of its last passed rows | the keeper's state |. */
    private final class CurrentKey implements Keeper.Slot {
        private byte[] key = FIRST_KEY;
        private byte @Nullable [] stored;
        private long @Nullable [] changed;
        private long rowTime;

        void moveTo(byte[] next, long eventTime) {
            rowTime = eventTime;
            key = next;
            stored = keys.get(next);
            changed = null;
        }

        boolean isAhead() {
            return stored != null && offsets.covers(stored);
        }

        /** Only a row that passes leaves its offset: one that was dropped can be dropped again. */
        @SuppressWarnings("ByteBufferBackingArray") // Offsets allocates each one whole.
        void writeBack(boolean passed) {
            if (changed == null) {
                return;
            }
            byte[] earlier = stored == null ? Offsets.NONE : stored;
            int room = changed.length * Long.BYTES;
            ByteBuffer value = passed ? offsets.advanced(earlier, room) : Offsets.kept(earlier, room);
            keys.put(key, value.put(Keeper.toBytes(changed)).array());
        }

        @Override
        public long @Nullable [] state() {
            if (stored == null) {
                return null;
            }
            int start = Offsets.length(stored);
            return Keeper.toWords(stored, start, stored.length - start);
        }

        @Override
        public void store(long[] state) {
            changed = state;
        }

        @Override
        public void remove() {
            changed = null;
            keys.put(key, null);
        }

        @Override
        public void schedule(long deadline) {
            deadlines.add(deadline, key);
        }

        @Override
        public void onExpired(long[] state) {
            counts.keysExpired.increment();
            // An earlier rule's key can be dead before its deadline under this one.
            long latest = Math.max(time.watermark(), rowTime);
            report(state, Silence.Kind.EXPIRED, Math.min(keeper.judge().deadline(state), latest));
        }

        @Override
        public void onSilent(long[] state, long since) {
            counts.silences.increment();
            report(state, Silence.Kind.SILENT, since);
        }

        @Override
        public void onSilenceEnded(long eventTime) {
            report(Objects.requireNonNull(changed), Silence.Kind.RESUMED, eventTime);
        }

        @Override
        public void onLoss(long first, long last) {
            counts.losses.increment();
            losses.accept(new Loss(keeper.key(key), keeper.maximum(Objects.requireNonNull(changed)), first, last));
        }

        private void report(long[] state, Silence.Kind kind, long time) {
            silences.accept(new Silence(keeper.key(key), keeper.maximum(state), kind, time));
        }
    }
}
