package dev.highwater.tools;

import static java.util.Objects.requireNonNull;

import dev.highwater.tools.feed.RunTotals;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Output;
import dev.highwater.tools.io.Outputs;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code filter} and {@code explain} send their rows, their counts and their summary. */
final class OutputOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here instead of to standard output, as gzip if the name ends in .gz."
                    + " Only a run that succeeds replaces a file.")
    private Path file = Path.of("-");

    @Option(names = "--stats", paramLabel = "FILE", description = "Write the counts here, as JSON.")
    private @Nullable Path statsFile;

    @Option(
            names = {"-q", "--quiet"},
            description = "Leave out the summary and the progress bar.")
    private boolean quiet;

    private @Nullable Output main;
    private @Nullable Output stats;

    /** The console for the run itself. A progress bar would garble rows that go to the same terminal. */
    Console during(Console console) {
        return quiet || (console.outTerminal() && file.toString().equals("-")) ? console.withoutProgress() : console;
    }

    void open(Outputs outputs) {
        main = outputs.open("-o", file);
        stats = statsFile == null ? null : outputs.open("--stats", statsFile);
    }

    Path file() {
        return file;
    }

    Output main() {
        return requireNonNull(main);
    }

    void finish(Outputs outputs, RunTotals totals, Console console) {
        if (stats != null) {
            stats.write(totals.json());
        }
        outputs.commit();
        summarize(console, totals.summary());
    }

    void summarize(Console console, String line) {
        if (!quiet) {
            console.tell(line);
        }
    }
}
