package dev.highwater.bench.run;

import dev.highwater.OrderFilter;
import dev.highwater.bench.AgronaLoop;
import dev.highwater.bench.Entrant;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** The longest stall while keys are born, while they all expire at once, and while a snapshot is taken. */
final class Pauses {
    private static final Workload WORKLOAD = Workload.named("wide");
    private static final int SNAPSHOT_KEYS = 1_000_000;
    private static final int ROUNDS = 3;

    /** Rows between two readings of the clock. A stall is the longest that this many took. */
    private static final int STEP = 64;

    private interface LongCall {
        void offer(long key, long order, long eventTime);
    }

    private Pauses() {}

    static String measure(Effort effort) throws IOException, InterruptedException {
        List<List<Samples>> stalls = Probe.STALLS.rounds(effort, ROUNDS, "agrona", "filter", "reserved");
        List<String> labels = List.of(Entrant.AGRONA.label(), "`OrderFilter`", "`OrderFilter` after `reserve`");
        var table = new Table("Milliseconds", "Longest stall, growing", "Longest stall, expiring", "Time to fill");
        for (int i = 0; i < labels.size(); i++) {
            List<Samples> figures = stalls.get(i);
            table.row(labels.get(i), "" + figures.get(0), "" + figures.get(1), "" + figures.get(2));
        }
        List<Samples> snapshot = Probe.SNAPSHOT.rounds(effort, ROUNDS, "filter").get(0);
        return table + "\nA snapshot of a million keys pauses the filter for " + snapshot.get(0)
                + " ms the first time and " + snapshot.get(1) + " ms the fifth.\n";
    }

    /** The rival is on the wall clock, because its pauses include the collector's. Ours is on the thread's CPU clock. */
    static double[] probeStalls(Effort effort, String subject) {
        int keys = effort.scale(WORKLOAD.keys());
        stalls(subject, keys / 10);
        return stalls(subject, keys);
    }

    static double[] probeSnapshot(Effort effort) {
        int keys = effort.scale(SNAPSHOT_KEYS);
        try (OrderFilter filter = MemoryPerKey.emptyFilter().build()) {
            MemoryPerKey.fill(filter, 0, keys);
            double[] millis = new double[5];
            for (int i = 0; i < millis.length; i++) {
                long start = System.nanoTime();
                long saved = filter.snapshot(new byte[0]).keyCount();
                millis[i] = (System.nanoTime() - start) / 1e6;
                Probe.require(saved == keys, "the snapshot lost keys");
            }
            return new double[] {millis[0], millis[4]};
        }
    }

    private static double[] stalls(String subject, int keys) {
        if (subject.equals("agrona")) {
            return growAndExpire(new AgronaLoop(WORKLOAD)::offer, keys, System::nanoTime);
        }
        try (OrderFilter filter = MemoryPerKey.emptyFilter()
                .reserve(subject.equals("reserved") ? keys : 0)
                .build()) {
            double[] millis =
                    growAndExpire(filter::offer, keys, ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
            Probe.require(filter.counters().keysExpired() == keys, "keys were left unexpired");
            return millis;
        }
    }

    /** Fills the subject; then one key goes on talking from far enough in the future that all the others are dead. */
    private static double[] growAndExpire(LongCall subject, int keys, LongSupplier clock) {
        long start = System.nanoTime();
        double growing = longestStep(keys, clock, i -> subject.offer(RowBlock.scramble(i), i, i));
        double fill = (System.nanoTime() - start) / 1e6;
        double expiring =
                longestStep(keys, clock, i -> subject.offer(RowBlock.scramble(-2), i, 2 * WORKLOAD.expiry() + i));
        return new double[] {growing, expiring, fill};
    }

    private static double longestStep(int rows, LongSupplier clock, IntConsumer offer) {
        long longest = 0;
        for (int from = 0; from < rows; from += STEP) {
            long start = clock.getAsLong();
            for (int i = from; i < Math.min(rows, from + STEP); i++) {
                offer.accept(i);
            }
            longest = Math.max(longest, clock.getAsLong() - start);
        }
        return longest / 1e6;
    }
}
