package dev.highwater.bench.run;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import com.lmax.disruptor.util.DaemonThreadFactory;
import dev.highwater.Engine;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.HdrHistogram.Histogram;
import org.agrona.concurrent.BusySpinIdleStrategy;

/** Publish-to-listener latency at a million rows a second, counted from when each row was due to be sent. */
final class Latency {
    private static final long INTERVAL_NANOS = 1000;

    /** Of a second each. Beside two spinning threads on two cores, the compiler needs several to finish. */
    private static final int PHASES = 8;

    /** Chosen by index: a branch first taken when warm-up ends would have the consumer compiled again just then. */
    private final Histogram[] phases = new Histogram[PHASES];

    private final RowBlock rows;
    private long received;

    private interface Sender {
        void send(RowBlock rows, int index, long due);
    }

    private Latency(int count) {
        rows = new RowBlock(Workload.named("hot"), count).next();
        Arrays.setAll(phases, phase -> new Histogram(60_000_000_000L, 3));
    }

    static String measure(Effort effort) throws IOException, InterruptedException {
        List<String> labels =
                List.of("Empty Disruptor hand-off, spinning", "`Engine`, spinning", "`Engine`, default idle strategy");
        List<List<Samples>> results = Probe.LATENCY.rounds(effort, PHASES * 1_000_000, "empty", "spinning", "default");
        var table = new Table("Microseconds", "p50", "p99", "p99.9", "p99.99", "max");
        for (int i = 0; i < labels.size(); i++) {
            List<String> cells = new ArrayList<>(List.of(labels.get(i)));
            results.get(i).forEach(figure -> cells.add(Table.number(figure.median())));
            table.row(cells);
        }
        Samples ratio = results.get(1).get(0).over(results.get(0).get(0));
        return table + "\nSpinning, p50 is " + ratio + " times the empty hand-off's. The target of 1.5 is "
                + Table.outcome(ratio.median() <= 1.5) + ".\n";
    }

    /** All but the last phase of the rows warm up. */
    static double[] probe(String subject, int count) {
        var latency = new Latency(count);
        if (subject.equals("empty")) {
            latency.driveDisruptor();
        } else {
            latency.driveEngine(subject.equals("spinning"));
        }
        if (latency.received != count) {
            throw new IllegalStateException(subject + " delivered " + latency.received + " rows of " + count);
        }
        return DoubleStream.of(50, 99, 99.9, 99.99, 100)
                .map(percentile -> latency.phases[PHASES - 1].getValueAtPercentile(percentile) / 1000.0)
                .toArray();
    }

    private void driveEngine(boolean spinning) {
        Rule rule = rows.workload.rule().build();
        Engine.Builder builder = Engine.builder(rule).singlePublisher();
        if (spinning) {
            builder.idleStrategy(BusySpinIdleStrategy.INSTANCE);
        }
        try (Engine engine = builder.start((row, verdict) -> receive(row.handle()))) {
            Publisher publisher = engine.newPublisher();
            Row row = rule.newRow();
            pace(
                    rows,
                    (rows, index, due) ->
                            publisher.publish(rows.fill(row, index).handle(due)));
        }
    }

    private void driveDisruptor() {
        var disruptor = new Disruptor<>(
                () -> new long[1], 8192, DaemonThreadFactory.INSTANCE, ProducerType.SINGLE, new BusySpinWaitStrategy());
        disruptor.handleEventsWith((event, sequence, endOfBatch) -> receive(event[0]));
        RingBuffer<long[]> ring = disruptor.start();
        pace(rows, (rows, index, due) -> {
            long sequence = ring.next();
            ring.get(sequence)[0] = due;
            ring.publish(sequence);
        });
        while (ring.getMinimumGatingSequence() < ring.getCursor()) {
            Thread.onSpinWait();
        }
        disruptor.halt();
    }

    private static void pace(RowBlock rows, Sender sender) {
        long due = System.nanoTime();
        for (int i = 0; i < rows.count; i++) {
            due += INTERVAL_NANOS;
            while (System.nanoTime() < due) {
                Thread.onSpinWait();
            }
            sender.send(rows, i, due);
        }
    }

    private void receive(long due) {
        long latency = System.nanoTime() - due;
        phases[(int) (received++ * PHASES / rows.count)].recordValue(latency);
    }
}
