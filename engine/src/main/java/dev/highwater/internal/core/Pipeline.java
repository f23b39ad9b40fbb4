package dev.highwater.internal.core;

import dev.highwater.StateException;
import dev.highwater.Store;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.format.SavedRows;
import dev.highwater.internal.format.SavedRule;
import dev.highwater.internal.format.SavedState;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.table.KeyHash;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Memory;
import dev.highwater.internal.table.SlotFormat;
import dev.highwater.internal.time.Timeline;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One filter: puts its parts together, gives rows to its {@link #inlet}, and does whatever is not a row. One thread only.
 * After an exception it is good for nothing but {@link #abandonHeld} and {@link #close}.
 */
public final class Pipeline implements AutoCloseable {
    private static final Stamper<TableJudge> JUDGES = new Stamper<>(TableJudge.class, TableJudgeTemplate.class);

    public final Inlet inlet;
    public final TableJudge judge;
    public final KeyTable table;

    final Plan plan;
    final Sweeper sweeper;

    private final Tally tally;
    private final Memory memory;
    private final Timeline timeline;
    private final @Nullable Journal journal;
    private final Reporter reporter;
    private final Holder holder;
    private final @Nullable Gaps gaps;
    private boolean ended;
    private boolean suspended;

    /** The held rows that came from a snapshot, less those that one has taken away. */
    private long carried;

    private Pipeline(Setup setup, Tally tally, Memory memory) {
        this.tally = tally;
        this.memory = memory;
        plan = setup.plan();
        timeline = new Timeline(plan, tally);
        table = new KeyTable(
                memory,
                new KeyHash(setup.seed()),
                SlotFormat.of(plan.key().width, plan.order().width, plan.shape().noteWords()));
        if (plan.shape().has(Shape.REPLACES_DEAD)) {
            table.ages.keepNear(plan.decision().maxKeys());
        }
        Store store = setup.store();
        journal = store == null ? null : new Journal(store, plan, timeline);
        reporter = new Reporter(setup, table, tally, journal);
        sweeper = new Sweeper(plan.decision(), table, memory, reporter, tally);
        var intake = new Intake(plan.decision(), timeline, tally);
        gaps = plan.shape().has(Shape.WAITS) ? new Gaps(setup, memory, sweeper, reporter, tally) : null;
        judge = JUDGES.create(setup.stamped() ? setup.shape() : null, setup, intake, sweeper, gaps, reporter, tally);
        Sorter sorter =
                plan.shape().has(Shape.SORTS) ? new Sorter(plan, memory, timeline, judge, reporter, tally) : null;
        inlet = sorter != null ? sorter : judge;
        holder = sorter != null ? sorter : Objects.requireNonNullElse(gaps, Holder.IDLE);
    }

    /** Makes a pipeline with its saved state, if any. On failure nothing is left open. */
    public static Pipeline open(Setup setup, Tally tally) {
        var memory = new Memory(bytes -> tally.set(Tally.OFF_HEAP_BYTES, bytes));
        try {
            var pipeline = new Pipeline(setup, tally, memory);
            pipeline.prepare(setup);
            return pipeline;
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
    }

    /**
     * Reports the dead keys of a restored state, if they take the table past the key limit, and returns whether it did.
     * To be called before the first row, on the thread that the listener expects.
     */
    public boolean shedExcess() {
        return plan.decision().isFull(table.size() - 1) && sweepAll();
    }

    /** A snapshot command comes with a request. */
    public void execute(Entry entry, @Nullable SnapshotRequest request) {
        Command command = Command.of(entry);
        holder.tick(entry.clock());
        if (plan.usesClock() && entry.clock() != Times.NONE) {
            timeline.observeClock(entry.clock());
        }
        switch (command) {
            case ANNOUNCE -> {
                timeline.announce(entry.partition(), entry.eventTime());
                tally.increment(Tally.ANNOUNCEMENTS);
            }
            case DECLARE -> timeline.declare(entry.partition());
            case MARK_IDLE -> timeline.markIdle(entry.partition());
            case REMOVE -> timeline.remove(entry.partition());
            default -> {}
        }
        reporter.storeProgress();
        catchUp();
        switch (command) {
            case FORGET -> {
                holder.release(entry);
                sweeper.forget(entry);
            }
            case FORGET_ALL -> forgetAll(false);
            case RESET -> forgetAll(true);
            case END_OF_INPUT -> end();
            case SNAPSHOT, SUSPEND -> snapshot(Objects.requireNonNull(request), command == Command.SUSPEND);
            case RELEASE_HELD -> releaseHeld();
            case SENT_THROUGH -> {
                Objects.requireNonNull(gaps).sentThrough(entry);
                judge.tableGrew();
            }
            case RESUME_AT -> {
                Objects.requireNonNull(gaps).resumeAt(entry);
                judge.tableGrew();
            }
            default -> {}
        }
    }

    /** Takes a clock reading made while no row was waiting, and returns whether anything came of it. */
    public boolean tick(long reading) {
        if (ended) {
            return false;
        }
        boolean served = holder.tick(reading);
        long before = timeline.watermark();
        if (plan.usesClock()) {
            timeline.tick(reading);
        }
        boolean rose = timeline.watermark() != before;
        if (rose) {
            reporter.storeProgress();
            catchUp();
        }
        return rose || served;
    }

    /** Lets go of every held row, as if it were due, and returns whether anything was held. */
    public boolean releaseHeld() {
        return !suspended && holder.releaseAll(true);
    }

    /** Reports all that is held or due. Should that fail, the rows that are still held are undelivered. */
    public void drain() {
        try {
            releaseHeld();
        } catch (RuntimeException | Error e) {
            abandonHeld();
            throw e;
        }
        sweepAll();
    }

    /** After a fault: reports every held row as undelivered. */
    public void abandonHeld() {
        if (!suspended) {
            holder.abandon(row -> {
                try {
                    reporter.undelivered(row);
                } catch (Throwable ignored) {
                    // The first fault is the one to report, and the remaining rows must still be offered.
                }
            });
        }
    }

    /** How many of the rows that were offered have been reported or are held. */
    public long rowsAccountedFor() {
        return tally.rows(null) + tally.get(Tally.ROWS_HELD) + tally.get(Tally.UNDELIVERED) - carried;
    }

    /** Does a bounded amount of sweeping, and returns how much. */
    public int sweep(boolean exact) {
        return sweeper.sweep(exact);
    }

    /** Reports every key that is dead, and returns whether there was anything to look at. */
    public boolean sweepAll() {
        boolean any = false;
        while (sweep(true) > 0) {
            any = true;
        }
        return any;
    }

    /** Gives the entry its key's maximum as its order, if that key is alive and has one. Renews nothing. */
    public boolean readMaximum(Entry key) {
        long hash = table.hash(key);
        LongBuffer words = table.wordsOf(hash);
        int slot = table.find(words, hash, key);
        if (slot < 0
                || sweeper.isDead(words, slot, tally.watermark())
                || table.format.has(words, slot, Notes.NO_MAXIMUM)) {
            return false;
        }
        table.readMaximum(words, slot, key);
        return true;
    }

    /** Makes the close leave the memory to the collector, as another thread may be using it. */
    public void abandonMemory() {
        memory.abandon();
    }

    @Override
    public void close() {
        try (memory) {
            if (journal != null) {
                journal.close();
            }
        }
    }

    /** Brings the watermark of steps 5 to 8 up to the stream's, when that has moved without a row. */
    private void catchUp() {
        holder.catchUp();
        reporter.advanceTo(timeline.watermark());
    }

    private void prepare(Setup setup) {
        table.reserve(setup.reservedKeys(), setup.reservedSpillBytes());
        sweeper.reserve(setup.reservedKeys());
        SavedState saved = setup.saved();
        if (saved != null) {
            saved.rule().requireCompatible(plan);
            timeline.restore(saved.timeline(), saved.rule().timing());
            saved.keys().forEach(new KeyCopier(plan, sweeper, timeline));
            if (saved.rows().areFor(plan.shape())) {
                holder.restore(
                        saved.rows(),
                        plan.timing().continuesClockOf(saved.rule().timing()));
                carried = saved.rows().count;
                tally.set(Tally.ROWS_HELD, carried);
            }
        }
        if (journal != null) {
            journal.open(setup.storeOpener(), new KeyCopier(plan, sweeper, timeline));
        }
        // A changed rule may have moved the watermark past held rows, and they must still climb to it.
        reporter.startAt(
                saved != null && carried > 0 ? Timeline.savedWatermark(saved.timeline()) : timeline.watermark());
        judge.tableGrew();
    }

    private void forgetAll(boolean reset) {
        holder.releaseAll(reset);
        sweepAll();
        if (reset) {
            holder.reset();
            timeline.reset();
        }
        reporter.allForgotten();
        sweeper.clear();
        if (reset) {
            reporter.reset();
        }
    }

    /** The end of time is never stored, so that a store can be opened for more input. */
    private void end() {
        ended = true;
        releaseHeld();
        timeline.end();
        catchUp();
        sweepAll();
    }

    private void snapshot(SnapshotRequest request, boolean suspends) {
        ended |= suspends;
        sweepAll();
        SavedState state;
        try {
            state = capture(request.position);
        } catch (StateException e) {
            request.refuse(e);
            return;
        } catch (OutOfMemoryError e) {
            String rows = tally.get(Tally.ROWS_HELD) == 0 ? "" : " and their held rows";
            request.refuse(new StateException(
                    "the heap has no room for " + table.size() + " keys" + rows + ". Raise -Xmx.", e));
            return;
        }
        reporter.snapshot(state);
        if (suspends) {
            suspended = true;
            carried -= state.rows().count;
            tally.set(Tally.ROWS_HELD, 0);
        }
        request.complete(state);
    }

    /** Every key in the table must be alive. */
    private SavedState capture(byte[] position) {
        ByteBuffer saved = timeline.save();
        byte[] time = new byte[saved.remaining()];
        saved.get(time);
        SavedRows rows = holder.save();
        SavedRule rule = SavedRule.of(plan).atLeast(rows.isEmpty() ? 1 : 2);
        return new SavedState(rule, time, position, new KeyCopier(plan, sweeper, timeline).save(), rows);
    }
}
