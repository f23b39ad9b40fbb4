package dev.highwater.internal.core;

import dev.highwater.internal.rule.Shape;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Lets one call at a time into a threadless filter, says why it refuses any other, and knows when freeing is safe. */
public final class Turnstile {
    // Calls from two threads at once are misuse, which must still never reach freed memory. An atomic operation for
    // each row would cost too much, so the turnstile only learns which threads have called. The memory is freed at once
    // if the others are surely elsewhere, and is else left to the collector, which knows who still refers to it.
    //
    // A store frees memory of its own when it is closed, so a filter with one does pay for the atomic operation.

    private static final int READY = 0;
    private static final int ENDED = 1;
    private static final int BUSY = 2;
    private static final int FAILED = 3;
    private static final int CLOSED = 4;

    private final AtomicInteger state = new AtomicInteger(READY);
    private final Callers callers = new Callers();
    private final boolean hasStore;
    private final boolean runsUserCode;
    private final boolean takesLongs;
    private @Nullable Thread trusted;
    private @Nullable Thread trustedWithLongs;

    /** The thread that called last, which the callers need not be told of again. */
    private @Nullable Thread admitted;

    private @Nullable Throwable fault;

    public Turnstile(Setup setup) {
        takesLongs = setup.plan().takesLongs();
        hasStore = setup.store() != null;
        runsUserCode = setup.shape().has(Shape.REPORTS | Shape.STORES)
                || !setup.shape().has(Shape.PLAIN);
    }

    /** Whether this thread may offer a row without entering: input is welcome, and nothing can call back meanwhile. */
    public boolean trustsCaller() {
        return trusted == Thread.currentThread();
    }

    /** The same for a row of three longs, which the plan must also take. */
    public boolean trustsCallerWithLongs() {
        return trustedWithLongs == Thread.currentThread();
    }

    /** Throws if input is refused. */
    public void requireReady() {
        require(state.getPlain(), READY);
    }

    /** The same for a call that is welcome after the end of input too. */
    public void requireUsable() {
        require(state.getPlain(), ENDED);
    }

    /** Begins a call, and returns whether the input has ended. The call must then {@link #leave} or {@link #fail}. */
    public boolean enter() {
        return occupy(ENDED) == ENDED;
    }

    public void leave(boolean inputEnded) {
        if (!runsUserCode) {
            trust(inputEnded ? null : Thread.currentThread());
        }
        if (hasStore) {
            state.setRelease(inputEnded ? ENDED : READY);
        } else {
            state.setPlain(inputEnded ? ENDED : READY);
        }
    }

    public void fail(Throwable cause) {
        trust(null);
        fault = cause;
        state.set(FAILED);
    }

    public boolean isClosed() {
        return state.get() == CLOSED || callers.isClosed();
    }

    /** Begins the last call, and returns whether the filter is sound. The call must then {@link #close}. */
    public boolean enterToClose() {
        return occupy(FAILED) != FAILED;
    }

    /** Refuses every later call, and returns whether it is sure that no other thread is in one now. */
    public boolean close() {
        callers.close();
        state.set(CLOSED);
        // Twice, since a call that was leaving during the first look may have had itself trusted again.
        boolean alone = true;
        for (int look = 0; look < 2; look++) {
            trust(null);
            admitted = null;
            alone &= hasStore || callers.othersAreAway();
        }
        return alone;
    }

    private void trust(@Nullable Thread thread) {
        trusted = thread;
        trustedWithLongs = takesLongs ? thread : null;
    }

    private int occupy(int worst) {
        if (admitted != Thread.currentThread()) {
            admit();
        }
        int before = state.getPlain();
        require(before, worst);
        if (!hasStore) {
            state.setPlain(BUSY);
        } else if (!state.compareAndSet(before, BUSY)) {
            throw refusal(BUSY);
        }
        return before;
    }

    private void admit() {
        if (!callers.admit()) {
            throw refusal(CLOSED);
        }
        admitted = Thread.currentThread();
    }

    private void require(int now, int worst) {
        if (now > worst || now == BUSY) {
            throw refusal(now);
        }
    }

    private IllegalStateException refusal(int now) {
        return switch (now) {
            case ENDED -> new IllegalStateException("the input has ended");
            case BUSY ->
                new IllegalStateException("the filter was called from its own listener, or by two threads."
                        + " Make the call once the one in progress has returned.");
            case FAILED -> new IllegalStateException("the filter stopped after a fault: " + fault, fault);
            default -> new IllegalStateException("the filter is closed");
        };
    }
}
