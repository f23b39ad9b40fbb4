package dev.highwater.bench.run;

import dev.highwater.OrderFilter;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.DoubleStream;

/** Memory per long key with a long maximum, wheel included, as one filter grows. */
final class MemoryPerKey {
    private static final List<Integer> SIZES = List.of(1_000_000, 4_000_000, 40_000_000);

    /** Keys between two looks for the worst case. It divides each size. */
    private static final int STEP = 1000;

    private MemoryPerKey() {}

    static String measure(Effort effort) throws IOException, InterruptedException {
        double[] bytes = Probe.MEMORY.once(effort, "filter");
        var table = new Table("Keys", "Off-heap bytes a key", "Heap bytes a key");
        for (int i = 0; i < SIZES.size(); i++) {
            table.row(Table.number(SIZES.get(i)), Table.number(bytes[2 * i]), Table.number(bytes[2 * i + 1]));
        }
        table.row("The worst in between", Table.number(bytes[2 * SIZES.size()]), "");
        return table.toString();
    }

    /** Off-heap and heap bytes a key at each size, and then the most off-heap bytes a key from the first size on. */
    static double[] probe(Effort effort) {
        DoubleStream.Builder figures = DoubleStream.builder();
        try (OrderFilter filter = emptyFilter().build()) {
            long heapBefore = liveHeap();
            double worst = 0;
            int keys = 0;
            for (int size : SIZES) {
                for (; keys < effort.scale(size); keys += STEP) {
                    if (keys >= effort.scale(SIZES.get(0))) {
                        worst = Math.max(worst, offHeapPerKey(filter));
                    }
                    fill(filter, keys, keys + STEP);
                }
                figures.add(offHeapPerKey(filter)).add((double) Math.max(0, liveHeap() - heapBefore) / keys);
            }
            return figures.add(Math.max(worst, offHeapPerKey(filter))).build().toArray();
        }
    }

    static OrderFilter.Builder emptyFilter() {
        return OrderFilter.builder(Workload.named("wide").rule().build());
    }

    /** Takes a filter that holds {@code from} keys up to {@code to}. */
    static void fill(OrderFilter filter, int from, int to) {
        for (int i = from; i < to; i++) {
            filter.offer(RowBlock.scramble(i), i, i);
        }
        long held = filter.counters().keysHeld();
        Probe.require(held == to, "the filter holds " + held + " keys of " + to);
    }

    private static double offHeapPerKey(OrderFilter filter) {
        return (double) filter.counters().offHeapBytes()
                / (double) filter.counters().keysHeld();
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
