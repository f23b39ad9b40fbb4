package dev.highwater;

import dev.highwater.internal.KeyHash;
import dev.highwater.internal.KeyTable;
import dev.highwater.internal.Memory;
import dev.highwater.internal.Segment;
import dev.highwater.internal.Words;
import org.jspecify.annotations.Nullable;

/**
 * The core behind both entrances: takes rows and commands in order, and drives the timeline, the keys, the sweeper and
 * the reports. One thread only. After an exception it is good for nothing but {@link #close}.
 */
final class Pipeline implements AutoCloseable {
    // A row leaves at most one wheel entry to look at, and an entry cascades a few times at most, so four looks a row
    // keep pace with any load.
    private static final int SWEEP_INTERVAL = Prefetcher.BLOCK;
    private static final int SWEEP_BUDGET = 4 * SWEEP_INTERVAL;

    final Rule rule;
    final KeyTable table;
    final Sweeper sweeper;
    final Counters counters;
    final @Nullable Shortcut shortcut;

    private final Memory memory;
    private final Decision decision;
    private final Timeline timeline;
    private final Keys keys;
    private final Reporter reporter;
    private final @Nullable Journal journal;
    private final boolean usesClock;
    private final Runnable onSwept = this::onSwept;
    private final KeyTable.Visitor onCleared = this::onCleared;

    private int rowsUntilSweep = SWEEP_INTERVAL;
    private boolean ended;

    private Pipeline(FilterBuilder<?> options, @Nullable Listener listener, Counters counters, Memory memory) {
        this.counters = counters;
        this.memory = memory;
        rule = options.rule;
        usesClock = rule.usesClock();
        decision = new Decision(rule);
        timeline = new Timeline(rule, counters);
        table = new KeyTable(
                memory, new KeyHash(options.seed), rule.layout.key.inlineWords, rule.layout.order.inlineWords);
        sweeper = new Sweeper(decision, table, memory, counters);
        keys = new Keys(rule, decision, table, sweeper);
        shortcut = rule.layout.isNarrow() && !usesClock && !rule.isPartitioned() && options.store == null
                ? new Shortcut(rule, decision, timeline, table, sweeper)
                : null;
        reporter = new Reporter(rule.layout, listener, counters, options.watermarkStep, keys.compared, sweeper);
        journal = options.store == null ? null : new Journal(options.store, rule, timeline);
    }

    /** Makes a pipeline with its saved state, if any. On failure nothing is left open. */
    static Pipeline open(FilterBuilder<?> options, @Nullable Listener listener, Counters counters) {
        var memory = new Memory(bytes -> counters.set(Counters.OFF_HEAP_BYTES, bytes));
        try {
            var pipeline = new Pipeline(options, listener, counters, memory);
            pipeline.prepare(options);
            return pipeline;
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
    }

    /** Takes one row through the rule and reports it. Whoever offers rows must also {@link #keepPace}. */
    int offer(Entry row) {
        int outcome = shortcut == null ? Outcome.UNDECIDED : judge(shortcut, row);
        if (outcome == Outcome.UNDECIDED) {
            outcome = judgeInFull(row);
        }
        count(outcome, row.eventTime);
        reporter.row(row, outcome, timeline.watermark());
        return outcome;
    }

    /** Reports a row that the shortcut passed, with the maximum and the watermark that it met. */
    void reportPassed(Entry row, long maximum, long watermark) {
        keys.compared.set(maximum);
        reporter.watermark(watermark);
        counters.countRows(Outcome.IN_ORDER, 1, watermark);
        reporter.row(row, Outcome.IN_ORDER, watermark);
    }

    void count(int outcome, long eventTime) {
        counters.countRow(outcome, eventTime, timeline.watermark());
    }

    /** Counts rows that the shortcut passed. */
    void countPassed(int rows) {
        counters.countRows(Outcome.IN_ORDER, rows, timeline.watermark());
    }

    long watermark() {
        return timeline.watermark();
    }

    /** Sweeps once for every block of rows. No more than a block may be offered between two calls. */
    void keepPace(int rows) {
        rowsUntilSweep -= rows;
        if (rowsUntilSweep <= 0) {
            rowsUntilSweep += SWEEP_INTERVAL;
            sweep(false);
        }
    }

    /** Counts a row towards the next sweep, unless that is due. */
    boolean tryPutOffSweep() {
        if (rowsUntilSweep <= 1) {
            return false;
        }
        rowsUntilSweep--;
        return true;
    }

    void execute(Entry command) {
        if (usesClock && command.clock != Times.NONE) {
            timeline.observeClock(command.clock);
        }
        switch (command.kind) {
            case ANNOUNCE -> {
                timeline.announce(command.partition, command.eventTime);
                counters.increment(Counters.ANNOUNCEMENTS);
            }
            case DECLARE -> timeline.declare(command.partition);
            case MARK_IDLE -> timeline.markIdle(command.partition);
            case REMOVE -> timeline.remove(command.partition);
            default -> {}
        }
        if (journal != null) {
            journal.advance();
        }
        reporter.watermark(timeline.watermark());
        switch (command.kind) {
            case FORGET -> forget(command.key);
            case FORGET_ALL -> forgetAll(false);
            case RESET -> forgetAll(true);
            case END_OF_INPUT -> end();
            case SNAPSHOT -> snapshot(command.takeRequest());
            default -> {}
        }
    }

    /** Takes a clock reading made while no row was waiting, and returns whether the watermark rose. */
    boolean tick(long reading) {
        if (ended) {
            return false;
        }
        long before = timeline.watermark();
        timeline.tick(reading);
        if (journal != null && timeline.watermark() != before) {
            journal.advance();
        }
        reporter.watermark(timeline.watermark());
        return timeline.watermark() != before;
    }

    /** Does a bounded amount of sweeping, and returns how much. */
    int sweep(boolean exact) {
        int work = sweeper.sweep(timeline.watermark(), SWEEP_BUDGET, exact, onSwept);
        counters.publish();
        return work;
    }

    /** Reports every key that is dead, and returns whether there was anything to look at. */
    boolean sweepAll() {
        boolean any = false;
        while (sweep(true) > 0) {
            any = true;
        }
        return any;
    }

    boolean readMaximum(Words key, Words into) {
        return keys.readMaximum(key, timeline.watermark(), into);
    }

    @Override
    public void close() {
        try {
            if (journal != null) {
                journal.close();
            }
        } finally {
            memory.close();
        }
    }

    private int judge(Shortcut shortcut, Entry row) {
        int outcome = shortcut.judge(row.key.first(), row.order.first(), row.eventTime);
        keys.compared.set(shortcut.compared);
        reporter.watermark(timeline.watermark());
        return outcome;
    }

    /** The row is stored before anything about it is reported. */
    private int judgeInFull(Entry row) {
        int outcome = judge(row);
        boolean endedLife = keys.takeEndedLife();
        if (journal != null) {
            store(journal, row, outcome, endedLife);
        }
        reporter.watermark(timeline.watermark());
        if (endedLife) {
            reporter.expired();
        }
        return outcome;
    }

    private int judge(Entry row) {
        if (usesClock) {
            timeline.observeClock(row.clock);
            if (decision.isFuture(row.eventTime, timeline.clock())) {
                return dropEarly(row, Outcome.FUTURE);
            }
        }
        long watermark = timeline.report(row.partition, row.eventTime);
        return decision.dropsAsLate(row.eventTime, watermark)
                ? dropEarly(row, Outcome.LATE)
                : keys.judge(row, watermark);
    }

    /** A key's expiry is reported before any later row of it, even one that never reaches its state. */
    private int dropEarly(Entry row, int outcome) {
        if (decision.expires()) {
            keys.endIfDead(row.key, timeline.watermark());
        }
        return outcome;
    }

    private void prepare(FilterBuilder<?> options) {
        table.reserve(options.reservedKeys, options.reservedSpillBytes);
        if (options.reservedKeys > 0) {
            sweeper.reserve(options.reservedKeys);
        }
        if (options.snapshot != null) {
            options.snapshot.restore(rule, timeline, keys);
        }
        if (journal != null) {
            journal.open(keys);
        }
        reporter.resumeAt(timeline.watermark());
    }

    private void store(Journal journal, Entry row, int outcome, boolean endedLife) {
        boolean touchedKey = Outcome.touchedKey(outcome);
        if (touchedKey) {
            journal.put(row.key, Outcome.passed(outcome) ? row.order : keys.compared, keys.seen());
        } else {
            journal.advance();
        }
        if (endedLife && (!touchedKey || Encoding.mismatch(row.key, sweeper.endedKey) >= 0)) {
            journal.remove(sweeper.endedKey);
        }
    }

    private void onSwept() {
        if (journal != null) {
            journal.remove(sweeper.endedKey);
        }
        reporter.expired();
    }

    private void forget(Words key) {
        long hash = table.hasher().of(key);
        Segment segment = table.segmentOf(hash);
        int slot = table.find(segment, hash, key);
        if (slot != KeyTable.ABSENT) {
            boolean dead = decision.hasExpired(KeyTable.seen(segment, slot), timeline.watermark());
            sweeper.forget(segment, slot);
            if (journal != null) {
                journal.remove(key);
            }
            if (dead) {
                reporter.expired();
            } else {
                reporter.forgotten();
            }
        }
    }

    private void forgetAll(boolean reset) {
        sweepAll();
        if (reset) {
            timeline.reset();
        }
        if (journal != null) {
            journal.clear();
        }
        table.forEach(onCleared);
        sweeper.clear();
        if (reset) {
            reporter.reset();
        }
    }

    private void onCleared(Segment segment, int slot) {
        sweeper.noteEnded(segment, slot);
        reporter.forgotten();
    }

    /** The end of time is never stored, so that a store can be opened for more input. */
    private void end() {
        ended = true;
        timeline.end();
        reporter.watermark(timeline.watermark());
        sweepAll();
    }

    private void snapshot(SnapshotRequest request) {
        sweepAll();
        try {
            request.complete(Snapshot.capture(rule, timeline, table, request.position));
        } catch (StateException e) {
            request.refuse(e);
        } catch (OutOfMemoryError e) {
            request.refuse(new StateException("the heap has no room for " + table.size() + " keys. Raise -Xmx.", e));
        }
    }
}
