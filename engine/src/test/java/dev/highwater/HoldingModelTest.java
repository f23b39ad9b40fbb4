package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.EventLog;
import dev.highwater.model.HoldingFeed;
import dev.highwater.model.HoldingFeed.Mode;
import dev.highwater.model.HoldingModel;
import dev.highwater.model.Rows;
import dev.highwater.model.Seeds;
import dev.highwater.model.Spec;
import dev.highwater.model.Step;
import dev.highwater.model.Step.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every option that holds rows or watches a key, in combination, against the naive model and through restarts. */
class HoldingModelTest {
    private static final int STEPS = 300;

    @ParameterizedTest
    @EnumSource
    void resequencerAgreesWithTheModel(Mode mode) {
        Seeds.check(
                mode == Mode.WAITS ? 400 : 150, seed -> new Threadless(seed, new HoldingFeed(seed, mode), null).play());
    }

    @ParameterizedTest
    @EnumSource
    void engineAgreesWithTheModel(Mode mode) {
        Seeds.check(25, seed -> {
            var feed = new HoldingFeed(seed, mode);
            // An engine reads any other clock whenever it is idle.
            feed.spec.clockInRows = feed.spec.timed || feed.spec.waits;
            new Threaded(seed, feed).play();
        });
    }

    @Test
    void storeKeepsSuspectsAndSilences() {
        Seeds.check(
                150, seed -> new Threadless(seed, new HoldingFeed(seed, Mode.HOLDS_NOTHING), new MemoryStore()).play());
    }

    /** One stream, given to the model and to a filter that is replaced at some of its snapshots. */
    private abstract static class Run {
        final long seed;
        final Spec spec;
        final Rule rule;
        final Random random;
        final List<Step> steps;
        final HoldingModel model;
        final EventLog log;

        Run(long seed, HoldingFeed feed) {
            this.seed = seed;
            spec = feed.spec;
            rule = spec.toRule();
            random = feed.random;
            steps = feed.steps(STEPS);
            model = new HoldingModel(spec);
            log = new EventLog(spec, steps);
        }

        /** Starts a filter from a snapshot, or from none. */
        abstract Commands open(Snapshot snapshot);

        abstract void send(Step step);

        abstract void flush();

        abstract Counters counters();

        abstract void close();

        void before(Step step) {}

        void after() {}

        final void play() {
            Commands commands = open(null);
            try {
                for (Step step : steps) {
                    model.apply(step);
                    before(step);
                    if (step.kind() == Kind.FLUSH) {
                        flush();
                        atRest();
                    } else if (step.kind() != Kind.SNAPSHOT) {
                        send(step);
                    } else if (random.nextBoolean()) {
                        assertThat(commands.snapshot(new byte[0]).rowsHeld()).isEqualTo(model.rowsHeld());
                        atRest();
                    } else {
                        commands = restart(commands);
                    }
                    after();
                }
                model.close();
            } catch (AssertionError e) {
                log.events.assertSameAs(model.events);
                throw new AssertionError(spec + ": " + e.getMessage(), e);
            } finally {
                close();
            }
            log.events.assertSameAs(model.events);
        }

        private Commands restart(Commands commands) {
            Snapshot snapshot = commands.suspend(new byte[0]);
            log.events.flushed();
            close();
            model.restart();
            var bytes = new ByteArrayOutputStream();
            try {
                snapshot.writeTo(bytes);
                return open(Snapshot.read(new ByteArrayInputStream(bytes.toByteArray())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private void atRest() {
            log.events.flushed();
            Counters counters = counters();
            assertThat(List.of(
                            counters.rowsHeld(), counters.keysHeld(), counters.holesFilled(), counters.numbersLost()))
                    .as("rows and keys held, holes filled and numbers lost")
                    .isEqualTo(List.of(
                            model.rowsHeld(),
                            (long) model.keys(),
                            model.holesFilled,
                            model.numbersLost.longValueExact()));
        }
    }

    private static final class Threadless extends Run {
        private final Store store;
        private final Row row = rule.newRow();
        private Resequencer filter;
        private long clock;

        Threadless(long seed, HoldingFeed feed, Store store) {
            super(seed, feed);
            this.store = store;
        }

        @Override
        Commands open(Snapshot snapshot) {
            Resequencer.Builder builder =
                    Audit.seeded(Resequencer.builder(rule), seed).clock(() -> clock);
            if (store != null) {
                builder.store(store);
            } else if (snapshot != null) {
                builder.restore(snapshot);
            }
            filter = builder.build(log);
            return filter;
        }

        @Override
        void before(Step step) {
            clock = step.clock();
        }

        @Override
        void after() {
            model.events.endStep();
            log.events.endStep();
        }

        @Override
        void send(Step step) {
            if (step.kind() == Kind.ROW) {
                if (filter.offer(Rows.fill(rule, row, step)) != model.holds(step)) {
                    throw new AssertionError("the model does not agree on whether this is held: " + step);
                }
            } else if (step.kind() == Kind.TICK && !spec.clockInRows) {
                filter.poll();
            } else {
                Rows.send(rule, filter, step);
            }
        }

        @Override
        void flush() {
            filter.flush();
            Audit.check(filter);
        }

        @Override
        Counters counters() {
            return filter.counters();
        }

        @Override
        void close() {
            filter.close();
        }
    }

    private static final class Threaded extends Run {
        private Engine engine;
        private Publisher publisher;

        Threaded(long seed, HoldingFeed feed) {
            super(seed, feed);
        }

        @Override
        Commands open(Snapshot snapshot) {
            Engine.Builder builder =
                    Audit.seeded(Engine.builder(rule), seed).ringSize(64).maxRowBytes(16 * 1024);
            engine = (snapshot == null ? builder : builder.restore(snapshot)).start(log);
            publisher = engine.newPublisher();
            return publisher;
        }

        @Override
        void send(Step step) {
            if (step.kind() == Kind.ROW) {
                publisher.publish(Rows.fill(rule, rule.newRow(), step));
            } else {
                Rows.send(rule, publisher, step);
            }
        }

        @Override
        void flush() {
            engine.flush();
        }

        @Override
        Counters counters() {
            return engine.counters();
        }

        @Override
        void close() {
            engine.close();
        }
    }
}
