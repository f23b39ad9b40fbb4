package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HoldingFootprintTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static Stream<Rule.Builder> rules() {
        return Stream.of(
                bySymbol().reportLosses(),
                bySymbol().sortByEventTime().maxHeld(300, 1 << 20),
                bySymbol().waitForGaps(ms(400)).askForGaps(ms(5), ms(50)).maxHeld(300, 1 << 20),
                bySymbol().waitForGaps(ms(400)).stallOnLoss().maxHeld(300, 1 << 20));
    }

    @ParameterizedTest
    @MethodSource("rules")
    void steadyStateAllocatesNothing(Rule.Builder builder) {
        Rule rule = builder.watermark(limitingLag(500))
                .expireAfter(ms(1000))
                .silentAfter(ms(20))
                .maxJump(30)
                .build();
        Row row = rule.newRow();
        var name = new StringBuilder(100);
        byte[] payload = new byte[100];
        var clock = new AtomicLong();
        List<Long> bytes = new ArrayList<>();
        try (Resequencer filter = Resequencer.builder(rule).clock(clock::get).build((view, verdict) -> {})) {
            while (bytes.size() < 20 && !bytes.contains(0L)) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 20_000; i++) {
                    long now = clock.incrementAndGet();
                    name.setLength(0);
                    name.append(now % 8 == 0 ? "a device with a rather long name " : "d")
                            .append(now / 2000 * 32 + now % 32);
                    row.set(SYMBOL, name)
                            .set(SEQUENCE, now / 32 + now % 7 / 6 * 2 + now % 101 / 100 * 99)
                            .eventTime(now - now % 11);
                    if (rule.waits && i % 97 == 0) {
                        filter.sentThrough(row);
                    } else {
                        filter.offer(row.payload(payload, 0, i % 100));
                    }
                    filter.poll();
                }
                bytes.add(THREADS.getCurrentThreadAllocatedBytes() - before);
            }

            assertThat(bytes).as("bytes allocated in each round").endsWith(0L);
            assertThat(List.of(filter.counters().silences(), filter.counters().keysExpired()))
                    .doesNotContain(0L);
        }
    }

    /** Small rows meet the default limit on rows, and packets that on bytes. */
    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"0", "1400"})
    void memoryIsFlatUnder256MegabytesOnAnEndlessStreamWithOneHole(String payloadBytes) throws Exception {
        List<String> cap = List.of("-Xmx256m", "-XX:MaxDirectMemorySize=256m");
        List<String> rounds = ChildJvm.outputOf(ChildJvm.start(cap, Endless.class, payloadBytes))
                .lines()
                .toList();

        assertThat(rounds).hasSize(Endless.ROUNDS).containsOnly(rounds.get(0));
        assertThat(rounds.get(0)).startsWith(payloadBytes.equals("0") ? "1000000 rows" : "130055 rows");
    }

    /** A key that stalls at its second number, and so holds as much as it may for ever. */
    static final class Endless {
        static final int ROUNDS = 4;

        private Endless() {}

        public static void main(String[] arguments) {
            byte[] payload = new byte[Integer.parseInt(arguments[0])];
            Rule rule = byNumber().waitForGaps().stallOnLoss().build();
            Row row = rule.newRow();
            try (Resequencer filter = Resequencer.builder(rule).build((view, verdict) -> {})) {
                filter.offer(0, 0, 0);
                long sequence = 2;
                for (int round = 0; round < ROUNDS; round++) {
                    for (int i = payload.length == 0 ? 1_500_000 : 200_000; i > 0; i--) {
                        filter.offer(row.set(KEY, 0).set(SEQUENCE, sequence++).payload(payload, 0, payload.length));
                    }
                    System.out.println(filter.counters().rowsHeld() + " rows in "
                            + filter.counters().offHeapBytes());
                }
            }
        }
    }
}
