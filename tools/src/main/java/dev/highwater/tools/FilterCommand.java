package dev.highwater.tools;

import dev.highwater.tools.feed.Feed;
import dev.highwater.tools.feed.InputOptions;
import dev.highwater.tools.feed.RepairOptions;
import dev.highwater.tools.feed.RuleOptions;
import dev.highwater.tools.feed.RunTotals;
import dev.highwater.tools.feed.StateFile;
import dev.highwater.tools.feed.StateOptions;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Output;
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
            "    feed | highwater filter --key id --order counter --time sent --expiry 1h --state feed.state",
            "  Merge two redundant lines, and list what both lost:",
            "    highwater filter lines.csv --order session,seq --clock received --gap-wait 5ms --gaps lost.csv"
        })
final class FilterCommand implements Runnable {
    private final Console console;

    @Mixin
    private final RuleOptions rule = new RuleOptions();

    @Mixin
    private final RepairOptions repair = new RepairOptions();

    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final OutputOptions output = new OutputOptions();

    @Option(names = "--dropped", paramLabel = "FILE", description = "Write the rows that did not pass here.")
    private @Nullable Path dropped;

    @Option(names = "--rejected", paramLabel = "FILE", description = "Write unreadable rows here, and go on.")
    private @Nullable Path rejected;

    @Mixin
    private final StateOptions state = new StateOptions();

    FilterCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        state.check();
        state.checkOutput("-o", output.file());
        Feed feed = new Feed(output.during(console), input, rule, repair);
        try (Outputs outputs = new Outputs(console, feed.sources())) {
            output.open(outputs);
            repair.open((flag, name) -> open(flag, name, outputs));
            VerdictRouter router = new VerdictRouter(
                    output.main(),
                    dropped == null ? null : open("--dropped", dropped, outputs),
                    rejected == null ? null : open("--rejected", rejected, outputs),
                    outputs::flush);
            try (StateFile saved = state.open(outputs)) {
                RunTotals totals = feed.run(router, saved);
                output.finish(outputs, totals, console);
                String why = router.firstRejection();
                if (why != null) {
                    output.summarize(console, "first rejected: " + why);
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            String rows = feed.checkpointed();
            if (rows != null) {
                console.tell("highwater: the state was saved at a checkpoint, after " + rows + ".");
            }
            throw e;
        }
    }

    private Output open(String flag, Path name, Outputs outputs) {
        state.checkOutput(flag, name);
        return outputs.open(flag, name);
    }
}
