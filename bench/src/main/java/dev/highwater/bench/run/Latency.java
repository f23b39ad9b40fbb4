package dev.highwater.bench.run;

import dev.highwater.bench.Entrant;
import dev.highwater.bench.OurEngine;
import dev.highwater.bench.PlainDisruptor;
import dev.highwater.bench.RingFed;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.DoubleStream;
import org.HdrHistogram.Histogram;

/** The time to a verdict at a million rows a second, counted from when each row was due to be sent. */
final class Latency {
    private static final long INTERVAL_NANOS = 1000;
    private static final long LONGEST_NANOS = 60_000_000_000L;
    private static final int ROUNDS = 3;

    /** A million rows take a second. Beside two spinning threads on two cores, the compiler needs several to finish. */
    private static final int WARM_UP_MILLIONS = 4;

    private static final int TIMED_MILLIONS = 1;

    /** Of the probe's figures, the percentiles come first and then the count of rows passed. */
    private static final int PERCENTILES = 5;

    private Latency() {}

    static String measure(Effort effort) throws IOException, InterruptedException {
        List<String> labels = List.of(
                Entrant.DISRUPTOR.label() + ", spinning", "`Engine`, spinning", "`Engine`, default idle strategy");
        List<List<Samples>> results = Probe.LATENCY.rounds(effort, ROUNDS, "disruptor", "spinning", "default");
        List<Samples> rival = results.get(0);
        var table = new Table("Microseconds", "p50", "p99", "p99.9", "p99.99", "max", "The Disruptor's p50 over this");
        for (int i = 0; i < labels.size(); i++) {
            List<Samples> figures = results.get(i);
            Probe.require(
                    figures.get(PERCENTILES).sameAs(rival.get(PERCENTILES)), labels.get(i) + " passed other rows");
            List<String> cells = new ArrayList<>(List.of(labels.get(i)));
            figures.subList(0, PERCENTILES).forEach(figure -> cells.add(Table.number(figure.median())));
            cells.add(i == 0 ? "" : rival.get(0).over(figures.get(0)).toString());
            table.row(cells);
        }
        return table.toString();
    }

    static double[] probe(Effort effort, String subject) {
        var rows = new RowBlock(Workload.named("hot"), effort.blockRows());
        var timed = new Histogram(LONGEST_NANOS, 3);
        // The consumer treats every block alike: a branch first taken when warm-up ends would have it compiled again.
        var latest = new Histogram(LONGEST_NANOS, 3);
        LongConsumer record = due -> latest.recordValue(System.nanoTime() - due);
        long passed = 0;
        try (RingFed ring = subject.equals("disruptor")
                ? new PlainDisruptor(rows.workload, record)
                : new OurEngine(rows.workload, subject.equals("spinning"), record)) {
            for (int block = -effort.blocks(WARM_UP_MILLIONS); block < effort.blocks(TIMED_MILLIONS); block++) {
                pace(rows.next(), ring);
                passed = ring.drain();
                Probe.require(latest.getTotalCount() == rows.count, subject + " did not deliver every row");
                if (block >= 0) {
                    timed.add(latest);
                }
                latest.reset();
            }
        }
        DoubleStream micros =
                DoubleStream.of(50, 99, 99.9, 99.99, 100).map(each -> timed.getValueAtPercentile(each) / 1000.0);
        return DoubleStream.concat(micros, DoubleStream.of((double) passed)).toArray();
    }

    private static void pace(RowBlock rows, RingFed ring) {
        long due = System.nanoTime();
        for (int i = 0; i < rows.count; i++) {
            due += INTERVAL_NANOS;
            while (System.nanoTime() < due) {
                Thread.onSpinWait();
            }
            ring.send(rows, i, due);
        }
    }
}
