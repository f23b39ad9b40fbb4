package dev.highwater.tools;

import dev.highwater.tools.feed.Feed;
import dev.highwater.tools.feed.InputOptions;
import dev.highwater.tools.feed.RepairOptions;
import dev.highwater.tools.feed.RuleOptions;
import dev.highwater.tools.feed.StateFile;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Outputs;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "explain",
        description = "Writes one CSV line for each row: its verdict, the watermark, and why.",
        footer = {
            "  Find the rows that would be dropped, and the maximum that beat each:",
            "    highwater explain ticks.csv --key symbol --order seq | grep -v ,pass,",
            "  Watch the watermark move:",
            "    highwater explain ticks.csv --key symbol --order seq --time ts --lateness 2s --late drop"
        })
final class ExplainCommand implements Runnable {
    private final Console console;

    @Mixin
    private final RuleOptions rule = new RuleOptions();

    @Mixin
    private final RepairOptions repair = new RepairOptions();

    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final OutputOptions output = new OutputOptions();

    @Option(
            names = "--from-state",
            paramLabel = "FILE",
            description = "Start from a state that filter saved, and leave it as it is.")
    private @Nullable Path state;

    ExplainCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        Feed feed = new Feed(output.during(console), input, rule, repair);
        try (Outputs outputs = new Outputs(console, feed.sources());
                StateFile saved = state == null ? null : StateFile.readOnly(state, outputs)) {
            output.open(outputs);
            repair.open(outputs::open);
            output.finish(outputs, feed.run(new Explainer(output.main(), outputs::flush), saved), console);
        }
    }
}
