package dev.highwater.bench.run;

import static dev.highwater.bench.Entrant.ARBITER;
import static dev.highwater.bench.Entrant.IMPATIENT;
import static dev.highwater.bench.Entrant.RESEQUENCER;
import static dev.highwater.bench.Entrant.SORTING_LOOP;

import dev.highwater.bench.Entrant;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Rules that hold rows back: beside what a user would write instead, and with ten times the rows held. */
final class HoldingRace {
    private static final List<Heat> AGAINST_RIVALS = List.of(
            new Heat("whole", 12, 8, 3, List.of(RESEQUENCER, IMPATIENT)),
            new Heat("lines", 16, 8, 3, List.of(RESEQUENCER, ARBITER)),
            new Heat("sort", 3, 2, 3, List.of(RESEQUENCER, SORTING_LOOP)));

    /** Each is also run ten times as deep. The rival runs in the first round alone, to check the rows. */
    private static final List<Heat> DEEPENED = List.of(
            new Heat("sort-one", 3, 1, 3, List.of(RESEQUENCER, SORTING_LOOP)),
            new Heat("sort", 3, 1, 3, List.of(RESEQUENCER, SORTING_LOOP)),
            new Heat("wait-one", 2, 1, 3, List.of(RESEQUENCER, ARBITER)),
            new Heat("wait", 2, 1, 3, List.of(RESEQUENCER, ARBITER)));

    private HoldingRace() {}

    static String measure(Effort effort) throws IOException, RunnerException {
        return againstRivals(effort) + "\n" + deepened(effort);
    }

    private static Table againstRivals(Effort effort) throws IOException, RunnerException {
        var table = new Table("Workload", "Rival", "Times its speed", "Million rows a second", "Bytes a row");
        for (Heat heat : AGAINST_RIVALS) {
            var race = new Race(heat, effort);
            for (int round = 0; round < effort.rounds(heat.rounds()); round++) {
                race.round(heat.entrants());
            }
            Entrant rival = heat.entrants().get(1);
            table.row(
                    "`" + heat.workload() + "`",
                    rival.label(),
                    race.rate(RESEQUENCER).over(race.rate(rival)).toString(),
                    race.rate(RESEQUENCER).toString(),
                    Table.number(race.bytesPerRow(RESEQUENCER)));
        }
        return table;
    }

    private static Table deepened(Effort effort) throws IOException, RunnerException {
        var table = new Table("A million held", "Times the cost of 100,000", "Million rows a second", "Bytes a row");
        for (Heat heat : DEEPENED) {
            var shallow = new Race(heat, effort);
            var deep = new Race(heat.on(heat.workload() + "-deep"), effort);
            for (int round = 0; round < effort.rounds(heat.rounds()); round++) {
                List<Entrant> entrants = round == 0 ? heat.entrants() : List.of(RESEQUENCER);
                shallow.round(entrants);
                deep.round(entrants);
            }
            table.row(
                    "`" + heat.workload() + "`",
                    shallow.rate(RESEQUENCER).over(deep.rate(RESEQUENCER)).toString(),
                    deep.rate(RESEQUENCER).toString(),
                    Table.number(deep.bytesPerRow(RESEQUENCER)));
        }
        return table;
    }
}
