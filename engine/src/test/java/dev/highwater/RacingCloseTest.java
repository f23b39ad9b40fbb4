package dev.highwater;

import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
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
