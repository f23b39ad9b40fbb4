package dev.highwater.bench.run;

import dev.highwater.bench.Entrant;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Rows a second, ours beside what a user would write instead. */
final class Throughput {
    static final List<Entrant> OURS = List.of(Entrant.ARRAYS, Entrant.LONGS, Entrant.ROW, Entrant.ENGINE);

    private Throughput() {}

    static String measure(Effort effort, Path chart) throws IOException, RunnerException {
        List<Race> races = new ArrayList<>();
        for (Heat heat : Heat.AGAINST_RIVALS) {
            var race = new Race(heat, effort);
            for (int round = 0; round < effort.rounds(heat.rounds()); round++) {
                race.round(heat.entrants());
            }
            races.add(race);
        }
        Chart.write(chart, races);
        List<Entrant> all = Race.entrantsOf(races);
        return "Measured on " + machine() + ".\n\n"
                + Table.grid("Times the rival's speed", OURS, races, Throughput::overRival) + "\n"
                + Table.grid(
                        "Bytes allocated a row",
                        all,
                        races,
                        (race, entrant) -> Table.number(race.bytesPerRow(entrant)));
    }

    /** The loop that is fastest for the workload's keys. */
    private static Entrant rivalLoop(Workload workload) {
        return workload.isText() || workload.hasSymbols() ? Entrant.HASH_MAP : Entrant.AGRONA;
    }

    private static Samples overRival(Race race, Entrant ours) {
        Entrant rival = ours == Entrant.ENGINE ? Entrant.DISRUPTOR : rivalLoop(race.workload);
        return race.rate(ours).over(race.rate(rival));
    }

    private static String machine() throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        List<String> lines = Files.isReadable(cpuInfo) ? Files.readAllLines(cpuInfo) : List.of();
        String processor = lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return Runtime.getRuntime().availableProcessors() + " cores of " + processor + ", "
                + System.getProperty("os.name") + ", JDK " + System.getProperty("java.version");
    }
}
