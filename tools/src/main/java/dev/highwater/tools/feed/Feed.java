package dev.highwater.tools.feed;

import dev.highwater.Counters;
import dev.highwater.EngineException;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import dev.highwater.StateException;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.RowDecoder;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.BrokenOffException;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Progress;
import dev.highwater.tools.io.Source;
import dev.highwater.tools.io.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run: reads the inputs as one stream, has the engine judge each row, and tells a {@link Report}. Runs once. */
public final class Feed {
    private final Console console;
    private final InputOptions input;
    private final RuleOptions flags;
    private final Schema.Builder columns = Schema.builder();
    private final List<Source> sources;
    private final Readings readings;
    private final Progress progress;
    private @Nullable InputStyle style;
    private @Nullable Checkpoints checkpoints;
    private @Nullable RowDecoder decoder;

    /** Checks the flags and that the inputs exist, and reads nothing yet. */
    public Feed(Console console, InputOptions input, RuleOptions flags) {
        this.console = console;
        this.input = input;
        this.flags = flags;
        flags.check();
        flags.describe(columns);
        input.describe(columns);
        List<String> names = new ArrayList<>(columns.names());
        RuleOptions.ifGiven(flags.partitionColumn(), names::add);
        sources = Source.all(console, input.files(), this::checkpointIfDue);
        progress = new Progress(console, Source.totalBytes(sources));
        readings = new Readings(sources, input, names, progress::add, console);
    }

    public List<Source> sources() {
        return sources;
    }

    /** Returns once every record has been delivered and the state, if there is one, is ready to commit. */
    public RunTotals run(Report report, @Nullable StateFile state) {
        try (progress;
                readings) {
            return judgeAll(report, state);
        } catch (IOException e) {
            throw readings.failure(e);
        } catch (EngineException e) {
            // What the report throws should look the same whichever thread it was on.
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** What a run works with once its engine has started. */
    private record Started(Schema schema, PartitionNames partitions, RecordPublisher publisher, boolean isResumed) {}

    /** The saved snapshot must not outlive this call: the heap may have no room for both it and the next. */
    private Started start(Report report, @Nullable StateFile state) throws IOException {
        Snapshot saved = state == null ? null : state.load();
        Memo memo = state == null || saved == null ? Memo.EMPTY : state.memoOf(saved);
        Schema schema = readings.infer(columns.remember(saved == null ? Map.of() : memo.decisionsFor(saved)));
        PartitionNames partitions = new PartitionNames(memo.partitions());
        boolean isSurvey = report instanceof Survey;
        Rule rule = flags.build(schema, partitions.declare(flags.declaredPartitions()), builder -> {
            if (isSurvey) {
                builder.maxKeys(1);
            }
        });
        schema.notes().forEach(note -> console.tell("highwater: " + note));
        report.onStart(schema, saved == null ? WatermarkPolicy.NONE : saved.watermark());
        DropDoubts doubts =
                new DropDoubts(schema, isSurvey ? List.of() : rule.orders(), flags.timeColumn(), input, console);
        RecordPublisher publisher =
                new RecordPublisher(rule, saved, partitions, input, report, doubts, console.clock());
        return new Started(schema, partitions, publisher, saved != null);
    }

    private RunTotals judgeAll(Report report, @Nullable StateFile state) throws IOException {
        Started run;
        try {
            run = start(report, state);
        } catch (StateException e) {
            throw Failure.of((state == null ? "" : state.origin() + ": ") + e.getMessage());
        }
        try (RecordPublisher publisher = run.publisher()) {
            progress.start(() -> status(publisher.counters(), run.schema()));
            Duration interval = state == null ? null : state.checkpointInterval();
            if (state != null && interval != null) {
                Runnable save = () -> state.checkpoint(memoOf(run), publisher::snapshot);
                checkpoints = new Checkpoints(interval, console.clock(), publisher, save);
            }
            for (int index = 0; index < sources.size(); index++) {
                try (Reading reading = readings.take(index)) {
                    judge(reading, run.schema(), publisher, report);
                }
            }
            // Saving after no rows would fix guessed types for every later run.
            if (state != null && (publisher.rows() > 0 || run.isResumed())) {
                state.save(memoOf(run), publisher::snapshot);
            }
            return RunTotals.of(publisher.counters(), publisher.invalid(), publisher.missing(), run.schema());
        }
    }

    private Memo memoOf(Started run) {
        return new Memo(
                flags.timeColumn(),
                decoder == null ? run.schema().decisions() : decoder.decisions(),
                run.partitions().names());
    }

    private void checkpointIfDue() {
        if (checkpoints != null) {
            checkpoints.saveIfDue();
        }
    }

    /** How many of the run's data rows its last checkpoint covers; zero if it saved none. */
    public long checkpointedRows() {
        return checkpoints == null ? 0 : checkpoints.covered();
    }

    private void judge(Reading reading, Schema schema, RecordPublisher publisher, Report report) throws IOException {
        RecordReader reader = reading.reader();
        if (!reader.header().isEmpty()) {
            join(new InputStyle(reading), report);
        }
        String partition = flags.partitionColumn();
        int partitionField = partition == null ? RecordPublisher.NO_FIELD : reader.field(partition);
        RowDecoder rows = decoder == null ? schema.decoder(reader) : decoder.continueWith(reader);
        decoder = rows;
        try {
            if (reader.next()) {
                join(new InputStyle(reading), report);
                publisher.takeAll(reading, rows, partitionField);
            }
        } catch (BrokenOffException e) {
            readings.breakOff(reading);
        } catch (IOException e) {
            publisher.pause(); // The rows before the fault are good.
            throw e;
        }
        publisher.pause();
    }

    /** The first input that has a header or a record sets the style for the rest. */
    private void join(InputStyle next, Report report) {
        if (style == null) {
            style = next;
            report.onStyle(next);
        } else {
            style.requireSame(next);
        }
    }

    private static String status(Counters counters, Schema schema) {
        long watermark = counters.watermark();
        return Text.count(counters.rows(), "row") + ", " + Text.count(counters.keysHeld(), "key")
                + (watermark == WatermarkPolicy.NONE ? "" : ", at " + schema.formatTime(watermark));
    }
}
