package dev.highwater;

import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineCloseTest {
    private final Rule rule = byNumber().build();
    private final Row row = rule.newRow();
    private final List<Throwable> refusals = new CopyOnWriteArrayList<>();

    @Test
    void closeRightAfterStartLosesNothing() {
        for (int run = 0; run < 500; run++) {
            var ledger = new Ledger();
            try (Engine engine = (run % 2 == 0 ? small() : small().singlePublisher()).start(ledger)) {
                Publisher publisher = engine.newPublisher();
                for (int i = 0; i < run % 7; i++) {
                    publisher.publish(Ledger.fill(row, 0, i));
                }
            }
            assertThat(ledger.delivered).isEqualTo(run % 7);
            assertThat(ledger.misplaced).isZero();
        }
    }

    @Test
    void lastRowsAreFollowedByOnDrainedBeforeCloseReturns() {
        var log = new StalledListener() {
            @Override
            public void onDrained() {
                add("drained");
            }
        };
        Rule named = bySymbol().build();
        Engine engine = Engine.builder(named).start(log);
        Publisher publisher = engine.newPublisher();
        publisher.publish(named.newRow().set(SYMBOL, "a").set(SEQUENCE, 1));
        log.awaitStall();
        var closer = new Thread(engine::close);
        closer.start();
        Threads.await(() -> closer.getState() == Thread.State.WAITING);
        log.release();
        engine.close();
        assertThat(log.take()).containsExactly("PASS a", "drained");
    }

    @Test
    void closingTwiceOrFromSeveralThreadsIsHarmless() {
        var ledger = new Ledger();
        Engine engine = small().start(ledger);
        engine.newPublisher().publish(Ledger.fill(row, 0, 0));
        Threads.runTogether(3, unused -> {
            engine.close();
            assertThat(ledger.delivered).isEqualTo(1);
        });
        engine.close();
        engine.flush();
    }

    @Test
    void everyWayInIsRefusedAfterClose() {
        Engine engine = small().start(new Ledger());
        Publisher publisher = engine.newPublisher();
        engine.close();
        Row[] batch = {Ledger.fill(row, 0, 0)};
        List<ThrowingCallable> calls = List.of(
                () -> publisher.publish(row),
                () -> publisher.tryPublish(row),
                () -> publisher.publish(batch, 1),
                () -> publisher.tryPublish(batch, 1),
                () -> engine.newPublisher().publish(row),
                () -> publisher.snapshot(new byte[0]),
                publisher::forgetAll,
                publisher::endOfInput);
        assertThat(calls)
                .allSatisfy(call ->
                        assertThatIllegalStateException().isThrownBy(call).withMessage("the engine is closed"));
        assertThat(engine.counters().undelivered()).isZero();
    }

    @Test
    void closeFromTheListenerStillDeliversWhatWasAccepted() {
        var self = new CompletableFuture<Engine>();
        var ledger = new Ledger() {
            @Override
            public void onRow(RowView view, Verdict verdict) {
                super.onRow(view, verdict);
                if (delivered == 100) {
                    self.join().close();
                }
            }
        };
        Engine engine = small().start(ledger);
        self.complete(engine);
        long accepted = Ledger.publishUntilRefused(rule, engine.newPublisher(), 0, refusals);
        Threads.await(() -> engine.counters().offHeapBytes() == 0);
        engine.close();

        assertThat(ledger.delivered).isEqualTo(accepted);
        assertThat(refusals.get(0)).hasMessage("the engine is closed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closeOrEndOfInputRacingWithPublishersDeliversExactlyWhatWasAccepted(boolean endFirst) {
        for (int run = 0; run < 60; run++) {
            var ledger = new Ledger() {
                @Override
                public void onRow(RowView view, Verdict verdict) {
                    super.onRow(view, verdict);
                    misplaced += view.watermark() == Long.MAX_VALUE ? 1 : 0;
                }
            };
            Engine engine = small().ringSize(run % 2 == 0 ? 4 : 1024).start(ledger);
            long[] accepted = new long[Ledger.FEEDS];
            var feeds = Threads.start(() -> Threads.runTogether(
                    Ledger.FEEDS,
                    feed -> accepted[feed] = Ledger.publishUntilRefused(rule, engine.newPublisher(), feed, refusals)));
            long rows = run;
            Threads.await(() -> engine.counters().rows() >= rows);
            if (endFirst) {
                engine.newPublisher().endOfInput();
            }
            engine.close();
            feeds.join();

            assertThat(ledger.counts).isEqualTo(accepted);
            assertThat(ledger.misplaced + ledger.undelivered + engine.counters().undelivered())
                    .isZero();
        }
        assertThat(refusals).hasOnlyElementsOfType(IllegalStateException.class);
    }

    @Test
    void closeRacingWithASinglePublisherCountsWhatItDidNotDeliver() {
        for (int run = 0; run < 100; run++) {
            var ledger = new Ledger();
            Engine engine = small().ringSize(1024).singlePublisher().start(ledger);
            int feed = run % 2;
            var accepted = new AtomicLong();
            var publishing = Threads.start(
                    () -> accepted.set(Ledger.publishUntilRefused(rule, engine.newPublisher(), feed, refusals)));
            Threads.await(() -> engine.counters().rows() > 0);
            engine.close();
            publishing.join();

            assertThat(ledger.delivered + engine.counters().undelivered()).isEqualTo(accepted.get());
            assertThat(ledger.misplaced).isZero();
        }
    }

    @Test
    void interruptDoesNotCutCloseShort() {
        var ledger = new Ledger();
        Engine engine = small().start(ledger);
        engine.newPublisher().publish(Ledger.fill(row, 0, 0));
        Thread.currentThread().interrupt();
        engine.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ledger.delivered).isEqualTo(1);
    }

    @Test
    void thousandEnginesLeaveNoThreadAndNoNativeMemory() {
        Rule expiring = byNumber().expireAfter(ms(1)).build();
        BufferPoolMXBean direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .findFirst()
                .orElseThrow();
        long before = direct.getMemoryUsed();
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        // They stay reachable, so that it is not the garbage collector that frees them.
        List<Engine> engines = new ArrayList<>();
        for (int run = 0; run < 1000; run++) {
            try (Engine engine = Engine.builder(expiring).ringSize(4).start(new Ledger())) {
                engines.add(engine);
                engine.newPublisher().publish(Ledger.fill(expiring.newRow(), 0, 0));
            }
        }
        assertThat(direct.getMemoryUsed()).isLessThanOrEqualTo(before);
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().equals("highwater"))
                .isSubsetOf(threads);
        assertThat(engines)
                .allMatch(engine ->
                        engine.counters().rows() == 1 && engine.counters().offHeapBytes() == 0);
    }

    @Test
    void viewsKeptPastTheirCallbackAndPastCloseNeverReadFreedMemory() {
        Rule text = bySymbol().expireAfter(ms(1)).build();
        String symbol = "long enough to be kept outside its slot";
        List<Values> kept = new ArrayList<>();
        var listener = new Listener() {
            @Override
            public void onRow(RowView view, Verdict verdict) {
                kept.add(view);
                if (view.maximum() != null) {
                    kept.add(view.maximum());
                }
            }

            @Override
            public void onExpired(Values key, Values maximum) {
                kept.addAll(List.of(key, maximum));
            }
        };
        try (Engine engine = Engine.builder(text).start(listener)) {
            Publisher publisher = engine.newPublisher();
            for (long time : new long[] {0, 0, 5, 5}) {
                publisher.publish(text.newRow()
                        .set(SYMBOL, symbol)
                        .set(SEQUENCE, 7)
                        .eventTime(time)
                        .payload(new byte[] {42}, 0, 1));
            }
        }
        try (OrderFilter reusesTheMemory = OrderFilter.builder(text).build()) {
            reusesTheMemory.offer(
                    text.newRow().set(SYMBOL, "x".repeat(40)).set(SEQUENCE, -1).eventTime(0));

            assertThat(kept)
                    .map(Values::toString)
                    .containsOnly(
                            "key {symbol=" + symbol + "}, order {sequence=7}",
                            "{symbol=" + symbol + "}",
                            "{sequence=7}");
            assertThat(((RowView) kept.get(0)).payload().getByte(0)).isEqualTo((byte) 42);
        }
    }

    private Engine.Builder small() {
        return Engine.builder(rule).ringSize(16).maxRowBytes(16);
    }
}
