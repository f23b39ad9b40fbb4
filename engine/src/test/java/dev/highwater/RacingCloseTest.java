package dev.highwater;

import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** Closing a filter that another thread is using is misuse. It may throw anything, but must not reach freed memory. */
class RacingCloseTest {
    @Test
    void closeWhileAnotherThreadOffersNeverCrashesTheJvm() throws Exception {
        // The compiler must be free to keep the table's address in a register, and the system to take freed pages back.
        List<String> flags =
                List.of("-XX:TieredStopAtLevel=4", "-XX:+SuppressFatalErrorMessage", "-XX:-CreateCoredumpOnCrash");
        assertThat(ChildJvm.run(flags, Misuse.class)).contains("survived");
    }

    @Test
    void closeFreesAtOnceWhileTheThreadThatOfferedWaits() throws Exception {
        List<String> flags = List.of("-XX:MaxDirectMemorySize=64m", "-XX:+DisableExplicitGC", "-Xmn256m");
        assertThat(ChildJvm.run(flags, HandOver.class)).contains("closed them all");
    }

    static final class HandOver {
        private HandOver() {}

        public static void main(String[] arguments) throws Exception {
            ExecutorService worker = Executors.newSingleThreadExecutor();
            try {
                Thread thread = worker.submit(Thread::currentThread).get();
                for (int round = 0; round < 20; round++) {
                    try (OrderFilter filter = OrderFilter.builder(byNumber().build())
                            .reserve(300_000)
                            .build()) {
                        worker.submit(() -> filter.offer(1, 1, 0)).get();
                        Threads.await(() -> thread.getState() == Thread.State.WAITING);
                    }
                }
            } finally {
                worker.shutdown();
            }
            System.out.println("closed them all");
        }
    }

    static final class Misuse {
        private Misuse() {}

        public static void main(String[] arguments) {
            Rule rule = byNumber().expireAfter(ms(1_000_000)).build();
            for (int round = 0; round < 60; round++) {
                OrderFilter filter = OrderFilter.builder(rule).reserve(100_000).build();
                CompletableFuture<Void> offering = Threads.start(() -> {
                    for (long i = 0; i >= 0; i++) {
                        filter.offer(i % 100_000, i, 0);
                    }
                });
                Threads.await(() -> filter.counters().rows() > 200_000);
                while (!offering.isDone()) {
                    try {
                        filter.close();
                    } catch (RuntimeException busy) {
                        Thread.onSpinWait();
                    }
                }
            }
            System.out.println("survived");
        }
    }
}
