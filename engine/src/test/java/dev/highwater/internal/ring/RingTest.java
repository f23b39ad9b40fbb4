package dev.highwater.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Plans;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Plan;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RingTest {
    /** The sizes lie on both sides of the run of slots that a single publisher takes over. */
    @ParameterizedTest
    @ValueSource(ints = {1, 32, 64, 128, 512})
    void singlePublisherLeavesUnreadRowsWholeHoweverFullTheRingIs(int size) {
        Plan plan = Plans.BY_NUMBER;
        var ring = new Ring(plan, size, 16, true);
        var producer = new Producer(plan, ring, new Gate(IllegalStateException::new));
        Entry row = plan.newEntry();
        Entry reader = ring.slots.newReader();
        int end = Entry.length(plan.key(), plan.order(), false);
        var unread = new ArrayDeque<long[]>();
        var random = new Random(size);
        long next = 0;
        for (int turn = 0; turn < 200; turn++) {
            for (int i = random.nextInt(size + 2); i > 0; i--) {
                for (int word = Entry.HANDLE; word < end; word++) {
                    row.words[word] = 1L + random.nextInt(1 << 30);
                }
                assertThat(producer.put(row, false)).isEqualTo(unread.size() < size);
                if (unread.size() < size) {
                    unread.add(Arrays.copyOf(row.words, end));
                }
            }
            assertThat(ring.available(next, size)).isEqualTo(unread.size());
            for (int i = random.nextInt(unread.size() + 1); i > 0; i--) {
                ring.slots.read(next++, reader);
                assertThat(Arrays.copyOf(reader.words, end)).isEqualTo(unread.remove());
            }
            ring.release(next);
        }
    }
}
