package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Batches;
import dev.highwater.model.Model;
import dev.highwater.model.RandomFeed;
import dev.highwater.model.Ranking;
import dev.highwater.model.Recorder;
import dev.highwater.model.Rows;
import dev.highwater.model.Seeds;
import dev.highwater.model.Spec;
import dev.highwater.model.Step;
import dev.highwater.model.Step.Kind;
import dev.highwater.model.Transcript.Judged;
import dev.highwater.model.WideFeed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FilterModelTest {
    private static final int STEPS = 300;

    enum Form {
        ROW,
        LONGS,
        ARRAYS,
        SILENT_LONGS,
        SILENT_ARRAYS;

        boolean isArrays() {
            return this == ARRAYS || this == SILENT_ARRAYS;
        }

        /** With no listener, longs take a path of their own. */
        boolean isSilent() {
            return this == SILENT_LONGS || this == SILENT_ARRAYS;
        }
    }

    /** What becomes of the filter at each snapshot step. */
    enum Restart {
        NEVER,
        FROM_SNAPSHOT,
        FROM_STORE
    }

    @Test
    void rowsAndCommandsFollowTheModel() {
        Set<Verdict> met = EnumSet.noneOf(Verdict.class);
        Seeds.check(600, seed -> {
            var feed = new RandomFeed(seed);
            met.addAll(new Run(feed.spec, seed, Form.ROW, Restart.NEVER).check(feed.steps(STEPS)));
        });
        assertThat(met).containsExactly(Verdict.values());
    }

    @ParameterizedTest
    @EnumSource(names = {"LONGS", "ARRAYS", "SILENT_LONGS", "SILENT_ARRAYS"})
    void longsFollowTheModel(Form form) {
        Seeds.check(200, seed -> {
            RandomFeed feed = new RandomFeed(seed).ofLongs();
            new Run(feed.spec, seed, form, Restart.NEVER).check(feed.steps(STEPS));
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"FROM_SNAPSHOT", "FROM_STORE"})
    void restartsAtRandomPointsChangeNothing(Restart restart) {
        Seeds.check(201, seed -> {
            var feed = new RandomFeed(seed);
            feed.spec.clockInRows = feed.spec.timed && (feed.spec.clockInRows || feed.spec.usesWallClock());
            new Run(feed.spec, seed, Form.ROW, restart).check(feed.steps(STEPS));
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"NEVER", "FROM_SNAPSHOT"})
    void manyPartitionsFollowTheModel(Restart restart) {
        Seeds.check(300, seed -> {
            var feed = new RandomFeed(seed);
            feed.spec.timed = true;
            feed.spec.clockInRows |= restart != Restart.NEVER;
            List<Spec.Policy> policies = List.of(Spec.Policy.values());
            feed.spec.policy = policies.get(feed.random.nextInt(policies.size()));
            feed.spec.partitions = List.of();
            int count = 3 << feed.random.nextInt(6);
            List<Step> steps = feed.steps(STEPS).stream()
                    .map(step -> step.inPartition(1023 - feed.random.nextInt(count)))
                    .toList();
            new Run(feed.spec, seed, Form.ROW, restart).check(steps);
        });
    }

    @ParameterizedTest
    @EnumSource
    void tableGrowsThroughManySplitsWhileKeysDieAndReturn(Form form) {
        Seeds.check(1, seed -> {
            var feed = new WideFeed(seed, form == Form.ROW);
            var run = new Run(feed.spec, seed, form, Restart.NEVER);
            run.check(feed.steps());
            assertThat(run.offHeapBytes).isGreaterThan(3_000_000);
        });
    }

    private static final class Run {
        private final Spec spec;
        private final Rule rule;
        private final Random random;
        private final Form form;
        private final Restart restart;
        private final Model model;
        private final MemoryStore store = new MemoryStore();
        private final List<Verdict> returned = new ArrayList<>();
        private final List<Boolean> passes = new ArrayList<>();
        private Recorder recorder;
        private OrderFilter filter;
        private long clock;
        long offHeapBytes;

        Run(Spec spec, long seed, Form form, Restart restart) {
            this.spec = spec;
            this.form = form;
            this.restart = restart;
            rule = spec.toRule();
            random = new Random(seed);
            model = new Model(spec);
        }

        List<Verdict> check(List<Step> steps) {
            recorder = new Recorder(spec, form == Form.ROW ? steps : List.of());
            filter = builder().build();
            try {
                play(steps);
                if (!form.isSilent()) {
                    recorder.assertMatches(model);
                }
                List<Verdict> expected =
                        model.transcript.rows().stream().map(Judged::verdict).toList();
                if (form.isArrays()) {
                    assertThat(passes)
                            .isEqualTo(expected.stream().map(Verdict::passed).toList());
                } else {
                    assertThat(returned).isEqualTo(expected);
                }
                audit(steps);
                return returned;
            } catch (AssertionError e) {
                throw new AssertionError(spec + ": " + e.getMessage(), e);
            } finally {
                filter.close();
            }
        }

        private void audit(List<Step> steps) {
            Counters counters = filter.counters();
            offHeapBytes = counters.offHeapBytes();
            boolean freesEarly = spec.dropLate
                    || spec.maxAhead != null
                    || steps.stream().anyMatch(step -> step.kind() == Kind.FORGET);
            Audit.check(filter, !freesEarly);
            if (restart == Restart.NEVER) {
                Recorder.assertCounts(counters, model);
            }
            if (restart == Restart.FROM_STORE) {
                assertThat(store.entries).hasSize(model.alive().size());
            }
            if (spec.partitions != null) {
                assertThat(counters.partitions()).isEqualTo(model.partitions());
                assertThat(counters.idlePartitions()).isEqualTo(model.idlePartitions());
            }
        }

        private void play(List<Step> steps) {
            Row row = rule.newRow();
            for (int i = 0; i < steps.size(); ) {
                Step step = steps.get(i);
                List<Step> batch = steps.subList(
                        i, i + (form.isArrays() ? Batches.size(spec, steps, i, 1 + random.nextInt(200)) : 1));
                i += batch.size();
                batch.forEach(model::apply);
                clock = step.clock();
                switch (step.kind()) {
                    case ROW -> offer(row, batch);
                    case FLUSH -> flush();
                    case SNAPSHOT -> snapshot();
                    case TICK -> tick(step);
                    default -> Rows.send(rule, filter, step);
                }
                if (random.nextInt(10) == 0) {
                    lookUp(steps.get(random.nextInt(steps.size() - 2)));
                }
            }
        }

        private void offer(Row row, List<Step> batch) {
            Step step = batch.get(0);
            switch (form) {
                case ROW -> returned.add(filter.offer(Rows.fill(rule, row, step)));
                case LONGS, SILENT_LONGS ->
                    returned.add(filter.offer(
                            (Long) step.key().get(0), (Long) step.order().get(0), step.time()));
                case ARRAYS, SILENT_ARRAYS -> offerArrays(batch);
            }
        }

        private void offerArrays(List<Step> batch) {
            int from = random.nextInt(3);
            int to = from + batch.size();
            long[][] columns = new long[3][to + 1];
            for (int i = from; i < to; i++) {
                Step step = batch.get(i - from);
                columns[0][i] = (Long) step.key().get(0);
                columns[1][i] = (Long) step.order().get(0);
                columns[2][i] = step.time();
            }
            boolean[] passed = new boolean[to + 1];
            int total = filter.offer(columns[0], columns[1], columns[2], passed, from, to);
            List<Boolean> results =
                    IntStream.range(from, to).mapToObj(i -> passed[i]).toList();
            assertThat(total).isEqualTo(Collections.frequency(results, true));
            passes.addAll(results);
        }

        private void tick(Step step) {
            if (spec.clockInRows) {
                filter.advanceClock(step.clock());
            } else {
                filter.poll();
            }
        }

        private void flush() {
            filter.flush();
            recorder.flushed();
        }

        private void snapshot() {
            Snapshot snapshot = filter.snapshot(new byte[0]);
            recorder.flushed();
            Recorder.assertHolds(snapshot, model);
            if (restart != Restart.NEVER) {
                filter.close();
                filter = (restart == Restart.FROM_SNAPSHOT ? builder().restore(snapshot) : builder()).build();
            }
        }

        private void lookUp(Step step) {
            Model.Life life = model.alive().get(Ranking.canonical(spec.keys, step.key()));
            assertThat(Recorder.read(Ranking.columns(spec.orders), filter.maximumOf(Rows.key(rule, step))))
                    .isEqualTo(life == null ? null : life.maximum());
        }

        private OrderFilter.Builder builder() {
            OrderFilter.Builder builder = Audit.seeded(OrderFilter.builder(rule), random.nextLong())
                    .clock(() -> clock)
                    .watermarkStep(spec.duration(spec.watermarkStep));
            if (!form.isSilent()) {
                builder.listener(recorder);
            }
            return restart == Restart.FROM_STORE ? builder.store(store) : builder;
        }
    }
}
