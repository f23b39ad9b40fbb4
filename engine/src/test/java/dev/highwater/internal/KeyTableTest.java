package dev.highwater.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Seeds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void keysCrowdedAroundTheEndOfASegmentSurviveEachOthersRemoval(int keyWords) {
        Seeds.check(5, seed -> {
            try (var trial = new Trial(seed, keyWords)) {
                // The highest hashes start at the last slots and the lowest at the first, so the cluster wraps.
                trial.churn(trial.keysWhoseHash(hash -> Math.abs(hash >> 52) <= 1, 40), 3000);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void keysSurviveSplitsAmidRemovals(int keyWords) {
        Seeds.check(1, seed -> {
            try (var trial = new Trial(seed, keyWords)) {
                trial.churn(trial.keysWhoseHash(hash -> true, 300_000), 400_000);

                assertThat(trial.table.outgrewCache()).isTrue();
            }
        });
    }

    /** A table beside a map that should agree with it. */
    private static final class Trial implements AutoCloseable {
        private final Memory memory = new Memory(bytes -> {});
        private final Map<Long, Long> model = new HashMap<>();
        private final Random random;
        private final KeyTable table;

        Trial(long seed, int keyWords) {
            random = new Random(seed);
            table = new KeyTable(memory, new KeyHash(seed), keyWords, 1);
        }

        long[] keysWhoseHash(LongPredicate wanted, int count) {
            return LongStream.iterate(0, key -> key + 1)
                    .filter(key -> wanted.test(table.hasher().of(words(key))))
                    .limit(count)
                    .toArray();
        }

        /** Adds a key that is absent or removes one that is there, again and again. */
        void churn(long[] keys, int steps) {
            for (long step = 0; step < steps; step++) {
                toggle(keys[random.nextInt(keys.length)], step);
            }
            List<Long> seen = new ArrayList<>();
            table.forEach((segment, slot) -> seen.add(KeyTable.seen(segment, slot)));
            assertThat(seen.stream().sorted().toList())
                    .isEqualTo(model.values().stream().sorted().toList());
            assertThat(table.size()).isEqualTo(model.size());
        }

        private void toggle(long key, long step) {
            long hash = table.hasher().of(words(key));
            Segment segment = table.segmentOf(hash);
            int slot = table.find(segment, hash, words(key));
            assertThat(table.findOldest(segment, hash, 0)).isEqualTo(slot);
            Long added = model.remove(key);
            if (added == null) {
                assertThat(slot).isEqualTo(KeyTable.ABSENT);
                table.insert(hash, words(key), words(step), step);
                model.put(key, step);
            } else {
                var maximum = new Words();
                table.maxima().read(segment, slot, maximum);
                assertThat(maximum.first()).isEqualTo(words(added).first());
                assertThat(KeyTable.seen(segment, slot)).isEqualTo(added);
                table.remove(segment, slot);
            }
        }

        /** One number in three begins with a word that must be kept in the arena. */
        private static Words words(long number) {
            var words = new Words();
            words.set(number % 3 == 0 ? Long.MIN_VALUE + number : number);
            return words;
        }

        @Override
        public void close() {
            memory.close();
        }
    }
}
