package dev.highwater.bench.chronicle;

import dev.highwater.bench.Contender;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.util.Objects;
import java.util.PriorityQueue;
import net.openhft.chronicle.core.values.LongValue;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.values.Values;

/**
 * The rule written by hand on a persisted Chronicle Map, with a queue of deadlines that is refiled lazily. It takes the
 * fastest route: a flyweight that writes in place, with no checksums. So a kill can leave half an update.
 */
public final class PlainChronicle implements Contender {
    private final ScratchDirectory directory = ScratchDirectory.create();
    private final PriorityQueue<Deadline> deadlines = new PriorityQueue<>();
    private final ChronicleMap<LongValue, State> map;
    private final LongValue probe;
    private final State stored;
    private final State fresh;
    private final long expiry;
    private long watermark = Long.MIN_VALUE;

    /** Chronicle implements this over an entry's bytes. */
    public interface State {
        long getSeen();

        void setSeen(long seen);

        long getMaximum();

        void setMaximum(long maximum);
    }

    private static final class Deadline implements Comparable<Deadline> {
        final long key;
        long time;

        Deadline(long key, long time) {
            this.key = key;
            this.time = time;
        }

        @Override
        public int compareTo(Deadline other) {
            return Long.compare(time, other.time);
        }
    }

    public PlainChronicle(Workload workload) throws IOException {
        // Before any of Chronicle's classes loads, or it would report its use to its makers.
        System.setProperty("chronicle.analytics.disable", "true");
        System.setProperty("chronicle.announcer.disable", "true");
        probe = Values.newHeapInstance(LongValue.class);
        stored = Values.newNativeReference(State.class);
        fresh = Values.newHeapInstance(State.class);
        expiry = workload.expiry();
        map = ChronicleMap.of(LongValue.class, State.class)
                .entries(workload.liveKeys())
                .checksumEntries(false)
                .putReturnsNull(true)
                .removeReturnsNull(true)
                .createPersistedTo(directory.path().resolve("keys").toFile());
    }

    @Override
    public long judge(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            passed += offer(rows.keys[i], rows.orders[i], rows.times[i]) ? 1 : 0;
        }
        return passed;
    }

    @Override
    public void close() {
        try (directory) {
            map.close();
        }
    }

    private boolean offer(long key, long order, long eventTime) {
        watermark = Math.max(watermark, eventTime);
        expire();
        probe.setValue(key);
        State state = map.getUsing(probe, stored);
        if (state == null) {
            fresh.setSeen(watermark);
            fresh.setMaximum(order);
            map.put(probe, fresh);
            deadlines.add(new Deadline(key, watermark + expiry));
            return true;
        }
        state.setSeen(watermark);
        if (order < state.getMaximum()) {
            return false;
        }
        state.setMaximum(order);
        return true;
    }

    private void expire() {
        for (Deadline due = deadlines.peek(); due != null && due.time <= watermark; due = deadlines.peek()) {
            deadlines.remove();
            probe.setValue(due.key);
            due.time = Objects.requireNonNull(map.getUsing(probe, stored)).getSeen() + expiry;
            if (due.time <= watermark) {
                map.remove(probe);
            } else {
                deadlines.add(due);
            }
        }
    }
}
