package dev.highwater.bench.run;

import dev.highwater.bench.Contender;
import dev.highwater.bench.Entrant;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.util.List;
import java.util.Locale;

/** The filter's ratio to the rival loop in under a minute: one JVM, in which they take turns at each block. */
final class QuickRatio {
    private static final int WARM_UP_MILLIONS = 16;
    private static final int TIMED_MILLIONS = 8;

    private QuickRatio() {}

    /** The last line is the workload and the ratio of the filter's fastest call for it. */
    static String measure(Workload full, Effort effort) {
        Workload workload = effort.scale(full);
        List<Entrant> entrants = entrantsFor(workload);
        List<Contender> contenders =
                entrants.stream().map(each -> each.create(workload)).toList();
        List<Samples> rates = entrants.stream().map(each -> new Samples()).toList();
        var rows = new RowBlock(workload, effort.blockRows());
        try {
            for (int block = -effort.blocks(WARM_UP_MILLIONS); block < effort.blocks(TIMED_MILLIONS); block++) {
                takeTurns(rows.next(), contenders, block < 0 ? List.of() : rates);
            }
        } finally {
            contenders.forEach(Contender::close);
        }
        var table = new Table("Contender", "Million rows/s", "Ratio");
        for (int i = 0; i < entrants.size(); i++) {
            table.row(
                    entrants.get(i).label(),
                    rates.get(i).toString(),
                    rates.get(i).over(rates.get(0)).toString());
        }
        double ratio = rates.get(entrants.size() - 1).over(rates.get(0)).median();
        return table + String.format(Locale.ROOT, "%s %.2f%n", workload.name(), ratio);
    }

    /** The rival comes first. */
    private static List<Entrant> entrantsFor(Workload workload) {
        return switch (workload.kind()) {
            case UNIFORM, SLIDING -> List.of(Entrant.AGRONA, Entrant.ROW, Entrant.LONGS, Entrant.ARRAYS);
            case SYMBOLS, TEXT, STRINGS -> List.of(Entrant.HASH_MAP, Entrant.ROW);
            case WHOLE, LINES, DELAYED -> List.of(Entrant.ARBITER, Entrant.RESEQUENCER);
            case UNSORTED -> List.of(Entrant.SORTING_LOOP, Entrant.RESEQUENCER);
        };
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
                throw new IllegalStateException(
                        "the filter and the rival passed other rows: " + passed + ", " + expected);
            }
            expected = passed;
        }
    }
}
