package dev.highwater.chronicle;

import static dev.highwater.Verdict.FULL;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.chronicle.Fixtures.ID;
import static dev.highwater.chronicle.Fixtures.NAME;
import static dev.highwater.chronicle.Fixtures.NOTE;
import static dev.highwater.chronicle.Fixtures.SEQUENCE;
import static dev.highwater.chronicle.Fixtures.longs;
import static dev.highwater.chronicle.Fixtures.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.highwater.Listener;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import dev.highwater.chronicle.Fixtures.State;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What holds wherever the state lives. */
abstract class StoreContract {
    OrderFilter filter;

    private Row row;

    /** Closes {@link #filter}, if there is one, and builds one that carries on from its state. */
    abstract OrderFilter resume(OrderFilter.Builder next);

    @AfterEach
    void close() {
        filter.close();
    }

    @Test
    void maximumAndWatermarkSurviveARestart() {
        start(longs(10));
        filter.offer(1, 5, 100);

        start(longs(10));
        assertThat(filter.counters().watermark()).isEqualTo(100);
        assertThat(filter.offer(1, 4, 101)).isEqualTo(OUT_OF_ORDER);
        assertThat(filter.offer(1, 5, 102)).isEqualTo(PASS);
    }

    @Test
    void droppedRowsRenewalSurvivesARestart() {
        start(longs(10));
        filter.offer(1, 5, 0);
        filter.offer(1, 4, 999);

        start(longs(10));
        assertThat(filter.offer(1, 4, 1998)).isEqualTo(OUT_OF_ORDER);
        assertThat(filter.offer(1, 4, 2998)).isEqualTo(PASS);
    }

    @Test
    void restoredKeysExpireWithoutBeingProbed() {
        start(longs(10));
        filter.offer(1, 5, 0);
        filter.offer(2, 5, 1);
        List<Long> expired = new ArrayList<>();

        filter = resume(OrderFilter.builder(longs(10).build()).listener(new Listener() {
            @Override
            public void onRow(RowView view, Verdict verdict) {}

            @Override
            public void onExpired(Values key, Values maximum) {
                expired.add(key.get(ID));
            }
        }));
        filter.announceWatermark(1000);
        filter.flush();
        assertThat(expired).containsExactly(1L);
    }

    @Test
    void keyLimitIsExactAndDeadKeysMakeRoom() {
        start(longs(5000));
        for (int key = 0; key < 5000; key++) {
            assertThat(filter.offer(key, 0, key == 0 ? 0 : 1)).isEqualTo(PASS);
        }
        assertThat(filter.offer(-1, 0, 1)).isEqualTo(FULL);

        start(longs(5000));
        assertThat(filter.offer(-1, 0, 999)).isEqualTo(FULL);
        assertThat(filter.offer(-1, 0, 1000)).isEqualTo(PASS);
        assertThat(filter.offer(-2, 0, 1000)).isEqualTo(FULL);
    }

    @Test
    void keyLimitMayChangeWhileTheLiveKeysFit() {
        start(longs(2));
        filter.offer(1, 5, 0);
        filter.offer(2, 5, 0);

        start(longs(20_000));
        assertThat(filter.offer(3, 5, 0)).isEqualTo(PASS);
        State state = State.of(filter);

        assertThatThrownBy(() -> start(longs(2)))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("more live keys than the limit of 2");
        start(longs(3));
        assertThat(State.of(filter)).isEqualTo(state);
    }

    @Test
    void longerExpiryKeepsLiveKeysAndRevivesNoDeadOnes() {
        start(longs(10));
        filter.offer(1, 5, 0);
        filter.offer(2, 5, 1000);

        start(longs(10).expireAfter(Duration.ofHours(1)));
        assertThat(filter.offer(1, 4, 5000)).isEqualTo(PASS);
        assertThat(filter.offer(2, 4, 5000)).isEqualTo(OUT_OF_ORDER);
    }

    @Test
    void forgettingSurvivesARestart() {
        start(longs(10));
        filter.offer(1, 5, 7);
        filter.offer(2, 5, 7);
        filter.forget(row.set(ID, 1));

        start(longs(10));
        assertThat(State.of(filter).keys()).containsOnlyKeys("{id=2}");
        filter.forgetAll();

        start(longs(10));
        assertThat(State.of(filter)).isEqualTo(new State(7, Map.of()));
        filter.offer(1, 5, 7);
        filter.reset();

        start(longs(10));
        assertThat(State.of(filter)).isEqualTo(new State(WatermarkPolicy.NONE, Map.of()));
    }

    @Test
    void partitionsSurviveARestart() {
        start(longs(10).partitions(0, 1));
        filter.offer(row.set(ID, 1).set(SEQUENCE, 0).partition(0).eventTime(500));
        filter.offer(row.set(ID, 1).set(SEQUENCE, 0).partition(1).eventTime(100));

        start(longs(10).partitions(0, 1));
        filter.offer(row.set(ID, 1).set(SEQUENCE, 0).partition(1).eventTime(900));
        assertThat(filter.counters().watermark()).isEqualTo(500);
    }

    @Test
    void extremeAndNullValuesSurviveARestart() {
        start(longs(10));
        filter.offer(Long.MIN_VALUE, Long.MIN_VALUE, 0);
        filter.offer(Long.MAX_VALUE, Long.MAX_VALUE, 0);
        filter.offer(0, 0, 0);
        filter.offer(row.setNull(ID).setNull(SEQUENCE).eventTime(0));
        State state = State.of(filter);

        start(longs(10));
        assertThat(State.of(filter)).isEqualTo(state);
        assertThat(state.keys()).hasSize(4);
    }

    @Test
    void largestKeyValueAndProgressSurviveARestart() {
        Rule.Builder rule = text(2).partitions().watermark((unit, clock) -> new LargestPolicy());
        start(rule);
        for (int partition = 0; partition < Rule.MAX_PARTITIONS; partition++) {
            filter.declarePartition(partition);
        }
        row.set(NAME, "k".repeat(7 * 8192)).set(SEQUENCE, 1).set(NOTE, "v".repeat(7 * 8191));
        filter.offer(row.partition(0).eventTime(0));
        State state = State.of(filter);

        start(rule);
        assertThat(State.of(filter)).isEqualTo(state);
        assertThat(state.keys()).hasSize(1);
        assertThat(filter.counters().partitions()).isEqualTo(Rule.MAX_PARTITIONS);
    }

    @Test
    void agreesWithANaiveModelAcrossRestarts() {
        Random random = Fixtures.seeded();
        int limit = 150;
        var model = new Model(limit);
        start(text(limit));
        for (int i = 0; i < 20_000; i++) {
            int id = random.nextInt(200);
            String name = id + "n".repeat(id % 50 == 0 ? 3000 : id % 40);
            long sequence = random.nextInt(20);
            String note = "x".repeat(random.nextInt(random.nextInt(100) == 0 ? 2000 : 40));
            long time = 3L * i - random.nextInt(50);
            Verdict verdict = filter.offer(
                    row.set(NAME, name).set(SEQUENCE, sequence).set(NOTE, note).eventTime(time));
            assertThat(verdict).as("row %d", i).isEqualTo(model.offer(name, sequence, note, time));
            if (random.nextInt(2000) == 0) {
                start(text(limit));
            }
        }
    }

    @Test
    void rowsWithLongKeysAllocateNothing() {
        start(longs(2000));
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        long time = 0;
        // The least of several rounds, because the compiler's own work shows up in the first.
        for (int round = 0; round < 10 && least > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 50_000; i++, time++) {
                filter.offer(time / 4 + time * 31 % 64, time % 20 == 0 ? 0 : time, time);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
        assertThat(filter.counters().keysExpired()).isGreaterThan(10_000);
    }

    private void start(Rule.Builder builder) {
        Rule rule = builder.build();
        filter = resume(OrderFilter.builder(rule));
        row = rule.newRow();
    }

    private static final class Model {
        private final Map<String, Key> keys = new HashMap<>();
        private final int limit;
        private long watermark = Long.MIN_VALUE;

        private record Key(long sequence, String note, long seen) {}

        Model(int limit) {
            this.limit = limit;
        }

        Verdict offer(String name, long sequence, String note, long time) {
            watermark = Math.max(watermark, time);
            keys.values().removeIf(key -> watermark - key.seen >= 1000);
            Key old = keys.get(name);
            if (old == null && keys.size() == limit) {
                return FULL;
            }
            if (old != null && (sequence == old.sequence ? note.compareTo(old.note) > 0 : sequence < old.sequence)) {
                keys.put(name, new Key(old.sequence, old.note, watermark));
                return OUT_OF_ORDER;
            }
            keys.put(name, new Key(sequence, note, watermark));
            return PASS;
        }
    }

    private static final class LargestPolicy implements WatermarkPolicy {
        @Override
        public long reportEvent(long timestamp) {
            return NONE;
        }

        @Override
        public long getCurrentWatermark() {
            return NONE;
        }

        @Override
        public void save(ByteBuffer state) {
            state.put(new byte[MAX_STATE_BYTES]);
        }

        @Override
        public void restore(ByteBuffer state, boolean clockContinues) {
            assertThat(state.remaining()).isEqualTo(MAX_STATE_BYTES);
        }
    }
}
