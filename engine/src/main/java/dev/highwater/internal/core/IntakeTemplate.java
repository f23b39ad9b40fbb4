package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.table.KeyHash;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Prefetcher;
import dev.highwater.internal.time.Timeline;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Steps 1 to 4, and the ways to them. The {@link Stamper} copies this class for each shape of rule. */
final class IntakeTemplate implements Intake {
    private static final @Nullable Shape STAMPED = Stamper.shapeOf(MethodHandles.lookup());

    private final Shape unstamped;
    private final Decision decision;
    private final Timeline timeline;
    private final TableJudge judge;
    private final KeyHash hasher;
    private final Prefetcher prefetcher;
    private final Entry longs;
    private final long orderFlip;

    IntakeTemplate(Setup setup, Timeline timeline, KeyTable table, TableJudge judge) {
        this.timeline = timeline;
        this.judge = judge;
        unstamped = setup.shape();
        decision = setup.plan().decision();
        hasher = table.hasher;
        prefetcher = new Prefetcher(table);
        longs = setup.plan().newEntry();
        orderFlip = decision.firstFlip();
    }

    @Override
    public int offer(Entry row, long hash) {
        long eventTime = row.eventTime();
        if (shape().has(Shape.USES_CLOCK)) {
            timeline.observeClock(row.clock());
            if (decision.isFuture(eventTime, timeline.clock())) {
                return judge.drop(row, hash, Outcome.FUTURE, timeline.watermark());
            }
        }
        long watermark =
                timeline.isPlain() ? timeline.reportPlain(eventTime) : timeline.report(row.partition(), eventTime);
        return Decision.dropsAsLate(shape(), eventTime, watermark)
                ? judge.drop(row, hash, Outcome.LATE, watermark)
                : judge.judge(row, hash, watermark);
    }

    @Override
    public int offer(Entry row) {
        return offer(row, judge.hash(row));
    }

    @Override
    public long hash(Entry row) {
        return judge.hash(row);
    }

    @Override
    public int offer(long key, long order, long eventTime, long clock) {
        return offer(fill(key, order, eventTime, clock));
    }

    @Override
    public int offer(long[] keys, long[] orders, long[] eventTimes, long clock, boolean[] passed, int from, int to) {
        int total = 0;
        for (int start = from, count; start < to; start += count) {
            count = Math.min(Prefetcher.BLOCK, to - start);
            prefetch(keys, start, count);
            total += offerBlock(keys, orders, eventTimes, clock, passed, start, count);
        }
        return total;
    }

    private int offerBlock(
            long[] keys, long[] orders, long[] eventTimes, long clock, boolean[] passed, int start, int count) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            Entry row = fill(keys[start + i], orders[start + i], eventTimes[start + i], clock);
            boolean passes = Outcome.passed(offer(row, row.hasInlineKey() ? prefetcher.hashes[i] : hash(row)));
            passed[start + i] = passes;
            total += passes ? 1 : 0;
        }
        return total;
    }

    /** Hashes in place, because only a loop with one index is vectorised. */
    private void prefetch(long[] keys, int from, int count) {
        long[] hashes = prefetcher.hashes;
        System.arraycopy(keys, from, hashes, 0, count);
        for (int i = 0; i < count; i++) {
            hashes[i] = hasher.of(hashes[i]);
        }
        prefetcher.touch(count);
    }

    private Entry fill(long key, long order, long eventTime, long clock) {
        Entry row = longs;
        if (shape().has(Shape.USES_CLOCK)) {
            row.clock(clock);
        }
        if (shape().has(Shape.USES_EVENT_TIME)) {
            row.eventTime(eventTime);
        }
        row.setPair(key, order ^ orderFlip);
        return row;
    }

    private Shape shape() {
        return STAMPED == null ? unstamped : STAMPED;
    }
}
