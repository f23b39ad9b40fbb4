package dev.highwater;

import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.WatermarkPolicy.lagAndLull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class EngineTest {
    private final AtomicLong clock = new AtomicLong();
    private final Log log = new Log();
    private Rule rule = bySymbol().build();

    @Test
    void tryPublishReportsAFullRingAndKeepsTheRow() {
        var listener = new StalledListener();
        try (Engine engine = Engine.builder(rule).ringSize(2).start(listener)) {
            Publisher publisher = engine.newPublisher();
            publisher.publish(row("a"));
            Row[] pair = {row("b"), row("c")};
            try {
                assertThat(publisher.tryPublish(pair, 2)).isFalse();
                assertThat(publisher.tryPublish(pair[0])).isTrue();
                assertThat(publisher.tryPublish(pair[1])).isFalse();
                assertThat(engine.counters().backlog()).isEqualTo(2);
            } finally {
                listener.release();
            }
            publisher.publish(pair[1]);
            engine.flush();
            assertThat(listener.take()).containsExactly("PASS a", "PASS b", "PASS c");
        }
    }

    @Test
    void badRowIsRefusedAtThePublisherAndTheEngineGoesOn() {
        try (Engine engine = Engine.builder(rule).maxRowBytes(32).ringSize(4).start(log)) {
            Publisher publisher = engine.newPublisher();
            assertInvalid(() -> publisher.publish(rule.newRow().set(SYMBOL, "a")), "is not set");
            assertInvalid(() -> publisher.publish(row("a").payload(new byte[17], 0, 17)), "33 bytes");
            assertInvalid(() -> publisher.forget(row("a".repeat(29))), "Raise maxRowBytes");
            assertInvalid(() -> publisher.publish(new Row[] {row("a"), rule.newRow()}, 2), "row 1 of the batch");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> publisher.publish(new Row[5], 5))
                    .withMessageContaining("holds 4 rows");

            publisher.publish(row("b").payload(new byte[16], 0, 16));
        }
        assertThat(log.take()).containsExactly("PASS b");
    }

    @Test
    void keyThatWasTooLargeToForgetDoesNotTravelWithLaterCommands() {
        try (Engine engine = Engine.builder(rule).maxRowBytes(64).ringSize(1).start(log)) {
            Publisher publisher = engine.newPublisher();
            publisher.publish(row("a"));
            assertInvalid(() -> publisher.forget(row("x".repeat(100))), "Raise maxRowBytes");
            publisher.forgetAll();
            publisher.publish(row("b"));
            engine.flush();
            assertThat(engine.counters().keysForgotten()).isOne();
            assertThat(engine.counters().rows(Verdict.PASS)).isEqualTo(2);
        }
    }

    @Test
    void singlePublisherOptionRefusesASecond() {
        try (Engine engine = Engine.builder(rule).singlePublisher().start(log)) {
            engine.newPublisher();
            assertThatIllegalStateException()
                    .isThrownBy(engine::newPublisher)
                    .withMessageContaining("single publisher");
        }
    }

    @Test
    void endOfInputRefusesEveryPublisher() {
        try (Engine engine = Engine.builder(rule).start(log)) {
            Publisher other = engine.newPublisher();
            engine.newPublisher().endOfInput();
            assertThatIllegalStateException()
                    .isThrownBy(() -> other.publish(row("a")))
                    .withMessage("the input has ended");
            assertThatIllegalStateException().isThrownBy(() -> other.snapshot(new byte[0]));
            engine.flush();
            assertThat(log.take()).containsExactly("watermark " + Long.MAX_VALUE);
        }
    }

    @Test
    void listenerHearsTheEndOfABatchAndThenThatNothingIsWaiting() {
        var idle = new CompletableFuture<Void>();
        var listener = new Log() {
            @Override
            public void onBatchEnd() {
                add("batch end");
            }

            @Override
            public void onDrained() {
                add("idle");
                idle.complete(null);
            }
        };
        try (Engine engine = Engine.builder(rule).singlePublisher().start(listener)) {
            engine.newPublisher().publish(new Row[] {row("a"), row("b")}, 2);
            idle.join();
        }
        assertThat(listener.take()).containsExactly("PASS a", "PASS b", "batch end", "idle");
    }

    @Test
    void quietEngineAdvancesTheWatermarkAndFreesKeys() {
        rule = bySymbol()
                .watermark(lagAndLull(ms(0), ms(5)))
                .expireAfter(ms(1000))
                .build();
        try (Engine engine = Engine.builder(rule).clock(clock::get).start(log)) {
            engine.newPublisher().publish(row("a").eventTime(101));
            engine.flush();
            clock.set(1005);
            Threads.await(() -> engine.counters().keysExpired() == 1);
            assertThat(engine.counters().keysHeld()).isZero();
        }
        assertThat(log.take()).containsExactly("watermark 101", "PASS a", "watermark 1101", "expired a");
    }

    @Test
    void backlogNeverMakesAPartitionLookIdle() {
        rule = bySymbol().partitions(0, 1).idleAfter(ms(10)).dropLateRows().build();
        var listener = new StalledListener();
        try (Engine engine = Engine.builder(rule).clock(clock::get).start(listener)) {
            Publisher publisher = engine.newPublisher();
            for (int i = 0; i < 2000; i++) {
                publisher.publish(row("a").partition(0).eventTime(i));
            }
            publisher.publish(row("b").partition(1).eventTime(0));
            listener.awaitStall();
            clock.set(1_000_000);
            listener.release();

            Threads.await(() -> engine.counters().watermark() == 1999);
        }
        assertThat(listener.take()).endsWith("PASS a", "watermark 0", "PASS b", "watermark 1999");
    }

    @Test
    void enginesOwnReadingNeverOvertakesARowThatWasStampedEarlier() {
        rule = bySymbol().maxAhead(ms(10)).build();
        Thread publishing = Thread.currentThread();
        var reading = new CompletableFuture<Void>();
        var published = new CompletableFuture<Long>();
        LongSupplier slowOnTheEngine = () -> {
            if (Thread.currentThread().equals(publishing)) {
                return 0;
            }
            reading.complete(null);
            return published.join();
        };
        try (Engine engine = Engine.builder(rule).clock(slowOnTheEngine).start(log)) {
            reading.join();
            engine.newPublisher().publish(row("a").eventTime(11));
            published.complete(1000L);
        }
        assertThat(log.take()).containsExactly("FUTURE a");
    }

    @Test
    void clockIsNotReadUnlessAnOptionNeedsIt() {
        rule = bySymbol().expireAfter(ms(10)).partitions(0).build();
        try (Engine engine = Engine.builder(rule).clock(clock::incrementAndGet).start(log)) {
            Publisher publisher = engine.newPublisher();
            publisher.publish(row("a").partition(0).eventTime(1));
            publisher.forgetAll();
            engine.flush();
        }
        assertThat(clock).hasValue(0);
    }

    @Test
    void idleEngineParksItsThreadByDefault() {
        var thread = new AtomicReference<Thread>();
        Engine.Builder builder =
                Engine.builder(rule).threadFactory(task -> thread.updateAndGet(unused -> new Thread(task)));
        try (Engine engine = builder.start(log)) {
            engine.newPublisher().publish(row("a"));
            engine.flush();
            Threads.await(() -> thread.get().getState() == Thread.State.TIMED_WAITING);
        }
        assertThat(thread.get().isAlive()).isFalse();
    }

    private Row row(String symbol) {
        return rule.newRow().set(SYMBOL, symbol).set(SEQUENCE, 1);
    }

    private static void assertInvalid(ThrowingCallable call, String reason) {
        assertThatThrownBy(call).isInstanceOf(InvalidRowException.class).hasMessageContaining(reason);
    }
}
