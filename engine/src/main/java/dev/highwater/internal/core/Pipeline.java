package dev.highwater.internal.core;

import dev.highwater.StateException;
import dev.highwater.Store;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.format.SavedKeys;
import dev.highwater.internal.format.SavedRule;
import dev.highwater.internal.format.SavedState;
import dev.highwater.internal.rule.Decision;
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
 * One filter: puts its parts together, gives rows to its {@link #judge}, and does whatever is not a row. One thread only.
 * After an exception it is good for nothing but {@link #close}.
 */
public final class Pipeline implements AutoCloseable {
    private static final Stamper<TableJudge> JUDGES = new Stamper<>(TableJudge.class, TableJudgeTemplate.class);

    public final TableJudge judge;
    public final KeyTable table;

    final Plan plan;
    final Sweeper sweeper;

    private final Tally tally;
    private final Memory memory;
    private final Timeline timeline;
    private final @Nullable Journal journal;
    private final Reporter reporter;
    private boolean ended;

    private Pipeline(Setup setup, Tally tally, Memory memory) {
        this.tally = tally;
        this.memory = memory;
        plan = setup.plan();
        timeline = new Timeline(plan, tally);
        table = new KeyTable(memory, new KeyHash(setup.seed()), SlotFormat.of(plan.key().width, plan.order().width));
        if (plan.shape().has(Shape.REPLACES_DEAD)) {
            table.ages.keepNear(plan.decision().maxKeys());
        }
        Store store = setup.store();
        journal = store == null ? null : new Journal(store, plan, timeline);
        reporter = new Reporter(setup, table, tally, journal);
        sweeper = new Sweeper(plan.decision().expiry(), table, memory, reporter, tally);
        var intake = new Intake(plan.decision(), timeline, tally);
        judge = JUDGES.create(setup.stamped() ? setup.shape() : null, setup, intake, table, sweeper, reporter, tally);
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
            case FORGET -> sweeper.forget(entry);
            case FORGET_ALL -> forgetAll(false);
            case RESET -> forgetAll(true);
            case END_OF_INPUT -> end();
            case SNAPSHOT -> snapshot(Objects.requireNonNull(request));
            default -> {}
        }
    }

    /** Takes a clock reading made while no row was waiting, and returns whether the watermark rose. */
    public boolean tick(long reading) {
        if (ended) {
            return false;
        }
        long before = timeline.watermark();
        timeline.tick(reading);
        boolean rose = timeline.watermark() != before;
        if (rose) {
            reporter.storeProgress();
            catchUp();
        }
        return rose;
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

    /** Gives the entry its key's maximum as its order, if that key is alive. Renews nothing. */
    public boolean readMaximum(Entry key) {
        long hash = table.hash(key);
        LongBuffer words = table.wordsOf(hash);
        int slot = table.find(words, hash, key);
        if (slot < 0 || sweeper.isDead(words, slot)) {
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
        reporter.advanceTo(timeline.watermark());
    }

    private void prepare(Setup setup) {
        table.reserve(setup.reservedKeys(), setup.reservedSpillBytes());
        sweeper.reserve(setup.reservedKeys());
        SavedState saved = setup.saved();
        if (saved != null) {
            saved.rule().requireCompatible(plan);
            timeline.restore(saved.timeline(), saved.rule().timing());
            saved.keys().forEach(newRestorer());
        }
        if (journal != null) {
            journal.open(setup.storeOpener(), newRestorer());
        }
        reporter.resumeAt(timeline.watermark());
        judge.tableGrew();
    }

    /** Keys that a shorter expiry has killed are taken in too, to be reported, but do not count towards the limit. */
    private SavedKeys.Reader newRestorer() {
        Entry life = plan.newEntry();
        Decision decision = plan.decision();
        long[] alive = {0};
        return (key, maximum, seen) -> {
            if (!decision.expiry().hasExpired(seen, timeline.watermark()) && decision.isFull(alive[0]++)) {
                throw new StateException("the saved state has more live keys than the limit of " + decision.maxKeys()
                        + ". Raise the key limit, or start afresh.");
            }
            life.key.set(key);
            life.order.set(maximum);
            long hash = table.hash(life);
            table.insert(hash, table.format.freeSlotFor(table.wordsOf(hash), hash), life, seen);
            sweeper.watch(hash, seen);
        };
    }

    private void forgetAll(boolean reset) {
        sweepAll();
        if (reset) {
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
        timeline.end();
        catchUp();
        sweepAll();
    }

    private void snapshot(SnapshotRequest request) {
        sweepAll();
        try {
            request.complete(capture(request.position));
        } catch (StateException e) {
            request.refuse(e);
        } catch (OutOfMemoryError e) {
            request.refuse(new StateException("the heap has no room for " + table.size() + " keys. Raise -Xmx.", e));
        }
    }

    /** Every key in the table must be alive. */
    private SavedState capture(byte[] position) {
        ByteBuffer saved = timeline.save();
        byte[] time = new byte[saved.remaining()];
        saved.get(time);
        var packer = new SavedKeys.Packer();
        Entry life = plan.newEntry();
        table.forEach((words, slot) -> {
            table.read(words, slot, life);
            packer.add(life.key.packed(), life.order.packed(), life.eventTime());
        });
        return new SavedState(SavedRule.of(plan), time, position, packer.finish());
    }
}
