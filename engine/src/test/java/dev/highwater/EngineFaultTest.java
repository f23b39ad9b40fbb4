package dev.highwater;

import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.WatermarkPolicy.NONE;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineFaultTest {
    private final RuntimeException fault = new ArithmeticException("injected");
    private final List<Throwable> refusals = new CopyOnWriteArrayList<>();

    enum Site {
        ON_ROW,
        ON_WATERMARK,
        ON_EXPIRED,
        ON_BATCH_END,
        POLICY,
        STORE
    }

    @ParameterizedTest
    @EnumSource
    void faultReachesEveryCallerAndEveryAcceptedRowIsAccountedFor(Site site) {
        assertEveryRowAccountedFor(site, false);
    }

    @ParameterizedTest
    @EnumSource(names = {"ON_ROW", "ON_WATERMARK"})
    void rowsJudgedAheadOfAFaultAreStillReportedAsUndelivered(Site site) {
        assertEveryRowAccountedFor(site, true);
    }

    private void assertEveryRowAccountedFor(Site site, boolean keysLive) {
        for (int calls = 3; calls < 200; calls += 40) {
            var remaining = new AtomicInteger(calls);
            java.util.function.Consumer<Site> trap = here -> {
                if (here == site && remaining.decrementAndGet() == 0) {
                    throw fault;
                }
            };
            Rule rule = byNumber()
                    .expireAfter(ms(keysLive ? 1_000_000 : 1))
                    .watermark(site == Site.POLICY ? trapped(() -> trap.accept(site)) : limitingLag(0))
                    .build();
            var store = new MemoryStore();
            store.afterWrite = () -> trap.accept(Site.STORE);
            Engine.Builder builder = Engine.builder(rule).ringSize(32);
            Ledger ledger = trappedLedger(trap);
            Engine engine = (site == Site.STORE ? builder.store(store) : builder).start(ledger);
            long[] accepted = new long[Ledger.FEEDS];
            Threads.runTogether(
                    Ledger.FEEDS,
                    feed -> accepted[feed] = Ledger.publishUntilRefused(rule, engine.newPublisher(), feed, refusals));

            assertFailed(engine::flush);
            assertFailed(engine::close);
            engine.close();
            assertThat(ledger.counts).isEqualTo(accepted);
            assertThat(ledger.misplaced).isZero();
            assertThat(engine.counters().rows()).isEqualTo(ledger.delivered);
            assertThat(engine.counters().undelivered()).isEqualTo(ledger.undelivered);
            assertThat(engine.counters().offHeapBytes()).isZero();
            assertThat(store.isOpen).isFalse();
        }
        assertThat(refusals)
                .allSatisfy(refusal ->
                        assertThat(refusal).isInstanceOf(EngineException.class).hasCause(fault));
    }

    @Test
    void faultBehindASinglePublisherCountsEveryRowThatItDidNotDeliver() {
        Rule rule = byNumber().build();
        for (int run = 0; run < 50; run++) {
            Ledger ledger = trappedLedger(site -> {
                throw fault;
            });
            Engine engine =
                    Engine.builder(rule).ringSize(1024).singlePublisher().start(ledger);
            long accepted = Ledger.publishUntilRefused(rule, engine.newPublisher(), run % 2, refusals);

            assertFailed(engine::close);
            assertThat(ledger.delivered + engine.counters().undelivered()).isEqualTo(accepted);
            assertThat(ledger.misplaced).isZero();
        }
    }

    @Test
    void clockThatThrowsOnThePublishersThreadRefusesOnlyThatRow() {
        Rule rule = byNumber().maxAhead(ms(5)).build();
        var failOn = new AtomicReference<>(Thread.currentThread());
        var ledger = new Ledger();
        try (Engine engine = Engine.builder(rule).clock(clockFailingOn(failOn)).start(ledger)) {
            Publisher publisher = engine.newPublisher();
            Row row = Ledger.fill(rule.newRow(), 0, 0);
            assertThatThrownBy(() -> publisher.publish(row)).isSameAs(fault);
            assertThatThrownBy(() -> publisher.publish(new Row[] {row}, 1)).isSameAs(fault);
            failOn.set(null);
            publisher.publish(row);
        }
        assertThat(ledger.delivered).isEqualTo(1);
    }

    @Test
    void clockThatThrowsOnTheEnginesThreadStopsIt() {
        Rule rule = byNumber().maxAhead(ms(5)).build();
        var failOn = new AtomicReference<Thread>();
        Engine engine = Engine.builder(rule)
                .clock(clockFailingOn(failOn))
                .threadFactory(task -> failOn.updateAndGet(unused -> new Thread(task)))
                .start(new Ledger());
        Threads.await(() -> !failOn.get().isAlive());

        assertFailed(() -> engine.newPublisher().publish(Ledger.fill(rule.newRow(), 0, 0)));
        assertFailed(engine::close);
    }

    @Test
    void snapshotWaitingBehindAFaultIsToldOfItAndAThrowingReportHidesNoRow() {
        Rule rule = bySymbol().build();
        var listener = new StalledListener() {
            @Override
            public void onRow(RowView row, Verdict verdict) {
                super.onRow(row, verdict);
                throw fault;
            }

            @Override
            public void onUndelivered(RowView row) {
                add("undelivered " + row.get(SYMBOL));
                throw new IllegalStateException("a second fault");
            }
        };
        Engine engine = Engine.builder(rule).start(listener);
        Publisher publisher = engine.newPublisher();
        List.of("a", "b", "c")
                .forEach(symbol ->
                        publisher.publish(rule.newRow().set(SYMBOL, symbol).set(SEQUENCE, 1)));
        var snapshot = Threads.start(() -> assertFailed(() -> publisher.snapshot(new byte[0])));
        Threads.await(() -> engine.counters().backlog() == 4);
        listener.release();
        snapshot.join();

        assertThatThrownBy(engine::close).hasCause(fault).hasMessageContaining("2 rows undelivered");
        assertThat(listener.take()).containsExactly("PASS a", "undelivered b", "undelivered c");
    }

    @Test
    void publisherInterruptedOnAFullRingIsRefusedAndTheEngineGoesOn() {
        Rule rule = bySymbol().build();
        var listener = new StalledListener();
        try (Engine engine = Engine.builder(rule).ringSize(1).start(listener)) {
            Publisher publisher = engine.newPublisher();
            publisher.publish(rule.newRow().set(SYMBOL, "a").set(SEQUENCE, 1));
            Row row = rule.newRow().set(SYMBOL, "b").set(SEQUENCE, 1);
            Thread self = Thread.currentThread();
            var interrupter = Threads.start(() -> {
                Threads.await(() -> self.getState() == Thread.State.TIMED_WAITING);
                self.interrupt();
            });
            Throwable refusal = catchThrowable(() -> publisher.publish(row));
            Throwable flushRefusal = catchThrowable(engine::flush);
            boolean flagStayed = Thread.interrupted();
            listener.release();
            interrupter.join();

            assertThat(refusal).isInstanceOf(EngineException.class).hasCauseInstanceOf(InterruptedException.class);
            assertThat(flushRefusal).hasCauseInstanceOf(InterruptedException.class);
            assertThat(flagStayed).isTrue();
            publisher.publish(row);
        }
        assertThat(listener.take()).containsExactly("PASS a", "PASS b");
    }

    @Test
    void publishingOrFlushingFromTheListenerIsRefusedInsteadOfDeadlocking() {
        Rule rule = byNumber().build();
        var self = new CompletableFuture<Engine>();
        Listener listener = (row, verdict) -> {
            Publisher own = self.join().newPublisher();
            refusals.add(catchThrowable(() -> own.publish(Ledger.fill(rule.newRow(), 0, 1))));
            refusals.add(catchThrowable(() -> own.snapshot(new byte[0])));
            refusals.add(catchThrowable(own::endOfInput));
            refusals.add(catchThrowable(self.join()::flush));
        };
        try (Engine engine = Engine.builder(rule).ringSize(1).start(listener)) {
            self.complete(engine);
            engine.newPublisher().publish(Ledger.fill(rule.newRow(), 0, 0));
            engine.flush();
        }
        assertThat(refusals)
                .hasSize(4)
                .allSatisfy(refusal -> assertThat(refusal).hasMessageContaining("its own engine"));
    }

    @Test
    void threadFactoryThatFailsLeavesNothingOpen() {
        var store = new MemoryStore();
        Engine.Builder builder = Engine.builder(byNumber().build()).store(store).threadFactory(task -> {
            throw fault;
        });
        assertThatThrownBy(() -> builder.start(new Ledger())).isSameAs(fault);
        assertThat(store.isOpen).isFalse();
    }

    private void assertFailed(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(EngineException.class).hasCause(fault);
    }

    private LongSupplier clockFailingOn(AtomicReference<Thread> thread) {
        return () -> {
            if (Thread.currentThread().equals(thread.get())) {
                throw fault;
            }
            return 0;
        };
    }

    private static WatermarkPolicy.Factory trapped(Runnable trap) {
        return (unit, clock) -> new WatermarkPolicy() {
            @Override
            public long reportEvent(long timestamp) {
                trap.run();
                return timestamp;
            }

            @Override
            public long getCurrentWatermark() {
                return NONE;
            }
        };
    }

    private static Ledger trappedLedger(java.util.function.Consumer<Site> trap) {
        return new Ledger() {
            @Override
            public void onRow(RowView row, Verdict verdict) {
                super.onRow(row, verdict);
                trap.accept(Site.ON_ROW);
            }

            @Override
            public void onWatermark(long watermark) {
                trap.accept(Site.ON_WATERMARK);
            }

            @Override
            public void onExpired(Values key, Values maximum) {
                trap.accept(Site.ON_EXPIRED);
            }

            @Override
            public void onBatchEnd() {
                trap.accept(Site.ON_BATCH_END);
            }
        };
    }
}
