package dev.highwater.bench.kafka;

import dev.highwater.bench.Contender;
import dev.highwater.bench.Entrant;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import dev.highwater.kafka.Highwater;
import dev.highwater.kafka.broker.Broker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.agrona.IoUtil;
import org.apache.kafka.streams.kstream.KStream;

/** Has the workers take turns at the same blocks, in one JVM with their broker, since each takes long to start. */
public final class Turns {
    private Turns() {}

    /** Takes a workload, the rows in a block and the number of blocks. Prints the seconds that each turn took. */
    public static void main(String[] args) throws Exception {
        var rows = new RowBlock(Workload.named(args[0]), Integer.parseInt(args[1]));
        Workload workload = rows.workload;
        Path folder = Files.createTempDirectory("highwater-bench");
        try (var broker = new Broker(folder.resolve("broker"));
                var byHand = new StreamsWorker(
                        new Input(broker, "by-hand"), folder, in -> HandWrittenProcessor.after(in, workload));
                var ours = new StreamsWorker(new Input(broker, "ours"), folder, in -> filter(in, workload));
                var plain = new ConsumerWorker(new Input(broker, "plain"), workload);
                Contender loop = Entrant.AGRONA.create(workload)) {
            List<Input> inputs = List.of(byHand.input, ours.input, plain.input);
            double[] seconds = new double[inputs.size()];
            long passed = 0;
            for (int block = Integer.parseInt(args[2]); block > 0; block--) {
                passed += loop.judge(rows.next());
                // Streams leaves background work to whoever is next, so its two workers go first in turn.
                for (int worker : block % 2 == 0 ? List.of(0, 1, 2) : List.of(1, 0, 2)) {
                    seconds[worker] = inputs.get(worker).secondsFor(rows, passed);
                }
                for (double taken : seconds) {
                    System.out.print(taken + " ");
                }
            }
        } finally {
            IoUtil.delete(folder.toFile(), false);
        }
    }

    private static KStream<Long, Long> filter(KStream<Long, Long> in, Workload workload) {
        return Highwater.filter(
                        in,
                        workload.rule().build(),
                        (key, order, row) -> row.set(Workload.KEY, key).set(Workload.ORDER, order))
                .passed();
    }
}
