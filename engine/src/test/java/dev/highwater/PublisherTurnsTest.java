package dev.highwater;

import static dev.highwater.Rules.byNumber;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A ring of eight holds one row that the listener is stalled on, and a batch of eight waits for room. */
class PublisherTurnsTest {
    private static final int SIZE = 8;

    private final Rule rule = byNumber().build();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final StringBuilder feeds = new StringBuilder();
    private final Engine engine = Engine.builder(rule).ringSize(SIZE).start((row, verdict) -> {
        released.join();
        feeds.append(row.handle());
    });
    private final Publisher single = engine.newPublisher();
    private Waiter batch;

    private record Waiter(Thread thread, CompletableFuture<Void> done) {}

    @BeforeEach
    void leaveABatchWaiting() {
        single.publish(row(0));
        Row[] rows = IntStream.range(0, SIZE).mapToObj(i -> row(1)).toArray(Row[]::new);
        batch = leaveWaiting(() -> engine.newPublisher().publish(rows, SIZE));
    }

    @AfterEach
    void close() {
        released.complete(null);
        engine.close();
    }

    @Test
    void laterRowsWaitBehindTheBatchAlthoughTheyWouldFit() {
        assertThat(single.tryPublish(row(2))).isFalse();
        Waiter later = leaveWaiting(() -> single.publish(row(2)));

        released.complete(null);
        batch.done.join();
        later.done.join();
        engine.flush();
        assertThat(feeds).hasToString("0" + "1".repeat(SIZE) + "2");
    }

    @Test
    void publisherThatGivesUpHoldsNobodyBack() {
        Waiter later = leaveWaiting(() -> single.publish(row(2)));

        batch.thread.interrupt();
        assertThatThrownBy(batch.done::join).hasCauseInstanceOf(EngineException.class);
        later.done.join();
        assertThat(single.tryPublish(row(3))).isTrue();
    }

    private Row row(int feed) {
        return Ledger.fill(rule.newRow(), feed, 0);
    }

    private static Waiter leaveWaiting(Runnable call) {
        var thread = new CompletableFuture<Thread>();
        CompletableFuture<Void> done = Threads.start(() -> {
            thread.complete(Thread.currentThread());
            call.run();
        });
        Threads.await(() -> thread.join().getState() == Thread.State.TIMED_WAITING || done.isDone());
        assertThat(done).isNotDone();
        return new Waiter(thread.join(), done);
    }
}
