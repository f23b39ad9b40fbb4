package dev.highwater;

import dev.highwater.internal.KeyHash;
import org.jspecify.annotations.Nullable;

/** Feeds a pipeline with rows that come as three longs, by its {@link Shortcut} where there is no listener to tell. */
final class LongRows {
    /** Stands for a place where there is no shortcut to give one. */
    private static final int NOT_TRIED = Integer.MAX_VALUE;

    /** Carries the clock reading for the next rows, and any row that goes the long way. */
    final Entry entry = new Entry();

    private final Pipeline pipeline;
    private final KeyHash hasher;
    private final @Nullable Shortcut shortcut;
    private final Prefetcher prefetcher;
    private final long orderFlip;
    private final boolean usesEventTime;

    /** The place of the row that ended the last {@link #passRun}. */
    private int stoppedAt;

    LongRows(Pipeline pipeline, boolean hasListener) {
        this.pipeline = pipeline;
        hasher = pipeline.table.hasher();
        shortcut = hasListener ? null : pipeline.shortcut;
        prefetcher = new Prefetcher(pipeline.table);
        orderFlip = pipeline.rule.layout.order.flips[0];
        usesEventTime = pipeline.rule.usesEventTime();
    }

    static boolean fit(Rule rule) {
        return isLong(rule.layout.key) && isLong(rule.layout.order) && !rule.isPartitioned() && !rule.hasClockInRows();
    }

    /** Like {@link Shortcut#tryPass}. It runs no code of the user's. */
    int tryPass(long key, long order, long eventTime) {
        return tryPass(hasher.of(key), key, order, eventTime);
    }

    private int tryPass(long hash, long key, long order, long eventTime) {
        return shortcut == null ? NOT_TRIED : shortcut.tryPass(hash, key, order ^ orderFlip, timeOf(eventTime));
    }

    /** Takes the row for which {@link #tryPass} has just returned this place, counts it, and gives its outcome. */
    int finish(int place, long key, long order, long eventTime) {
        long time = timeOf(eventTime);
        int outcome = shortcut == null
                ? Outcome.UNDECIDED
                : shortcut.finish(place, hasher.of(key), key, order ^ orderFlip, time);
        if (outcome != Outcome.UNDECIDED) {
            pipeline.count(outcome, time);
            return outcome;
        }
        Encoding.setWord(entry.key, key);
        Encoding.setWord(entry.order, order ^ orderFlip);
        entry.eventTime = time;
        return pipeline.offer(entry);
    }

    /** Returns how many passed. */
    int offer(long[] keys, long[] orders, long[] times, boolean[] passed, int from, int to) {
        long passedBefore = pipeline.counters.rows(Verdict.PASS);
        for (int start = from, end; start < to; start = end) {
            end = start + Math.min(Prefetcher.BLOCK, to - start);
            hash(keys, start, end - start);
            prefetcher.touch(end - start);
            offerBlock(keys, orders, times, passed, start, end);
            pipeline.keepPace(end - start);
        }
        return (int) (pipeline.counters.rows(Verdict.PASS) - passedBefore);
    }

    /** In place, because only a loop with one index is vectorised. */
    private void hash(long[] keys, int from, int count) {
        long[] hashes = prefetcher.hashes;
        System.arraycopy(keys, from, hashes, 0, count);
        for (int i = 0; i < count; i++) {
            hashes[i] = hasher.of(hashes[i]);
        }
    }

    private void offerBlock(long[] keys, long[] orders, long[] times, boolean[] passed, int blockStart, int to) {
        for (int from = blockStart, stop; from < to; from = stop + 1) {
            stop = passRun(keys, orders, times, passed, blockStart, from, to);
            pipeline.countPassed(stop - from);
            if (stop == to) {
                return;
            }
            passed[stop] = Outcome.passed(finish(stoppedAt, keys[stop], orders[stop], times[stop]));
        }
    }

    /** Returns the index of the first row that does not simply pass. With no call in the loop, fields load once. */
    private int passRun(long[] keys, long[] orders, long[] times, boolean[] passed, int blockStart, int from, int to) {
        for (int i = from; i < to; i++) {
            int place = tryPass(prefetcher.hashes[i - blockStart], keys[i], orders[i], times[i]);
            if (place != Shortcut.PASSED) {
                stoppedAt = place;
                return i;
            }
            passed[i] = true;
        }
        return to;
    }

    private long timeOf(long eventTime) {
        return usesEventTime ? eventTime : Times.NONE;
    }

    private static boolean isLong(Layout.Tuple tuple) {
        return tuple.columns.length == 1 && tuple.columns[0].type() == Column.Type.INT64;
    }
}
