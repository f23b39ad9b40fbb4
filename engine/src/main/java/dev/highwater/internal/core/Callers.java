package dev.highwater.internal.core;

import dev.highwater.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** The living threads that have called one filter. For any thread; allocates only on a thread's first call. */
final class Callers {
    private static final int MAX_KNOWN = 256;
    private static final Thread[] TOO_MANY = {};
    private static final Thread[] CLOSED = {};

    private final AtomicReference<Thread[]> known = new AtomicReference<>(new Thread[0]);
    private Thread[] atClose = TOO_MANY;

    /** Notes this thread, or returns false after the close. */
    boolean admit() {
        Thread[] threads = Objects.requireNonNull(known.get());
        while (threads != CLOSED && threads != TOO_MANY && !includesThis(threads)) {
            known.compareAndSet(threads, livingAndThis(threads));
            threads = Objects.requireNonNull(known.get());
        }
        return threads != CLOSED;
    }

    boolean isClosed() {
        return known.get() == CLOSED;
    }

    void close() {
        atClose = Objects.requireNonNull(known.getAndSet(CLOSED));
    }

    /** After the close: whether every other caller is out of the filter, and will see what this thread has written. */
    boolean othersAreAway() {
        boolean away = atClose != TOO_MANY && atClose != CLOSED;
        for (Thread thread : atClose) {
            away &= thread == Thread.currentThread() || isAway(thread);
        }
        return away;
    }

    /** A thread that is running Java could have the table's address in a register. One that waits in native code cannot. */
    private static boolean isAway(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().startsWith(Verdict.class.getPackageName())) {
                return false;
            }
        }
        return stack.length == 0 || stack[0].isNativeMethod();
    }

    private static boolean includesThis(Thread[] threads) {
        for (Thread thread : threads) {
            if (thread == Thread.currentThread()) {
                return true;
            }
        }
        return false;
    }

    private static Thread[] livingAndThis(Thread[] threads) {
        List<Thread> living = new ArrayList<>(List.of(Thread.currentThread()));
        for (Thread thread : threads) {
            if (thread.isAlive()) {
                living.add(thread);
            }
        }
        return living.size() > MAX_KNOWN ? TOO_MANY : living.toArray(new Thread[0]);
    }
}
