package dev.highwater.bench;

import java.util.HashMap;
import java.util.Map;

/** What a good engineer writes in an afternoon: a {@code HashMap} of mutable states and a queue of deadlines. */
public final class Baseline implements Contender {
    private final Map<Long, LongState> states = new HashMap<>();
    private final LazyDeadlines<LongState> deadlines;

    public Baseline(Workload workload) {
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
        if (state != null) {
            return state.offer(order, watermark);
        }
        state = new LongState(key, order, watermark);
        states.put(key, state);
        deadlines.add(state);
        return true;
    }
}
