package dev.highwater.bench.run;

import dev.highwater.OrderFilter;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Memory per long key with a long maximum, wheel included, and the cost of ten times the keys. */
final class MemoryPerKey {
    private MemoryPerKey() {}

    static String measure(Effort effort) throws IOException, InterruptedException, RunnerException {
        var table = new Table("Keys", "Off-heap bytes per key", "Heap bytes per key", "Target of 64 off-heap");
        for (int keys : new int[] {1_000_000, 4_000_000, 40_000_000, 1_450_000}) {
            double[] bytes = Probe.MEMORY.once(effort, "filter", keys);
            String outcome =
                    keys == 1_450_000 ? "none: the worst case, just after growing" : Table.outcome(bytes[0] <= 64);
            table.row(Table.number(keys), Table.number(bytes[0]), Table.number(bytes[1]), outcome);
        }
        var wide = new Race("wide", effort);
        var huge = new Race("huge", effort);
        var contender = List.of("filter:arrays");
        for (int round = 0; round < effort.rounds(); round++) {
            wide.round(contender);
            huge.round(contender);
        }
        Samples slowdown = wide.rate("filter:arrays").over(huge.rate("filter:arrays"));
        return table + "\nWith 40 million keys a row takes " + slowdown
                + " times as long as with 4 million, through the array call. The target of 2 is "
                + Table.outcome(slowdown.median() <= 2) + ".\n";
    }

    /** Off-heap and heap bytes per key. */
    static double[] probe(int keys) {
        try (OrderFilter filter = emptyFilter().build()) {
            long heapBefore = liveHeap();
            fill(filter, keys);
            long heap = Math.max(0, liveHeap() - heapBefore);
            return new double[] {(double) filter.counters().offHeapBytes() / keys, (double) heap / keys};
        }
    }

    static OrderFilter.Builder emptyFilter() {
        return OrderFilter.builder(Workload.named("wide").rule().build());
    }

    static void fill(OrderFilter filter, int keys) {
        for (int i = 0; i < keys; i++) {
            filter.offer(RowBlock.scramble(i), i, i);
        }
        if (filter.counters().keysHeld() != keys) {
            throw new IllegalStateException(
                    "the filter holds " + filter.counters().keysHeld() + " keys of " + keys);
        }
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
