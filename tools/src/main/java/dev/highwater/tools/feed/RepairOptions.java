package dev.highwater.tools.feed;

import static dev.highwater.tools.feed.RuleOptions.ifGiven;
import static dev.highwater.tools.feed.RuleOptions.needs;

import dev.highwater.Rule;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Output;
import dev.highwater.tools.io.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The flags that hold rows back, or list gaps and silences. A picocli mixin. */
public final class RepairOptions {
    private static final Duration FOR_EVER = ChronoUnit.FOREVER.getDuration();
    private static final long MAX_HELD_ROWS = 1_000_000;
    private static final long MAX_HELD_BYTES = 256L << 20;

    @Option(names = "--sort", description = "Hold rows for --lateness, and judge them in order of --time.")
    private boolean sort;

    @Option(
            names = "--gap-wait",
            paramLabel = "DUR|never",
            converter = Waits.class,
            description = "Hold a row that skips numbers in the last --order column until they come, or for this long"
                    + " on the clock. Drops ties.")
    private @Nullable Duration gapWait;

    @Option(
            names = "--max-held",
            paramLabel = "N",
            description = "Past N held rows, let the first in line go. Default: a million.")
    private @Nullable Long maxHeld;

    @Option(names = "--gaps", paramLabel = "FILE", description = "List the numbers that passing rows skip, as CSV.")
    private @Nullable Path gaps;

    @Option(
            names = "--first-seq",
            paramLabel = "N",
            description = "The number that each session starts from, so that its first rows can be missed too.")
    private @Nullable Long firstSequence;

    @Option(
            names = "--silent-after",
            paramLabel = "DUR",
            converter = Durations.class,
            description = "Call a key silent after this long in event time. It keeps its maximum.")
    private @Nullable Duration silentAfter;

    @Option(names = "--silences", paramLabel = "FILE", description = "List when keys fall silent and resume, as CSV.")
    private @Nullable Path silences;

    private @Nullable Output gapsOutput;
    private @Nullable Output silencesOutput;

    /** Opens the files, each by its flag and its name. */
    public void open(BiFunction<String, Path, Output> opener) {
        gapsOutput = gaps == null ? null : opener.apply("--gaps", gaps);
        silencesOutput = silences == null ? null : opener.apply("--silences", silences);
    }

    EventFiles startFiles(Schema schema) {
        return new EventFiles(schema, gapsOutput, silencesOutput);
    }

    boolean sorts() {
        return sort;
    }

    boolean waits() {
        return gapWait != null;
    }

    boolean waitsOnTheClock() {
        return gapWait != null && !gapWait.equals(FOR_EVER);
    }

    boolean findsGaps() {
        return waits() || gaps != null;
    }

    boolean findsSilences() {
        return silentAfter != null;
    }

    /** Refuses a flag that would do nothing for want of another, or that another undoes. */
    void check(InputOptions input) {
        needs("--max-held", maxHeld != null, sort || waits(), "--sort or --gap-wait, which hold rows back");
        needs("--first-seq", firstSequence != null, findsGaps(), "--gap-wait or --gaps, which look for gaps");
        needs("--silences", silences != null, findsSilences(), "--silent-after DUR, the length of a silence");
        if (sort && waits()) {
            throw Failure.usage("--sort orders rows by time, and --gap-wait by number. Choose one.");
        }
        if (sort && input.hasRestarts()) {
            throw Failure.usage("--sort cannot have --restart-when, which forgets a key as the row arrives, not in its"
                    + " sorted place. Sort by --time alone, and pipe that into a filter with --restart-when.");
        }
    }

    /** Refuses to time a wait by the wall where no row has to be waited for. */
    void checkWallClock(List<Source> sources) {
        for (Source source : sources) {
            if (waitsOnTheClock() && !source.isLive()) {
                throw Failure.usage(source.name() + " is a file, so the result of --gap-wait would depend on the speed"
                        + " of reading. Pass --clock COL, the receive time, or --gap-wait never.");
            }
        }
    }

    void addTo(Rule.Builder rule) {
        if (sort) {
            rule.sortByEventTime();
        }
        if (FOR_EVER.equals(gapWait)) {
            rule.waitForGaps();
        } else {
            ifGiven(gapWait, rule::waitForGaps);
        }
        if (sort || waits()) {
            limitHeld(rule);
        }
        if (gaps != null) {
            rule.reportLosses();
        }
        ifGiven(firstSequence, rule::firstSequence);
        ifGiven(silentAfter, rule::silentAfter);
    }

    /** The JVM caps memory off the heap at the heap's own limit, and the keys need some of that. */
    private void limitHeld(Rule.Builder rule) {
        long bytes = Runtime.getRuntime().maxMemory() / 2;
        if (maxHeld == null) {
            rule.maxHeld(MAX_HELD_ROWS, Math.min(bytes, MAX_HELD_BYTES));
        } else {
            rule.maxHeld(maxHeld, bytes);
        }
    }

    static final class Waits implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return text.equals("never") ? FOR_EVER : new Durations().convert(text);
        }
    }
}
