package dev.highwater;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Starts and awaits the threads of a test. A wait that does not end fails the test. */
final class Threads {
    private static final long PATIENCE_SECONDS = 60;

    private Threads() {}

    static CompletableFuture<Void> start(Runnable task) {
        return CompletableFuture.runAsync(task, work -> {
            var thread = new Thread(work);
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Runs numbered tasks at once, and throws if any does. */
    static void runTogether(int count, IntConsumer task) {
        List<CompletableFuture<Void>> running = IntStream.range(0, count)
                .mapToObj(number -> start(() -> task.accept(number)))
                .toList();
        running.forEach(CompletableFuture::join);
    }

    static void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
                throw new AssertionError("still waiting after " + PATIENCE_SECONDS + " s");
            }
            LockSupport.parkNanos(50_000);
        }
    }
}
