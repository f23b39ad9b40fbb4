package dev.highwater.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.model.Seeds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TimerWheelTest {
    private final long[] fired = new long[64];

    @AutoClose
    private final Memory memory = new Memory(bytes -> {});

    @Test
    void exactPollGivesBackEveryDueEntryOnce() {
        Seeds.check(200, seed -> {
            var random = new Random(seed);
            long span = 1 + (random.nextLong() >>> random.nextInt(4, 64));
            var wheel = new TimerWheel(memory, span);
            Map<Long, Long> times = new HashMap<>();
            long horizon = List.of(Long.MIN_VALUE, -3 * span, Long.MAX_VALUE - 7 * span, random.nextLong())
                    .get(random.nextInt(4));
            long entries = 0;
            for (int round = 0; round < 40 && horizon < Long.MAX_VALUE; round++) {
                for (int i = random.nextInt(100); i > 0; i--) {
                    long time = plus(
                            horizon,
                            1 + (random.nextInt(20) == 0 ? random.nextLong() >>> 1 : random.nextLong(2 * span)));
                    times.put(entries, time);
                    wheel.file(entries++, time);
                }
                horizon = plus(
                        horizon, random.nextInt(30) == 0 ? random.nextLong() >>> 2 : random.nextLong(1 + span / 2));
                boolean exact = random.nextBoolean();
                drain(wheel, times, horizon, exact, random.nextInt(1, 65));

                long earliest = times.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
                if (earliest <= horizon && !times.isEmpty()) {
                    assertThat(exact)
                            .as("an exact poll left an entry that is due")
                            .isFalse();
                    assertThat(horizon - earliest).as("how overdue an entry is").isBetween(0L, span / 16);
                }
                assertThat(wheel.size()).isEqualTo(times.size());
            }
            drain(wheel, times, Long.MAX_VALUE, true, 64);
            assertThat(times).isEmpty();
            memory.close();
        });
    }

    @Test
    void jumpOfAnySizeLooksAtEachEntryOnce() {
        var wheel = new TimerWheel(memory, 1000);
        Map<Long, Long> times = new HashMap<>();
        for (long entry = 0; entry < 200_000; entry++) {
            times.put(entry, entry % 3 == 0 ? 42 : entry * entry);
            wheel.file(entry, times.get(entry));
        }
        assertThat(drain(wheel, times, Long.MAX_VALUE, false, 64)).isEqualTo(200_000);
        assertThat(times).isEmpty();
    }

    @Test
    void freedMemoryThrowsInsteadOfBeingRead() {
        var wheel = new TimerWheel(memory, 1000);
        wheel.file(1, 1);
        memory.close();
        assertThatThrownBy(() -> wheel.poll(Long.MAX_VALUE, true, fired, 1))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    /** Acts as the wheel's owner: drops the entries that are due and files the rest again. Returns the looks taken. */
    private int drain(TimerWheel wheel, Map<Long, Long> times, long horizon, boolean exact, int limit) {
        int looks = 0;
        for (int count = 1; count > 0; looks += count) {
            count = wheel.poll(horizon, exact, fired, limit);
            for (int i = 0; i < count; i++) {
                long time = Objects.requireNonNull(times.get(fired[i]), "an entry came back twice");
                if (time <= horizon) {
                    times.remove(fired[i]);
                } else {
                    wheel.file(fired[i], time);
                }
            }
        }
        return looks;
    }

    private static long plus(long time, long span) {
        return time + span < time ? Long.MAX_VALUE : time + span;
    }
}
