package dev.highwater.bench.run;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The two ways to run on Kafka, beside a hand-written processor, on a real broker. It needs the peers profile. */
final class KafkaRace {
    private static final String TURNS = "dev.highwater.bench.kafka.Turns";
    private static final int WARM_UP_TURNS = 4;
    private static final int TIMED_TURNS = 4;

    /** In the order that their times are printed. The first is the rival. */
    private static final List<String> WORKERS =
            List.of("Streams, a hand-written processor", "Streams, `Highwater.filter`", "`PartitionFilters`");

    private KafkaRace() {}

    static String measure(Effort effort) throws IOException, InterruptedException, ClassNotFoundException {
        var table = new Table("Worker", "Workload", "Thousand rows a second", "Times the hand-written one's speed");
        for (String workload : List.of("hot", "turnover")) {
            List<Samples> rates = race(workload, effort);
            for (int i = 0; i < WORKERS.size(); i++) {
                String ratio = i == 0 ? "" : rates.get(i).over(rates.get(0)).toString();
                table.row(WORKERS.get(i), "`" + workload + "`", rates.get(i).toString(), ratio);
            }
        }
        return table.toString();
    }

    private static List<Samples> race(String workload, Effort effort)
            throws IOException, InterruptedException, ClassNotFoundException {
        // Streams is five times slower where keys come and go. The warm-up still outlasts the expiry.
        int rows = effort.blockRows() / (workload.equals("hot") ? 1 : 2);
        int warmUp = effort.rounds(WARM_UP_TURNS);
        double[] seconds = Probe.fork(
                Class.forName(TURNS),
                workload,
                Integer.toString(rows),
                Integer.toString(warmUp + effort.rounds(TIMED_TURNS)));
        List<Samples> rates =
                Stream.generate(Samples::new).limit(WORKERS.size()).toList();
        for (int turn = warmUp * WORKERS.size(); turn < seconds.length; turn++) {
            rates.get(turn % WORKERS.size()).add(rows / seconds[turn] / 1000);
        }
        return rates;
    }
}
