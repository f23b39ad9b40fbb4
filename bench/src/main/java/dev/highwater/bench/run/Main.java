package dev.highwater.bench.run;

import dev.highwater.bench.Workload;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs the named sections of the comparison, or all, and rewrites their tables in the performance page. */
public final class Main {
    private static final Path PAGE = Path.of("docs/performance.md");
    private static final Path CHART = Path.of("docs/throughput.svg");

    private interface Measurement {
        String measure() throws Exception;
    }

    private Main() {}

    public static void main(String[] args) throws Exception {
        Effort effort = Effort.FULL;
        if (args.length == 2 && args[0].equals("ratio")) {
            System.out.print(QuickRatio.measure(Workload.named(args[1]), effort));
            return;
        }
        Map<String, Measurement> sections = new LinkedHashMap<>();
        sections.put("throughput", () -> Throughput.measure(effort, CHART));
        sections.put("peers", () -> Peers.measure(effort));
        sections.put("kafka", () -> KafkaRace.measure(effort));
        sections.put("rules", () -> SharedJvm.measure(effort));
        sections.put("holding", () -> HoldingRace.measure(effort));
        sections.put("start", () -> FirstVerdict.measure(effort));
        sections.put("latency", () -> Latency.measure(effort));
        sections.put("memory", () -> MemoryPerKey.measure(effort));
        sections.put("pauses", () -> Pauses.measure(effort));
        sections.put("file", () -> FileRace.measure(effort, Path.of("tools/highwater"), Path.of("bench/target")));
        if (!sections.keySet().containsAll(List.of(args))) {
            System.err.println("usage: bench/run [" + String.join("|", sections.keySet()) + "]...");
            System.err.println(
                    "       bench/run ratio hot|mid|wide|churn|turnover|symbols|text|strings|lines|sort|wait");
            System.exit(2);
        }
        for (String name : args.length == 0 ? sections.keySet() : List.of(args)) {
            long start = System.nanoTime();
            String tables = Objects.requireNonNull(sections.get(name)).measure();
            System.out.println("\n## " + name + "\n\n" + tables);
            MarkedPage.replace(PAGE, name, tables);
            System.err.println(name + " took " + Math.round((double) (System.nanoTime() - start) / 1e9) + " s");
        }
    }
}
