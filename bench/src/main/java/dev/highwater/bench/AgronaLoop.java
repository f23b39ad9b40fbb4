package dev.highwater.bench;

import org.agrona.collections.Long2ObjectHashMap;

/** The rival for long keys: Agrona's primitive-keyed map of mutable states, and a queue of deadlines. */
public final class AgronaLoop implements Contender {
    private final Long2ObjectHashMap<LongState> states = new Long2ObjectHashMap<>();
    private final LazyDeadlines<LongState> deadlines;

    private static final class LongState extends LazyDeadlines.Timed {
        final long key;
        long maximum = Long.MIN_VALUE;

        LongState(long key) {
            this.key = key;
        }
    }

    public AgronaLoop(Workload workload) {
        deadlines = new LazyDeadlines<>(workload.expiry(), state -> states.remove(state.key));
    }

    @Override
    public long judge(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            passed += offer(rows.keys[i], rows.orders[i], rows.times[i]) ? 1 : 0;
        }
        return passed;
    }

    public boolean offer(long key, long order, long eventTime) {
        long watermark = deadlines.advance(eventTime);
        LongState state = states.get(key);
        if (state == null) {
            state = admit(key, watermark);
        }
        state.seen = watermark;
        if (order < state.maximum) {
            return false;
        }
        state.maximum = order;
        return true;
    }

    private LongState admit(long key, long watermark) {
        var state = new LongState(key);
        state.seen = watermark;
        states.put(key, state);
        deadlines.add(state);
        return state;
    }
}
