package dev.highwater.tools.feed;

import dev.highwater.Column;
import dev.highwater.Counters;
import dev.highwater.Engine;
import dev.highwater.EngineException;
import dev.highwater.FilterBuilder;
import dev.highwater.Order;
import dev.highwater.Resequencer;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import dev.highwater.StateException;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.RowDecoder;
import dev.highwater.codecs.Schema;
import dev.highwater.codecs.internal.bytes.Messages;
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
    private final RepairOptions repair;
    private final Schema.Builder columns = Schema.builder();
    private final List<Source> sources;
    private final Readings readings;
    private final Progress progress;
    private @Nullable InputStyle style;
    private @Nullable RecordPublisher running;
    private @Nullable Checkpoints checkpoints;
    private @Nullable RowDecoder decoder;

    /** Checks the flags and that the inputs exist, and reads nothing yet. */
    public Feed(Console console, InputOptions input, RuleOptions flags, RepairOptions repair) {
        this.console = console;
        this.input = input;
        this.flags = flags;
        this.repair = repair;
        flags.check(repair);
        repair.check(input);
        flags.describe(columns, repair);
        input.describe(columns);
        List<String> names = new ArrayList<>(columns.names());
        RuleOptions.ifGiven(flags.partitionColumn(), names::add);
        sources = Source.all(console, input.files(), this::betweenReads);
        if (!flags.hasClockColumn()) {
            repair.checkWallClock(sources);
        }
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
        typeSequence(saved);
        Schema schema = readings.infer(columns.remember(saved == null ? Map.of() : memo.decisionsFor(saved)));
        PartitionNames partitions = new PartitionNames(memo.partitions());
        boolean isSurvey = report instanceof Survey;
        int[] declared = partitions.declare(flags.declaredPartitions());
        Rule rule = isSurvey ? flags.buildScreen(schema, declared) : flags.build(schema, declared, repair);
        schema.notes().forEach(note -> console.tell("highwater: " + note));
        if (repair.sorts() && !flags.watermarkTrails()) {
            console.tell("highwater: --sort moves no row without --lateness DUR. highwater profile suggests one.");
        }
        report.onStart(schema, saved == null ? WatermarkPolicy.NONE : saved.watermark());
        DropDoubts doubts =
                new DropDoubts(schema, isSurvey ? List.of() : rule.orders(), flags.timeColumn(), input, console);
        SilenceClock silence = SilenceClock.of(rule, repair.waitsOnTheClock(), console.clock());
        EventFiles events = repair.startFiles(schema);
        Conveyor conveyor = rule.holdsRows() || repair.findsSilences()
                ? new DirectConveyor(rule, from(saved, silence, Resequencer.builder(rule)), report, doubts, events)
                : new RingConveyor(
                        rule, from(saved, silence, Engine.builder(rule)), new Delivery(report, doubts, events));
        RecordPublisher publisher = new RecordPublisher(rule, conveyor, silence, partitions, input, report);
        return new Started(schema, partitions, publisher, saved != null);
    }

    private static <B extends FilterBuilder<B>> B from(
            @Nullable Snapshot saved, @Nullable SilenceClock clock, B builder) {
        RuleOptions.ifGiven(saved, builder::restore);
        RuleOptions.ifGiven(clock, builder::clock);
        return builder;
    }

    /** A number is a decimal unless a type is stated or saved, but a sequence must be whole. */
    private void typeSequence(@Nullable Snapshot saved) {
        String sequence = flags.sequenceColumn(repair);
        if (sequence == null || input.statesTypeOf(sequence)) {
            return;
        }
        List<Order> orders = saved == null ? List.of() : saved.orders();
        Column kept = orders.isEmpty() ? null : orders.get(orders.size() - 1).column();
        if (kept == null) {
            columns.type(sequence, "long");
        } else if (kept instanceof Column.OfDecimal) {
            throw new StateException("the state has " + Messages.quote(kept.name()) + " as a decimal, but gaps and"
                    + " jumps need a whole number. Name another state file, or keep the flags as they were.");
        }
    }

    private RunTotals judgeAll(Report report, @Nullable StateFile state) throws IOException {
        Started run;
        try {
            run = start(report, state);
        } catch (StateException e) {
            throw Failure.of((state == null ? "" : state.origin() + ": ") + e.getMessage());
        }
        try (RecordPublisher publisher = run.publisher()) {
            running = publisher;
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
            publisher.end();
            // Saving after no rows would fix guessed types for every later run.
            if (state != null && (publisher.rows() > 0 || run.isResumed())) {
                state.save(memoOf(run), publisher::snapshot);
            }
            return RunTotals.of(publisher, repair, run.schema());
        }
    }

    private Memo memoOf(Started run) {
        return new Memo(
                flags.timeColumn(),
                decoder == null ? run.schema().decisions() : decoder.decisions(),
                run.partitions().names());
    }

    private void betweenReads() {
        if (running != null) {
            running.followClock();
        }
        if (checkpoints != null) {
            checkpoints.saveIfDue();
        }
    }

    /** Which rows the run's last checkpoint covers, in words; null if it saved none. */
    public @Nullable String checkpointed() {
        return checkpoints == null ? null : checkpoints.coverage();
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
                + (counters.rowsHeld() == 0 ? "" : ", " + Text.count(counters.rowsHeld()) + " held back")
                + (watermark == WatermarkPolicy.NONE ? "" : ", at " + schema.formatTime(watermark));
    }
}
