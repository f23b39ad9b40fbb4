package dev.highwater.bench;

import java.util.HashMap;
import java.util.Map;

/** The rival for text keys: a {@code HashMap} of mutable states and a queue of deadlines. */
final class HashMapLoop implements Contender {
    private final Map<Object, State> states = new HashMap<>();
    private final LazyDeadlines<State> deadlines;

    private record Key(String name, int venue) {}

    private static final class State extends LazyDeadlines.Timed {
        final Object key;
        long major = Long.MIN_VALUE;
        int minor;

        State(Object key) {
            this.key = key;
        }
    }

    HashMapLoop(Workload workload) {
        deadlines = new LazyDeadlines<>(workload.expiry(), state -> states.remove(state.key));
    }

    @Override
    public long judge(RowBlock rows) {
        return rows.workload.hasSymbols() ? judgeSymbols(rows) : judgeText(rows);
    }

    private long judgeSymbols(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            passed += offer(rows.names[i], rows.orders[i], 0, rows.times[i]) ? 1 : 0;
        }
        return passed;
    }

    private long judgeText(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            passed +=
                    offer(new Key(rows.name(i), rows.venues[i]), rows.orders[i], rows.minors[i], rows.times[i]) ? 1 : 0;
        }
        return passed;
    }

    boolean offer(Object key, long major, int minor, long eventTime) {
        long watermark = deadlines.advance(eventTime);
        State state = states.get(key);
        if (state == null) {
            state = new State(key);
            state.seen = watermark;
            states.put(key, state);
            deadlines.add(state);
        }
        state.seen = watermark;
        if (major < state.major || (major == state.major && minor < state.minor)) {
            return false;
        }
        state.major = major;
        state.minor = minor;
        return true;
    }
}
