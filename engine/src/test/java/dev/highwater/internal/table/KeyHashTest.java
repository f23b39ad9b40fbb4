package dev.highwater.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Seeds;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyHashTest {
    private static final int KEYS = 1 << 14;
    private static final int SEGMENTS = 4;
    private static final SlotFormat FORMAT = SlotFormat.of(1, 1);

    /** Reserving memory, and the length of a search, both count on keys falling as if at random. */
    @ParameterizedTest
    @ValueSource(longs = {1, 1L << 24, 1L << 32, 1L << 40, 1L << 48, 0x1_0000_0001L, 0x100_0000_0100L})
    void evenlySpacedKeysCollideNoMoreThanRandomOnes(long step) {
        Seeds.check(500, seed -> {
            var hasher = new KeyHash(seed);
            int[][] homes = new int[SEGMENTS][FORMAT.slots()];
            int pairs = 0;
            for (long i = 0; i < KEYS; i++) {
                long hash = hasher.of(i * step);
                int segment = (Directory.isHigh(hash, 1) ? 2 : 0) + (Directory.isHigh(hash, 0) ? 1 : 0);
                pairs += homes[segment][(int) (hash >>> FORMAT.homeShift())]++;
            }
            int expected = KEYS * KEYS / 2 / (SEGMENTS * FORMAT.slots());
            assertThat(pairs).isLessThan(expected * 12 / 10);
        });
    }
}
