package dev.highwater.bench.run;

import dev.highwater.bench.Contender;
import dev.highwater.bench.Contenders;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.util.List;
import java.util.Locale;

/** The filter's ratio to the baseline in under a minute: one JVM, in which they take turns at each block. */
final class QuickRatio {
    private QuickRatio() {}

    /** The last line is the workload and the ratio of the filter's fastest call for it. */
    static String measure(Workload full, Effort effort) {
        Workload workload = effort.scale(full);
        List<String> specs =
                workload.isText() ? List.of("baseline", "filter") : List.of("baseline", "filter", "filter:arrays");
        List<Contender> contenders =
                specs.stream().map(spec -> Contenders.create(spec, workload)).toList();
        List<Samples> rates = specs.stream().map(spec -> new Samples()).toList();
        var rows = new RowBlock(workload, effort.blockRows());
        try {
            for (int block = -effort.warmUpBlocks(workload); block < effort.timedBlocks(workload); block++) {
                takeTurns(rows.next(), contenders, block < 0 ? List.of() : rates);
            }
        } finally {
            contenders.forEach(Contender::close);
        }
        var table = new Table("Contender", "Million rows/s", "Ratio");
        for (int i = 0; i < specs.size(); i++) {
            table.row(
                    specs.get(i),
                    rates.get(i).toString(),
                    rates.get(i).over(rates.get(0)).toString());
        }
        double ratio = rates.get(specs.size() - 1).over(rates.get(0)).median();
        return table + String.format(Locale.ROOT, "%s %.2f%n", workload.name(), ratio);
    }

    private static void takeTurns(RowBlock rows, List<Contender> contenders, List<Samples> rates) {
        long expected = -1;
        for (int i = 0; i < contenders.size(); i++) {
            long start = System.nanoTime();
            long passed = contenders.get(i).judge(rows);
            if (!rates.isEmpty()) {
                rates.get(i).add(1000.0 * rows.count / (double) (System.nanoTime() - start));
            }
            if (i > 0 && passed != expected) {
                throw new IllegalStateException("the filter passed " + passed + " rows, the baseline " + expected);
            }
            expected = passed;
        }
    }
}
