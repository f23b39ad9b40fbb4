package dev.highwater.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.model.Seeds;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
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

    @Test
    void searchByHashFindsTheOldestOfKeysThatShareIt() {
        long seed = 7;
        try (var trial = new Trial(seed, 2)) {
            KeyTable table = trial.table;
            Entry entry = trial.entry;
            for (long seen : new long[] {30, 10, 20}) {
                // A first word that equals the seed cancels the second.
                entry.words[Entry.KEY] = seed;
                entry.words[Entry.KEY + 1] = seen;
                assertThat(table.hash(entry)).isZero();
                table.insert(0, ~table.find(table.wordsOf(0), 0, entry), entry, seen);
            }

            LongBuffer words = table.wordsOf(0);
            assertThat(table.format.seen(words, table.findOldest(words, 0, 5, 0)))
                    .isEqualTo(10);
            assertThat(table.format.seen(words, table.findOldest(words, 0, 25, 0)))
                    .isEqualTo(10);
        }
    }

    /** A table beside a map that should agree with it. */
    private static final class Trial implements AutoCloseable {
        private final Memory memory = new Memory(bytes -> {});
        private final Map<Long, Long> model = new HashMap<>();
        private final Random random;
        private final KeyTable table;
        private final Entry entry;

        Trial(long seed, int keyWords) {
            random = new Random(seed);
            table = new KeyTable(memory, new KeyHash(seed), SlotFormat.of(keyWords, 1, 0));
            List<Order> key = Collections.nCopies(keyWords, Column.int64("key").ascending());
            entry = new Entry(ColumnList.ofKey(key), ColumnList.ofOrder(key.subList(0, 1)));
        }

        long[] keysWhoseHash(LongPredicate wanted, int count) {
            return LongStream.iterate(0, key -> key + 1)
                    .filter(key -> wanted.test(choose(key)))
                    .limit(count)
                    .toArray();
        }

        /** Adds a key that is absent or removes one that is there, again and again. */
        void churn(long[] keys, int steps) {
            for (long step = 0; step < steps; step++) {
                toggle(keys[random.nextInt(keys.length)], step);
            }
            List<Long> seen = new ArrayList<>();
            table.forEach((words, slot) -> seen.add(table.format.seen(words, slot)));
            assertThat(seen.stream().sorted().toList())
                    .isEqualTo(model.values().stream().sorted().toList());
            assertThat(table.size()).isEqualTo(model.size());
        }

        private void toggle(long key, long step) {
            long hash = choose(key);
            LongBuffer words = table.wordsOf(hash);
            int slot = table.find(words, hash, entry);
            assertThat(table.findOldest(words, hash, 0, 0)).isEqualTo(Math.max(-1, slot));
            Long added = model.remove(key);
            if (added == null) {
                assertThat(slot).isNegative();
                entry.order.set(words(step, 1));
                table.insert(hash, ~slot, entry, step);
                model.put(key, step);
            } else {
                table.read(words, slot, entry);
                assertThat(entry.order.packed().first())
                        .isEqualTo(words(added, 1).first());
                assertThat(entry.eventTime()).isEqualTo(added);
                table.remove(hash, slot);
            }
        }

        /** Makes this the entry's key, and returns its hash. */
        private long choose(long key) {
            entry.key.set(words(key, table.format.keyWords()));
            return table.hash(entry);
        }

        /** One number in three begins with a word that must be kept in the arena. */
        private static Words words(long number, int length) {
            var words = new Words();
            words.set(number % 3 == 0 ? Long.MIN_VALUE + 1 + number : number);
            while (words.length() < length) {
                words.add(number);
            }
            return words;
        }

        @Override
        public void close() {
            memory.close();
        }
    }
}
