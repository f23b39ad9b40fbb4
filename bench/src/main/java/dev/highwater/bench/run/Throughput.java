package dev.highwater.bench.run;

import dev.highwater.bench.Contenders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.openjdk.jmh.runner.RunnerException;

/** The tables of rows a second: every contender, the targets, the Flink adapter, and the engine's settings. */
final class Throughput {
    private record Target(String ours, String rival, String workload, double ratio) {}

    private static final List<Target> TARGETS = List.of(
            new Target("filter:arrays", "baseline", "hot", 2),
            new Target("filter:arrays", "baseline", "wide", 5),
            new Target("filter:arrays", "baseline", "churn", 6),
            new Target("filter", "baseline", "hot", 2),
            new Target("filter", "baseline", "wide", 5),
            new Target("filter", "baseline", "churn", 6),
            new Target("filter", "baseline", "text", 2),
            new Target("filter", "baseline", "strings", 2),
            new Target("engine:batch=64", "disruptor:batch=64", "hot", 1.5),
            new Target("engine:batch=64", "disruptor:batch=64", "wide", 5),
            new Target("engine:batch=64", "disruptor:batch=64", "churn", 5),
            new Target("engine", "disruptor", "hot", 1.5));

    /** What a table that does nothing else makes of the filter's targets. */
    private static final List<Target> CEILINGS = List.of(
            new Target("bare", "baseline", "hot", 2),
            new Target("bare", "baseline", "wide", 5),
            new Target("bare:arrays", "baseline", "wide", 5));

    private Throughput() {}

    static String measure(Effort effort, Path chart) throws IOException, RunnerException {
        List<Race> races = new ArrayList<>();
        for (String workload : Entrant.ALL_WORKLOADS) {
            List<String> specs = Entrant.ALL.stream()
                    .filter(entrant -> entrant.workloads().contains(workload))
                    .map(Entrant::spec)
                    .toList();
            var race = new Race(workload, effort);
            // The peers are slow and far from any target, so they get one round.
            race.rounds(specs.stream()
                    .filter(spec -> !Contenders.PEERS.containsKey(spec))
                    .toList());
            race.round(specs.stream().filter(Contenders.PEERS::containsKey).toList());
            races.add(race);
        }
        Chart.write(
                chart,
                races.subList(0, 4),
                Entrant.ALL.stream().filter(Entrant::isWhole).toList());
        return "Measured on " + machine() + ".\n\n"
                + grid(
                        "Million rows a second",
                        races,
                        (race, spec) -> race.rate(spec).toString()) + "\n"
                + ratios("Ours", TARGETS, races) + "\n"
                + ratios("Ceiling", CEILINGS, races) + "\n"
                + grid(
                        "Bytes allocated per row",
                        races,
                        (race, spec) -> Table.number(race.bytesPerRow(spec).median()));
    }

    static String measureFlink(Effort effort) throws IOException, RunnerException {
        var table = new Table("Million rows a second", "Hand-written operator", "Our operator", "Ratio", "Target");
        for (String workload : List.of("hot", "churn")) {
            Race race = new Race(workload, effort).rounds(List.of("flink", "flink-adapter"));
            Samples ratio = race.rate("flink-adapter").over(race.rate("flink"));
            table.row(
                    "`" + workload + "`",
                    race.rate("flink").toString(),
                    race.rate("flink-adapter").toString(),
                    ratio.toString(),
                    "0.9: " + Table.outcome(ratio.median() >= 0.9));
        }
        return table.toString();
    }

    static String measureTuning(Effort effort) throws IOException, RunnerException {
        List<List<String>> settings = List.of(
                List.of("engine:batch=64", "single publisher, batches of 64, ring of 8,192, spinning"),
                List.of("engine", "no batches"),
                List.of("engine:batch=8", "batches of 8"),
                List.of("engine:batch=512", "batches of 512"),
                List.of("engine:batch=64:ring=256", "ring of 256"),
                List.of("engine:batch=64:ring=65536", "ring of 65,536"),
                List.of("engine:batch=64:backoff", "default idle strategy"),
                List.of("engine:batch=64:many", "many publishers allowed"),
                List.of("engine:many", "many publishers allowed, no batches"));
        Race race = new Race("hot", effort)
                .rounds(settings.stream().map(each -> each.get(0)).toList());
        var table = new Table("`Engine` on `hot`", "Million rows a second");
        settings.forEach(each -> table.row(each.get(1), race.rate(each.get(0)).toString()));
        return table.toString();
    }

    private static Table grid(String title, List<Race> races, BiFunction<Race, String, String> cell) {
        List<String> header = new ArrayList<>(List.of(title));
        races.forEach(race -> header.add("`" + race.workload.name() + "`"));
        var table = new Table(header.toArray(new String[0]));
        for (Entrant entrant : Entrant.ALL) {
            List<String> cells = new ArrayList<>(List.of(entrant.label()));
            races.forEach(race -> cells.add(race.has(entrant.spec()) ? cell.apply(race, entrant.spec()) : ""));
            table.row(cells);
        }
        return table;
    }

    private static Table ratios(String title, List<Target> targets, List<Race> races) {
        var table = new Table(title, "Against", "Workload", "Ratio", "Target");
        for (Target target : targets) {
            Race race = races.get(Entrant.ALL_WORKLOADS.indexOf(target.workload));
            Samples ratio = race.rate(target.ours).over(race.rate(target.rival));
            table.row(
                    label(target.ours),
                    label(target.rival),
                    "`" + target.workload + "`",
                    ratio.toString(),
                    target.ratio + ": " + Table.outcome(ratio.median() >= target.ratio));
        }
        return table;
    }

    private static String label(String spec) {
        return Entrant.ALL.stream()
                .filter(each -> each.spec().equals(spec))
                .findFirst()
                .orElseThrow()
                .label();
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
