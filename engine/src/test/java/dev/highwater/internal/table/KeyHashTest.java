package dev.highwater.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Seeds;
import java.util.function.ToLongBiFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyHashTest {
    private static final int KEYS = 1 << 14;
    private static final int SEGMENTS = 4;
    private static final SlotFormat FORMAT = SlotFormat.of(1, 1, 0);

    /** Reserving memory, and the length of a search, both count on keys falling as if at random. */
    @ParameterizedTest
    @ValueSource(longs = {1, 1L << 24, 1L << 32, 1L << 40, 1L << 48, 0x1_0000_0001L, 0x100_0000_0100L})
    void evenlySpacedKeysCollideNoMoreThanRandomOnes(long step) {
        assertRandom(500, (hasher, i) -> hasher.of(i * step));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1L << 8, 1L << 32, 1L << 48})
    void soDoKeysOfSeveralWordsThatDifferInOneOrTwo(long step) {
        assertRandom(50, (hasher, i) -> hasher.of(new long[] {i * step, 0, 0, 0}, 0, 4));
        assertRandom(50, (hasher, i) -> hasher.of(new long[] {7, i * step, 0, 0}, 0, 4));
        assertRandom(50, (hasher, i) -> hasher.of(new long[] {i / 128 * step, 0, 0, 0, i % 128}, 0, 5));
        assertRandom(50, (hasher, i) -> hasher.of(new long[] {i / 128 * step, 0, i % 128 * step, 0}, 0, 4));
    }

    private static void assertRandom(int seeds, ToLongBiFunction<KeyHash, Long> hashes) {
        Seeds.check(seeds, seed -> {
            var hasher = new KeyHash(seed);
            int[][] homes = new int[SEGMENTS][FORMAT.slots()];
            int pairs = 0;
            for (long i = 0; i < KEYS; i++) {
                long hash = hashes.applyAsLong(hasher, i);
                int segment = (Directory.isHigh(hash, 1) ? 2 : 0) + (Directory.isHigh(hash, 0) ? 1 : 0);
                pairs += homes[segment][(int) (hash >>> FORMAT.homeShift())]++;
            }
            int expected = KEYS * KEYS / 2 / (SEGMENTS * FORMAT.slots());
            assertThat(pairs).isLessThan(expected * 12 / 10);
        });
    }
}
