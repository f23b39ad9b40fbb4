package dev.highwater.bench;

import org.agrona.collections.Long2ObjectHashMap;

/** The baseline with Agrona's primitive-keyed map in place of {@code HashMap}. Long keys only. */
final class AgronaMap implements Contender {
    private final Long2ObjectHashMap<LongState> states = new Long2ObjectHashMap<>();
    private final LazyDeadlines<LongState> deadlines;

    AgronaMap(Workload workload) {
        deadlines = new LazyDeadlines<>(workload.expiry(), state -> states.remove(state.key));
    }

    @Override
    public long judge(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            long watermark = deadlines.advance(rows.times[i]);
            LongState state = states.get(rows.keys[i]);
            if (state == null) {
                state = new LongState(rows.keys[i], rows.orders[i], watermark);
                states.put(state.key, state);
                deadlines.add(state);
            }
            passed += state.offer(rows.orders[i], watermark) ? 1 : 0;
        }
        return passed;
    }
}
