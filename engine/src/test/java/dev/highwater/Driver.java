package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Counts;
import dev.highwater.model.Model;
import dev.highwater.model.Recorder;
import dev.highwater.model.Rows;
import dev.highwater.model.Spec;
import dev.highwater.model.Step;
import dev.highwater.model.UnsharedRandom;
import java.util.List;
import java.util.Random;

/** One real filter of a simulation, from its start to its close: gives it steps, and holds its output against the model. */
abstract class Driver {
    /** One call in this many is first tried with an invalid row. */
    private static final int CALLS_PER_INVALID_ROW = 2000;

    final Entrance entrance;
    final Spec spec;
    final Rule rule;
    final Random random;
    final Trap trap;
    final Coverage coverage;
    final Recorder recorder;
    final TrappedListener listener;

    private final Counts counts = new Counts();

    /** What a filter starts from: a snapshot, a store or neither. */
    record Origin(Snapshot snapshot, Store store) {}

    Driver(Entrance entrance, Spec spec, long seed, Trap trap, Coverage coverage) {
        this.entrance = entrance;
        this.spec = spec;
        this.trap = trap;
        this.coverage = coverage;
        rule = spec.toRule();
        random = new UnsharedRandom(seed);
        recorder = new Recorder(spec, List.of());
        listener = new TrappedListener(recorder, trap);
    }

    /** Builds the filter, and returns the steps that it takes by itself as it starts. */
    abstract List<Step> open(Origin origin, long clock);

    /** Gives the filter rows, commands and flushes. */
    abstract void send(List<Step> steps);

    abstract Snapshot snapshot(long clock, byte[] position);

    abstract Counters counters();

    abstract void audit();

    /** Checks that the trap's fault has reached the caller as this exception and stopped the filter, and closes it. */
    abstract void closeAfterFault(RuntimeException thrown);

    abstract void close();

    /** The step, or another in its place if its effect here would depend on timing. */
    Step repeatable(Step step) {
        return step;
    }

    /** Compares what the filter can tell of a step's key with the model, changing nothing. */
    void lookUp(Step step, Model model) {}

    /** Checks the verdicts that calls have returned since the last check: all the model's, or the first so many. */
    void assertReturned(Model model, boolean whole) {}

    /** The rows that have been checked. */
    final long rows() {
        return counts.rows();
    }

    /** Checks all that has happened since the last check, and forgets it. The filter must be flushed. */
    final void check(Model model) {
        if (entrance.hasListener()) {
            recorder.assertMatches(model);
        }
        assertReturned(model, true);
        counts.add(model.transcript);
        counts.assertMatch(counters(), model);
        if (spec.partitions != null) {
            assertThat(counters().partitions()).as("partitions").isEqualTo(model.partitions());
            assertThat(counters().idlePartitions()).as("idle partitions").isEqualTo(model.idlePartitions());
        }
        recorder.clear();
        model.transcript.clear();
    }

    /** Checks what a filter did up to its fault, against a model that has gone at least as far. */
    final void checkUpToFault(Model model) {
        if (entrance.hasListener()) {
            recorder.assertMatchesSoFar(model);
        }
        assertReturned(model, false);
    }

    /** For a filter that is closed. Rows between its last check and a fault are left out. */
    final void retire() {
        assertThat(counters().offHeapBytes()).as("bytes held after the close").isZero();
        coverage.add(entrance, counts);
    }

    final <B extends FilterBuilder<B>> B configure(B builder, Origin origin) {
        Audit.seeded(builder, random.nextLong()).watermarkStep(spec.duration(spec.watermarkStep));
        if (random.nextInt(40) == 0) {
            builder.reserve(random.nextInt(20_000), random.nextInt(100_000));
        }
        if (origin.store() != null) {
            return builder.store(origin.store());
        }
        return origin.snapshot() == null ? builder : builder.restore(origin.snapshot());
    }

    static boolean isTimeForInvalidRow(Random random) {
        return random.nextInt(CALLS_PER_INVALID_ROW) == 0;
    }

    /** Makes a call that must be refused for its row. */
    static InvalidRowException refusalOf(Runnable call, Coverage coverage) {
        try {
            call.run();
        } catch (InvalidRowException e) {
            coverage.add(Coverage.Event.INVALID_ROWS);
            return e;
        }
        throw new AssertionError("an invalid row was accepted");
    }

    /** Fills a row that lacks a part. If it were believed, it would end time. */
    static Row fillInPart(Rule rule, Row row, Step step) {
        row.clear();
        if (rule.usesEventTime()) {
            row.eventTime(Long.MAX_VALUE);
        }
        boolean keyIsWhole =
                rule.orders().stream().allMatch(order -> rule.keyColumns().contains(order.column()));
        return keyIsWhole ? row : Rows.set(row, rule.keyColumns(), step.key(), step.id());
    }
}
