package dev.highwater.bench.run;

import dev.highwater.Column;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import java.io.IOException;
import java.time.Duration;

/** The time from {@code main} to a filter's first verdict. It is no {@link Probe}, so that nothing is loaded before. */
public final class FirstVerdict {
    private static final int ROUNDS = 9;

    /** A class of its own, because verifying the main class could load the library's before the clock starts. */
    private static final class Application {
        private Application() {}

        static double millisToVerdict(long start) {
            var symbol = Column.string("symbol");
            var sequence = Column.int64("sequence");
            Rule rule = Rule.builder()
                    .keyBy(symbol)
                    .orderBy(sequence.ascending())
                    .expireAfter(Duration.ofMinutes(10))
                    .build();
            try (OrderFilter filter = OrderFilter.builder(rule).build()) {
                Verdict verdict = filter.offer(
                        rule.newRow().set(symbol, "ACME").set(sequence, 42).eventTime(1_000));
                double millis = (double) (System.nanoTime() - start) / 1e6;
                Probe.require(verdict.passed(), "the first row did not pass");
                return millis;
            }
        }
    }

    private FirstVerdict() {}

    /** The child JVM: prints the milliseconds. */
    public static void main(String[] args) {
        long start = System.nanoTime();
        System.out.println(Application.millisToVerdict(start));
    }

    static String measure(Effort effort) throws IOException, InterruptedException {
        var millis = new Samples();
        for (int round = 0; round < effort.rounds(ROUNDS); round++) {
            millis.add(Probe.fork(FirstVerdict.class)[0]);
        }
        return "From `main` to the first verdict takes " + millis + " ms.\n";
    }
}
