package dev.highwater;

import dev.highwater.internal.KeyTable;
import dev.highwater.internal.NarrowTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Feeds a pipeline with rows that come as three longs, by its {@link Shortcut} where there is no listener to tell. */
final class LongRows {
    // Arrays go a block at a time, in separate passes: hash, touch, find, judge. Each pass is a short loop whose steps
    // do not wait for one another, which is faster than taking each row through all four.

    private static final int BLOCK = Prefetcher.BLOCK;

    /** Carries the clock reading for the next rows, and any row that goes the long way. */
    final Entry entry = new Entry();

    private final Pipeline pipeline;
    private final KeyTable table;
    private final @Nullable Shortcut shortcut;
    private final Prefetcher prefetcher;
    private final long orderFlip;
    private final boolean usesEventTime;

    private final long[] keys = new long[BLOCK];
    private final long[] orders = new long[BLOCK];
    private final long[] times = new long[BLOCK];
    private final long[] hashes;
    private final int[] slots = new int[BLOCK];
    private final boolean[] passed = new boolean[BLOCK];

    LongRows(Pipeline pipeline, boolean hasListener) {
        this.pipeline = pipeline;
        table = pipeline.table;
        shortcut = hasListener ? null : pipeline.shortcut;
        prefetcher = new Prefetcher(table);
        hashes = prefetcher.hashes;
        orderFlip = pipeline.rule.layout.order.flips[0];
        usesEventTime = pipeline.rule.usesEventTime();
        Arrays.fill(times, Times.NONE);
    }

    static boolean fit(Rule rule) {
        return isLong(rule.layout.key) && isLong(rule.layout.order) && !rule.isPartitioned() && !rule.hasClockInRows();
    }

    /** Passes the usual row without a step that could fail or run a user's code, or returns false for {@link #offer}. */
    boolean tryPass(long key, long order, long eventTime) {
        return shortcut != null
                && pipeline.canPutOffSweep()
                && shortcut.tryPass(key, order ^ orderFlip, usesEventTime ? eventTime : Times.NONE);
    }

    int offer(long key, long order, long eventTime) {
        int outcome = judge(table.hasher().of(key), key, order ^ orderFlip, usesEventTime ? eventTime : Times.NONE);
        pipeline.keepPace(1);
        return outcome;
    }

    /** Returns how many passed. */
    int offer(long[] allKeys, long[] allOrders, long[] allTimes, boolean[] allPassed, int from, int to) {
        long passedBefore = pipeline.counters.rows(Verdict.PASS);
        for (int start = from, count; start < to; start += count) {
            count = Math.min(BLOCK, to - start);
            System.arraycopy(allKeys, start, keys, 0, count);
            System.arraycopy(allOrders, start, orders, 0, count);
            if (usesEventTime) {
                System.arraycopy(allTimes, start, times, 0, count);
            }
            judgeBlock(count);
            System.arraycopy(passed, 0, allPassed, start, count);
            pipeline.keepPace(count);
        }
        return (int) (pipeline.counters.rows(Verdict.PASS) - passedBefore);
    }

    private void judgeBlock(int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = table.hasher().of(keys[i]);
            orders[i] ^= orderFlip;
        }
        prefetcher.touch(count);
        long slotsFoundAt = -1;
        for (int i = 0; i < count; i++) {
            if (shortcut != null) {
                if (slotsFoundAt != table.moves()) {
                    slotsFoundAt = table.moves();
                    NarrowTable.guessEach(table, hashes, keys, slots, i, count);
                }
                i = passFound(shortcut, i, count);
            }
            if (i < count) {
                passed[i] = Outcome.passed(judge(hashes[i], keys[i], orders[i], times[i]));
            }
        }
    }

    /** Returns the index of the first row that is not simply passed. */
    private int passFound(Shortcut shortcut, int from, int count) {
        for (int i = from; i < count; i++) {
            if (slots[i] == KeyTable.ABSENT
                    || !shortcut.tryPass(table.segmentOf(hashes[i]), slots[i], orders[i], times[i])) {
                return i;
            }
            passed[i] = true;
        }
        return count;
    }

    private int judge(long hash, long key, long order, long eventTime) {
        int outcome = shortcut == null ? Outcome.UNDECIDED : shortcut.judge(hash, key, order, eventTime);
        if (outcome != Outcome.UNDECIDED) {
            pipeline.count(outcome, eventTime);
            return outcome;
        }
        Encoding.setWord(entry.key, key);
        Encoding.setWord(entry.order, order);
        entry.eventTime = eventTime;
        return pipeline.offer(entry);
    }

    private static boolean isLong(Layout.Tuple tuple) {
        return tuple.columns.length == 1 && tuple.columns[0].type() == Column.Type.INT64;
    }
}
