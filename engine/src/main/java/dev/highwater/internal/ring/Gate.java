package dev.highwater.internal.ring;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/** Whether an engine accepts input, and why not. Every thread that waits on the engine watches this, so none hangs. */
public final class Gate {
    private enum State {
        OPEN,
        ENDED,
        CLOSED
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);

    private final BiFunction<String, Throwable, RuntimeException> failure;
    private volatile @Nullable Throwable fault;
    private volatile @Nullable Thread consumer;
    private volatile boolean stopped;

    /** The function makes the exception for a call that did not complete, from its message and its cause. */
    public Gate(BiFunction<String, Throwable, RuntimeException> failure) {
        this.failure = failure;
    }

    /** How a caller waits for the consumer: a short spin, then sleeps of up to 100 microseconds. */
    static IdleStrategy newBackoff() {
        return new BackoffIdleStrategy(100, 10, 1000, TimeUnit.MICROSECONDS.toNanos(100));
    }

    boolean isOpen() {
        return state.get() == State.OPEN;
    }

    boolean isClosed() {
        return state.get() == State.CLOSED;
    }

    /** Returns false if input had already stopped. */
    boolean endInput() {
        return state.compareAndSet(State.OPEN, State.ENDED);
    }

    public void close() {
        state.set(State.CLOSED);
    }

    /** Keeps the first fault, with any later ones suppressed by it. For the consumer alone. */
    void fail(Throwable cause) {
        Throwable first = fault;
        if (first == null) {
            fault = cause;
        } else if (!first.equals(cause)) {
            first.addSuppressed(cause);
        }
        close();
    }

    @Nullable
    public Throwable fault() {
        return fault;
    }

    void consumerStarted() {
        consumer = Thread.currentThread();
    }

    void consumerStopped() {
        stopped = true;
    }

    public boolean hasStopped() {
        return stopped;
    }

    public boolean isConsumer() {
        return Thread.currentThread() == consumer;
    }

    public void requireNotConsumer() {
        if (isConsumer()) {
            throw new IllegalStateException(
                    "the listener cannot publish to or flush its own engine, as it would wait for itself."
                            + " Hand the work to another thread.");
        }
    }

    /** Why input is refused, once the gate is not open. */
    RuntimeException refusal() {
        Throwable cause = fault;
        if (cause != null) {
            return failure.apply("the engine stopped after a fault: " + cause, cause);
        }
        return new IllegalStateException(isClosed() ? "the engine is closed" : "the input has ended");
    }

    /** One step of a wait that an interrupt ends. */
    void pause(IdleStrategy backoff) {
        if (Thread.currentThread().isInterrupted()) {
            throw failure.apply("interrupted while waiting for the engine", new InterruptedException());
        }
        backoff.idle();
    }

    /** Waits for the consumer to make the condition true, and throws if it stops first. */
    void await(BooleanSupplier condition) {
        IdleStrategy backoff = newBackoff();
        for (boolean over = stopped; !condition.getAsBoolean(); over = stopped) {
            if (over) {
                throw refusal();
            }
            pause(backoff);
        }
    }
}
