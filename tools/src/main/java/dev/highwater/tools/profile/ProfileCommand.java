package dev.highwater.tools.profile;

import static java.util.Objects.requireNonNull;

import dev.highwater.RowView;
import dev.highwater.Verdict;
import dev.highwater.codecs.Schema;
import dev.highwater.codecs.UnreadableRecordException;
import dev.highwater.tools.feed.Feed;
import dev.highwater.tools.feed.InputOptions;
import dev.highwater.tools.feed.RepairOptions;
import dev.highwater.tools.feed.RuleOptions;
import dev.highwater.tools.feed.Survey;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Output;
import dev.highwater.tools.io.Outputs;
import dev.highwater.tools.io.Wording;
import dev.highwater.tools.profile.advise.Findings;
import dev.highwater.tools.profile.draw.Page;
import dev.highwater.tools.profile.draw.TextReport;
import dev.highwater.tools.profile.measure.Flags;
import dev.highwater.tools.profile.measure.Profiler;
import dev.highwater.tools.profile.measure.Subject;
import java.nio.file.Path;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The subcommand. */
@Command(
        name = "profile",
        description = "Shows what a feed looks like, what a rule would drop, and which flags to use.",
        footer = {
            "  Choose a lateness and an expiry, and draw the feed:",
            "    highwater profile ticks.csv --key symbol --order seq --time ts --html ticks.html",
            "  Check the senders' clocks against the time of receipt:",
            "    highwater profile fleet.jsonl --key id --order counter --time sent --clock received"
        })
public final class ProfileCommand implements Runnable {
    /** For the ring, the input buffers and the histograms. */
    private static final long OTHER_BYTES = 64L << 20;

    private static final long MIN_KEY_BYTES = 1L << 20;
    private static final long MAX_KEY_BYTES = 1L << 30;

    private final Console console;
    private final long keyBytes;

    @Mixin
    private final RuleOptions rule = new RuleOptions();

    @Mixin
    private final InputOptions input = new InputOptions();

    @Option(names = "--html", paramLabel = "FILE", description = "Also write one self-contained page, with plots.")
    private @Nullable Path html;

    @Spec
    private @Nullable CommandSpec spec;

    public ProfileCommand(Console console) {
        this(console, keyBytesOf(Runtime.getRuntime().maxMemory()));
    }

    /** Keys are sampled once they would take more than this much of the heap. */
    ProfileCommand(Console console, long keyBytes) {
        this.console = console;
        this.keyBytes = keyBytes;
    }

    private static long keyBytesOf(long heap) {
        return Math.max(MIN_KEY_BYTES, Math.min((heap - OTHER_BYTES) / 2, MAX_KEY_BYTES));
    }

    @Override
    public void run() {
        Flags flags = new Flags(requireNonNull(spec).commandLine().getParseResult());
        if (!flags.has("--order")) {
            throw Failure.usage("profile needs --order COL, the column that ranks a key's rows.");
        }
        Feed feed = new Feed(console, input, rule, new RepairOptions());
        try (Outputs outputs = new Outputs(console, feed.sources())) {
            Output text = outputs.open("standard output", Path.of("-"));
            if (Path.of("-").equals(html)) {
                throw Failure.usage("--html needs a file, since the report goes to standard output.");
            }
            Output page = html == null ? null : outputs.open("--html", html);
            Profiling survey = new Profiling(flags);
            feed.run(survey, null);
            Profiler profile = requireNonNull(survey.profiler);
            profile.end();
            Findings findings = new Findings(profile);
            text.write(TextReport.of(findings));
            if (page != null) {
                page.write(Page.of(findings));
            }
            outputs.commit();
        }
    }

    /** Makes the profiler once the columns are known. */
    private final class Profiling implements Survey {
        private final Flags flags;
        private @Nullable Profiler profiler;

        Profiling(Flags flags) {
            this.flags = flags;
        }

        @Override
        public void onStart(Schema schema, long watermark) {
            profiler = new Profiler(new Subject(flags, schema, rule.build(schema), InstantSource.system()), keyBytes);
        }

        @Override
        public void onRow(long number, RowView row, Verdict verdict, byte[] bytes, int offset, int length) {
            requireNonNull(profiler).add(row, verdict, bytes, offset, length);
        }

        @Override
        public void onUnreadable(long number, UnreadableRecordException why, byte[] record) {
            requireNonNull(profiler).addUnreadable(Wording.withFlags(String.valueOf(why.getMessage())));
        }

        @Override
        public void onMissing(long number, byte[] record, boolean passes) {
            requireNonNull(profiler).addMissing();
        }

        @Override
        public void onRestart(byte[] key) {
            requireNonNull(profiler).restart(key);
        }
    }
}
