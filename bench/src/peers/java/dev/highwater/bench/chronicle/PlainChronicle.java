package dev.highwater.bench.chronicle;

import dev.highwater.bench.Contender;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.util.Objects;
import java.util.PriorityQueue;
import net.openhft.chronicle.core.values.LongValue;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import net.openhft.chronicle.values.Values;

/**
 * The rule written by hand on a persisted Chronicle Map, with a queue of deadlines that is refiled lazily. It takes the
 * fastest route: a flyweight that writes in place, with no checksums. So a kill can leave half an update.
 */
public final class PlainChronicle implements Contender {
    private final ScratchDirectory directory = ScratchDirectory.create();
    private final Table<?> table;

    /** Chronicle implements this over an entry's bytes. */
    public interface State {
        long getSeen();

        void setSeen(long seen);

        long getMajor();

        void setMajor(long major);

        int getMinor();

        void setMinor(int minor);
    }

    public PlainChronicle(Workload workload) throws IOException {
        System.setProperty("chronicle.analytics.disable", "true");
        System.setProperty("chronicle.announcer.disable", "true");
        table = workload.isText() ? new TextTable(workload, directory) : new LongTable(workload, directory);
    }

    @Override
    public long judge(RowBlock rows) {
        long passed = 0;
        for (int i = 0; i < rows.count; i++) {
            passed += table.offer(rows, i) ? 1 : 0;
        }
        return passed;
    }

    @Override
    public void close() {
        try (directory) {
            table.close();
        }
    }

    private static final class Deadline<K> implements Comparable<Deadline<K>> {
        final K key;
        long time;

        Deadline(K key, long time) {
            this.key = key;
            this.time = time;
        }

        @Override
        public int compareTo(Deadline<K> other) {
            return Long.compare(time, other.time);
        }
    }

    private abstract static class Table<K> {
        private final ChronicleMap<K, State> map;
        private final PriorityQueue<Deadline<K>> deadlines = new PriorityQueue<>();
        private final State stored = Values.newNativeReference(State.class);
        private final State fresh = Values.newHeapInstance(State.class);
        private final long expiry;
        private long watermark = Long.MIN_VALUE;

        Table(ChronicleMapBuilder<K, State> builder, Workload workload, ScratchDirectory directory) throws IOException {
            expiry = workload.expiry();
            map = builder.entries(workload.liveKeys())
                    .checksumEntries(false)
                    .putReturnsNull(true)
                    .removeReturnsNull(true)
                    .createPersistedTo(directory.path().resolve("keys").toFile());
        }

        abstract boolean offer(RowBlock rows, int i);

        /** A copy of a reused key, for the queue to keep. */
        abstract K keep(K key);

        final boolean offer(K key, long major, int minor, long eventTime) {
            watermark = Math.max(watermark, eventTime);
            expire();
            State state = map.getUsing(key, stored);
            if (state == null) {
                map.put(key, pass(fresh, major, minor));
                deadlines.add(new Deadline<>(keep(key), watermark + expiry));
            } else if (major < state.getMajor() || (major == state.getMajor() && minor < state.getMinor())) {
                state.setSeen(watermark);
                return false;
            } else {
                pass(state, major, minor);
            }
            return true;
        }

        final void close() {
            map.close();
        }

        private State pass(State state, long major, int minor) {
            state.setSeen(watermark);
            state.setMajor(major);
            state.setMinor(minor);
            return state;
        }

        private void expire() {
            for (var due = deadlines.peek(); due != null && due.time <= watermark; due = deadlines.peek()) {
                deadlines.remove();
                due.time = Objects.requireNonNull(map.getUsing(due.key, stored)).getSeen() + expiry;
                if (due.time <= watermark) {
                    map.remove(due.key);
                } else {
                    deadlines.add(due);
                }
            }
        }
    }

    private static final class LongTable extends Table<LongValue> {
        private final LongValue probe = Values.newHeapInstance(LongValue.class);

        LongTable(Workload workload, ScratchDirectory directory) throws IOException {
            super(ChronicleMap.of(LongValue.class, State.class), workload, directory);
        }

        @Override
        boolean offer(RowBlock rows, int i) {
            probe.setValue(rows.keys[i]);
            return offer(probe, rows.orders[i], 0, rows.times[i]);
        }

        @Override
        LongValue keep(LongValue key) {
            LongValue copy = Values.newHeapInstance(LongValue.class);
            copy.setValue(key.getValue());
            return copy;
        }
    }

    /** The key is one character for the venue, then the name. */
    private static final class TextTable extends Table<CharSequence> {
        private final StringBuilder probe = new StringBuilder();

        TextTable(Workload workload, ScratchDirectory directory) throws IOException {
            super(ChronicleMap.of(CharSequence.class, State.class).averageKeySize(16), workload, directory);
        }

        @Override
        boolean offer(RowBlock rows, int i) {
            probe.setLength(0);
            probe.append((char) ('0' + rows.venues[i])).append(rows.name(i));
            return offer(probe, rows.orders[i], rows.minors[i], rows.times[i]);
        }

        @Override
        CharSequence keep(CharSequence key) {
            return key.toString();
        }
    }
}
