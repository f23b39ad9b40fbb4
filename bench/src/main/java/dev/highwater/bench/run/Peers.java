package dev.highwater.bench.run;

import static dev.highwater.bench.Entrant.CHRONICLE;
import static dev.highwater.bench.Entrant.FLINK;
import static dev.highwater.bench.Entrant.JET;
import static dev.highwater.bench.Entrant.LONGS;
import static dev.highwater.bench.Entrant.OUR_FLINK;
import static dev.highwater.bench.Entrant.STORED;

import dev.highwater.bench.Entrant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The filter beside Flink, Hazelcast Jet and Chronicle Map. It needs the peers profile. */
final class Peers {
    /** Shorter than the rivals' heats, as a row costs far more. Keys of churn begin to die after 4 million rows. */
    private static final List<Heat> HEATS = List.of(
            new Heat("hot", 8, 4, 3, List.of(LONGS, FLINK, OUR_FLINK, JET, CHRONICLE, STORED)),
            new Heat("churn", 6, 2, 3, List.of(LONGS, FLINK, OUR_FLINK, JET, CHRONICLE)));

    /** Only these run after the first round: the two operators are too close for one round to tell apart. */
    private static final List<Entrant> REPEATED = List.of(LONGS, FLINK, OUR_FLINK);

    private Peers() {}

    static String measure(Effort effort) throws IOException, RunnerException {
        List<Race> races = new ArrayList<>();
        for (Heat heat : HEATS) {
            var race = new Race(heat, effort);
            for (int round = 0; round < effort.rounds(heat.rounds()); round++) {
                race.round(round == 0 ? heat.entrants() : REPEATED);
            }
            races.add(race);
        }
        var table = new Table(
                "Contender",
                "Workload",
                "Million rows a second",
                "Times slower than `OrderFilter`",
                "Bytes allocated a row");
        var operators = new ArrayList<String>();
        for (Race race : races) {
            String workload = "`" + race.workload.name() + "`";
            for (Entrant entrant : Race.entrantsOf(List.of(race))) {
                Samples rate = race.rate(entrant);
                String slower =
                        entrant == LONGS ? "" : race.rate(LONGS).over(rate).toString();
                table.row(entrant.label(), workload, rate.toString(), slower, Table.number(race.bytesPerRow(entrant)));
            }
            operators.add(race.rate(OUR_FLINK).over(race.rate(FLINK)) + " on " + workload);
        }
        return table + "\nOur Flink operator's speed over the hand-written one's: " + String.join(", ", operators)
                + ".\n";
    }
}
