package dev.highwater.internal.hold;

import static dev.highwater.internal.hold.Items.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.Plans;
import dev.highwater.Rule;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.table.Memory;
import dev.highwater.model.Seeds;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** With far more items than a key holds in the model's feeds, so that the index is deep. */
class BacklogTest {
    private static final Plan PLAN = Plans.of(Rule.builder()
            .keyBy(Column.int64("key"))
            .orderBy(Column.int64("session").ascending(), Column.int64("seq").ascending())
            .waitForGaps());

    @AutoClose
    private final Memory memory = new Memory(bytes -> {});

    private final Items items = new Items(PLAN, memory);
    private final Backlog backlog = new Backlog(items, memory);
    private final Entry row = PLAN.newEntry();

    @Test
    void findsWhatASortedMapDoes() {
        Seeds.check(30, seed -> {
            var random = new Random(seed);
            int perSession = 1 << random.nextInt(10);
            NavigableMap<Integer, Long> held = new TreeMap<>();
            for (int step = 0; step < 2000; step++) {
                int rank = random.nextInt(1000);
                int sequence = rank % perSession;
                Words order = orderOf(rank / perSession, sequence);
                NavigableMap<Integer, Long> session =
                        held.subMap(rank - sequence, true, rank - sequence + perSession, false);
                long next = backlog.ceiling(order, sequence, false);

                assertThat(next).isEqualTo(itemOf(held.ceilingEntry(rank)));
                assertThat(backlog.highestInSession(order)).isEqualTo(itemOf(session.lastEntry()));

                if (held.remove(rank) != null) {
                    remove(next);
                } else {
                    long item = items.add(row, sequence, 0);
                    backlog.add(item, next);
                    held.put(rank, item);
                }
                backlog.open(backlog.flags());
            }
            assertThat(LongStream.iterate(backlog.first(), item -> item != NONE, backlog::next))
                    .containsExactlyElementsOf(held.values());
            held.values().forEach(this::remove);
            assertThat(backlog.isEmpty()).isTrue();
        });
    }

    private Words orderOf(long session, long sequence) {
        var order = new Words();
        order.add(session);
        order.add(sequence);
        row.order.set(order);
        return order;
    }

    private void remove(long item) {
        backlog.remove(item);
        items.take(item, row);
    }

    private static long itemOf(Map.Entry<Integer, Long> entry) {
        return entry == null ? NONE : entry.getValue();
    }
}
