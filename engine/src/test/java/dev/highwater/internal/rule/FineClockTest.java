package dev.highwater.internal.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FineClockTest {
    private long timer = -5_000_000;
    private long offset = 1_700_000_000_123_456_789L;
    private long pause;
    private int instants;

    private final FineClock clock = new FineClock(
            new InstantSource() {
                @Override
                public Instant instant() {
                    instants++;
                    return Instant.ofEpochSecond(0, timer + offset);
                }

                @Override
                public long millis() {
                    timer += pause;
                    long millis = (timer + offset) / 1_000_000;
                    timer += pause;
                    return millis;
                }
            },
            () -> timer);

    @ParameterizedTest
    @ValueSource(longs = {0, 50_000_000})
    void steadyClockIsExactAndAsksForNoInstantEvenAcrossPauses(long nanos) {
        pause = nanos;
        instants = 0;
        for (int i = 0; i < 10_000; i++) {
            timer += 777;
            assertThat(clock.nanos()).isEqualTo(timer + offset);
        }
        assertThat(instants).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {100_000, -100_000, 3_600_000_000_000L, -3_600_000_000_000L})
    void stepOfTheWallClockIsFollowedWithinAMillisecond(long step) {
        offset += step;
        for (int i = 0; i < 1000; i++) {
            timer += 1000;
            clock.nanos();
        }
        assertThat(clock.nanos()).isEqualTo(timer + offset);
    }

    @Test
    void driftNeverAddsUp() {
        for (int i = 0; i < 200_000; i++) {
            timer += 3001;
            offset++;
            assertThat(clock.nanos()).isCloseTo(timer + offset, within(30_000L));
        }
    }
}
