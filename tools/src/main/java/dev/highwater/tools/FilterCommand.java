package dev.highwater.tools;

import dev.highwater.tools.feed.Feed;
import dev.highwater.tools.feed.InputOptions;
import dev.highwater.tools.feed.RuleOptions;
import dev.highwater.tools.feed.RunTotals;
import dev.highwater.tools.feed.StateFile;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Outputs;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "filter",
        description = "Writes the header and every row that passes, byte for byte as it was read.",
        footer = {
            "  Drop stale and repeated ticks, and keep what was dropped:",
            "    highwater filter ticks.csv --key symbol --order seq --ties drop -o clean.csv --dropped old.csv",
            "  Follow a live feed, forget devices after an hour's silence, and survive restarts:",
            "    feed | highwater filter --key id --order counter --time sent --expiry 1h --state feed.state"
        })
final class FilterCommand implements Runnable {
    private final Console console;

    @Mixin
    private final RuleOptions rule = new RuleOptions();

    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final OutputOptions output = new OutputOptions();

    @Option(names = "--dropped", paramLabel = "FILE", description = "Write the rows that did not pass here.")
    private @Nullable Path dropped;

    @Option(names = "--rejected", paramLabel = "FILE", description = "Write unreadable rows here, and go on.")
    private @Nullable Path rejected;

    @Option(
            names = "--state",
            paramLabel = "FILE",
            description = "Start from this state, if it exists, and save to it.")
    private @Nullable Path state;

    FilterCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        Feed feed = new Feed(output.during(console), input, rule);
        try (Outputs outputs = new Outputs(console, feed.sources())) {
            output.open(outputs);
            VerdictRouter router = new VerdictRouter(
                    output.main(),
                    dropped == null ? null : outputs.open("--dropped", dropped),
                    rejected == null ? null : outputs.open("--rejected", rejected),
                    outputs::flush);
            try (StateFile saved = state == null ? null : StateFile.lock(state, outputs)) {
                RunTotals totals = feed.run(router, saved);
                output.finish(outputs, totals, console);
                String why = router.firstRejection();
                if (why != null) {
                    output.summarize(console, "first rejected: " + why);
                }
            }
        }
    }
}
