package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.model.RandomFeed;
import dev.highwater.model.Rows;
import dev.highwater.model.Seeds;
import dev.highwater.model.Step;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class KeeperTest {
    private static final Column.OfString NAME = Column.string("name");
    private static final Column.OfLong SEQUENCE = Column.int64("sequence");

    /** A whole host: bytes in a map, and a queue of timers. */
    private static final class Host {
        final Map<ByteBuffer, byte[]> states = new HashMap<>();
        final PriorityQueue<Timer> timers = new PriorityQueue<>(Comparator.comparingLong(Timer::deadline));
        final List<String> expired = new ArrayList<>();
        Keeper keeper;
        Timekeeper time;
        int writes;

        record Timer(long deadline, Place place) {}

        Host(Rule rule) {
            keeper = new Keeper(rule);
            time = new Timekeeper(keeper);
        }

        Verdict offer(Row row, long clock) {
            time.read(row, clock);
            Verdict verdict = keeper.offer(new Place(keeper.keyBytes()), time.watermark(), time.clock(), 0);
            return verdict;
        }

        Verdict offer(String name, long sequence, long eventTime) {
            return offer(
                    keeper.rule.newRow().set(NAME, name).set(SEQUENCE, sequence).eventTime(eventTime), 0);
        }

        void fireTimers() {
            while (!timers.isEmpty() && timers.element().deadline() <= time.watermark()) {
                Timer timer = timers.remove();
                keeper.onDeadline(timer.place(), time.watermark());
            }
        }

        void restart(Rule rule) {
            byte[] header = keeper.judge().header();
            byte[] saved = time.save();
            keeper = new Keeper(rule);
            time = new Timekeeper(keeper, header, saved);
        }

        final class Place implements Keeper.Slot {
            private final ByteBuffer key;

            Place(byte[] key) {
                this.key = ByteBuffer.wrap(key);
            }

            @Override
            public long[] state() {
                byte[] bytes = states.get(key);
                return bytes == null ? null : Keeper.toWords(bytes, 0, bytes.length);
            }

            @Override
            public void store(long[] state) {
                states.put(key, Keeper.toBytes(state));
                writes++;
            }

            @Override
            public void remove() {
                states.remove(key);
            }

            @Override
            public void schedule(long deadline) {
                timers.add(new Timer(deadline, this));
            }

            @Override
            @SuppressWarnings("ByteBufferBackingArray")
            public void onExpired(long[] state) {
                expired.add(keeper.key(key.array()) + " " + keeper.maximum(state));
            }
        }
    }

    @Test
    void hostThatRestartsNowAndThenEqualsAFilter() {
        Seeds.check(200, seed -> {
            var feed = new RandomFeed(seed);
            feed.spec.maxKeys = null;
            Rule rule = feed.spec.toRule();
            var host = new Host(rule);
            var clock = new AtomicLong();
            List<String> expired = new ArrayList<>();
            try (OrderFilter filter = OrderFilter.builder(rule)
                    .clock(clock::get)
                    .listener(collecting(expired))
                    .build()) {
                Row row = rule.newRow();
                for (Step step : feed.rows(200)) {
                    clock.set(step.clock());
                    Verdict expected = filter.offer(Rows.fill(rule, row, step));

                    assertThat(host.offer(Rows.fill(rule, row, step), step.clock()))
                            .isEqualTo(expected);
                    assertThat(host.time.watermark())
                            .isEqualTo(filter.counters().watermark());
                    assertThat(host.keeper.keyBytes(Rows.key(rule, step))).isEqualTo(host.keeper.keyBytes());
                    if (feed.random.nextInt(10) == 0) {
                        host.fireTimers();
                    }
                    if (feed.random.nextInt(20) == 0 && !feed.spec.usesWallClock()) {
                        host.restart(rule);
                    }
                }
                filter.flush();
                host.fireTimers();
                assertThat(host.expired).containsExactlyInAnyOrderElementsOf(expired);
                assertThat(host.states).hasSize((int) filter.counters().keysHeld());
                assertThat(host.timers).hasSizeLessThanOrEqualTo(host.states.size());
            }
        });
    }

    @Test
    void stateIsStoredOnlyWhenItChanges() {
        var host = new Host(expiring(10));
        host.offer("a", 5, 0);
        host.offer("a", 5, 0);
        host.offer("a", 4, 0);
        assertThat(host.writes).isEqualTo(1);

        host.offer("a", 4, 1);
        host.offer("a", 6, 1);
        assertThat(host.writes).isEqualTo(3);
        assertThat(host.timers).hasSize(1);
    }

    @Test
    void longerExpiryRevivesNoKeyHoweverOftenItIsRestored() {
        var host = new Host(expiring(10));
        host.offer("a", 5, 0);
        host.offer("b", 5, 0);
        host.offer("c", 5, 1);
        host.offer("d", 5, 10);
        host.restart(expiring(100));
        host.restart(expiring(100));

        assertThat(host.offer("a", 1, 20)).isEqualTo(Verdict.PASS);
        assertThat(host.offer("c", 1, 20)).isEqualTo(Verdict.OUT_OF_ORDER);
        host.fireTimers();
        assertThat(host.expired).containsExactly("{name=a} {sequence=5}", "{name=b} {sequence=5}");
    }

    @Test
    void forgettingReportsOnlyAKeyThatWasDeadAlready() {
        var host = new Host(expiring(10));
        host.offer("a", 5, 0);
        host.offer("b", 5, 10);
        for (String name : List.of("a", "b", "c")) {
            byte[] key = host.keeper.keyBytes(host.keeper.rule.newRow().set(NAME, name));
            host.keeper.forget(host.new Place(key), host.time.watermark());
        }

        assertThat(host.expired).containsExactly("{name=a} {sequence=5}");
        assertThat(host.states).isEmpty();
    }

    @Test
    void incompatibleRuleAndDamagedBytesAreRefused() {
        var host = new Host(expiring(10));
        Rule other = Rule.builder().orderBy(SEQUENCE.ascending()).build();

        assertThatThrownBy(() -> host.restart(other))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("incompatible");
        assertThatThrownBy(() -> Keeper.toWords(new byte[9], 0, 9)).isInstanceOf(StateException.class);
    }

    @Test
    void savedTimeThatIsCutShortIsRefused() {
        var keeper = new Keeper(expiring(10));
        byte[] header = keeper.judge().header();
        byte[] saved = new Timekeeper(keeper).save();

        for (int length = 0; length < saved.length; length++) {
            byte[] cut = Arrays.copyOf(saved, length);
            assertThatThrownBy(() -> new Timekeeper(keeper, header, cut)).isInstanceOf(StateException.class);
        }
    }

    @Test
    void version1BytesOpen() {
        HexFormat hex = HexFormat.of();
        var keeper = new Keeper(expiring(100));
        byte[] saved = hex.parseHex("8000000000000000" + "0000000000000014" + "8000000000000000" + "0001" + "000001"
                + "0000000000000014" + "8000000000000000" + "0008" + "0000000000000014");
        var time = new Timekeeper(keeper, new Judge(expiring(10)).header(), saved);
        long[] state = Keeper.toWords(hex.parseHex("00000000000000070000000000000005"), 0, 16);

        assertThat(time.watermark()).isEqualTo(20);
        assertThat(keeper.deadBefore).isEqualTo(11);
        assertThat(keeper.key(hex.parseHex("e100000000000002")).get(NAME)).isEqualTo("a");
        assertThat(keeper.maximum(state).get(SEQUENCE)).isEqualTo(5);
        assertThat(keeper.seen(state)).isEqualTo(7);
    }

    private static Rule expiring(long millis) {
        return Rule.builder()
                .keyBy(NAME)
                .orderBy(SEQUENCE.ascending())
                .expireAfter(Duration.ofMillis(millis))
                .build();
    }

    private static Listener collecting(List<String> expired) {
        return new Listener() {
            @Override
            public void onRow(RowView row, Verdict verdict) {}

            @Override
            public void onExpired(Values key, Values maximum) {
                expired.add(key + " " + maximum);
            }
        };
    }
}
