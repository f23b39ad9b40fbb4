package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class EngineLoadTest {
    @Test
    void fourPublishersKeepTheirOrderBehindASlowListener() {
        publishFromFourThreads(1_000_000);
    }

    @Test
    @Tag("long")
    void fourPublishersKeepTheirOrderOverAHundredMillionRows() {
        publishFromFourThreads(100_000_000);
    }

    @Test
    void directMemoryRunningOutStopsTheEngineAndLosesNoRow() throws Exception {
        assertThat(ChildJvm.run(List.of("-XX:MaxDirectMemorySize=6m"), Starved.class))
                .contains(
                        "cause: java.lang.OutOfMemoryError",
                        "unaccounted: 0",
                        "misplaced: 0",
                        "left: 0",
                        "next filter: PASS");
    }

    /** Every tenth row is out of order. Two of the feeds publish in batches, and one of those never blocks. */
    private static void publishFromFourThreads(long rows) {
        Rule rule = Rule.builder()
                .keyBy(KEY)
                .orderBy(Column.int64("rank").ascending(), SEQUENCE.ascending())
                .build();
        var rank = (Column.OfLong) rule.orders().get(0).column();
        var ledger = new Ledger() {
            @Override
            public void onRow(RowView row, Verdict verdict) {
                super.onRow(row, verdict);
                if (delivered % 20_000 == 0) {
                    LockSupport.parkNanos(1_000_000);
                }
            }
        };
        long each = rows / Ledger.FEEDS;
        try (Engine engine = Engine.builder(rule).start(ledger)) {
            Threads.runTogether(Ledger.FEEDS, feed -> {
                Publisher publisher = engine.newPublisher();
                Row[] batch =
                        Stream.generate(rule::newRow).limit(feed < 2 ? 1 : 50).toArray(Row[]::new);
                for (long number = 0; number < each; ) {
                    for (Row row : batch) {
                        Ledger.fill(row, feed, number).set(rank, number++ % 10 == 9 ? 0 : 1);
                    }
                    if (batch.length == 1) {
                        publisher.publish(batch[0]);
                    } else if (feed == 2) {
                        publisher.publish(batch, batch.length);
                    } else {
                        Threads.await(() -> publisher.tryPublish(batch, batch.length));
                    }
                }
            });
            engine.flush();

            assertThat(ledger.counts).containsOnly(each);
            assertThat(ledger.misplaced).isZero();
            assertThat(engine.counters().rows()).isEqualTo(rows);
            assertThat(engine.counters().rows(OUT_OF_ORDER)).isEqualTo(rows / 10);
            assertThat(engine.counters().rows(PASS)).isEqualTo(rows - rows / 10);
            assertThat(engine.counters().backlog()).isZero();
        }
    }

    /** Publishes new keys until the table cannot grow. */
    static final class Starved {
        public static void main(String[] arguments) {
            Rule rule = byNumber().expireAfter(Duration.ofDays(1)).build();
            var ledger = new Ledger();
            Engine engine = Engine.builder(rule).start(ledger);
            Publisher publisher = engine.newPublisher();
            Row row = rule.newRow();
            long accepted = 0;
            try {
                for (; ; accepted++) {
                    publisher.publish(Ledger.fill(row, 0, accepted).set(KEY, accepted));
                }
            } catch (EngineException refusal) {
                System.out.println("cause: " + catchThrowable(engine::close).getCause());
            }
            System.out.println("unaccounted: " + (accepted - ledger.delivered - ledger.undelivered));
            System.out.println("misplaced: " + ledger.misplaced);
            System.out.println("left: " + engine.counters().offHeapBytes());
            try (OrderFilter next = OrderFilter.builder(rule).reserve(20_000).build()) {
                System.out.println("next filter: " + next.offer(1, 1, 1));
            }
        }
    }
}
