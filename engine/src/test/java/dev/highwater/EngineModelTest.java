package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Batches;
import dev.highwater.model.Model;
import dev.highwater.model.RandomFeed;
import dev.highwater.model.Recorder;
import dev.highwater.model.Rows;
import dev.highwater.model.Seeds;
import dev.highwater.model.Spec;
import dev.highwater.model.Step;
import dev.highwater.model.Step.Kind;
import dev.highwater.model.WideFeed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineModelTest {
    @Test
    void onePublisherFollowsTheModel() {
        Seeds.check(100, seed -> {
            RandomFeed feed = repeatableFeed(seed);
            checkOnePublisher(feed.spec, feed.steps(300), seed);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tableGrowsThroughManySplitsBehindTheRing(boolean text) {
        Seeds.check(1, seed -> {
            var feed = new WideFeed(seed, text);
            checkOnePublisher(feed.spec, feed.steps(), seed);
        });
    }

    @Test
    void manyPublishersFollowTheModelInTheOrderOfDelivery() {
        Seeds.check(40, seed -> {
            RandomFeed feed = repeatableFeed(seed);
            List<Step> rows = feed.rows(600);
            int publishers = feed.random.nextInt(2, 5);
            var run = new Run(feed.spec, rows, 1 << feed.random.nextInt(2, 9));
            try (Engine engine = run.builder(seed).start(run.recorder)) {
                Threads.runTogether(
                        publishers,
                        number -> run.publish(
                                engine.newPublisher(),
                                rows.stream()
                                        .filter(row -> row.id() % publishers == number)
                                        .toList(),
                                new Random(seed + number)));
                engine.flush();
                List<Step> delivered = run.recorder.delivered();
                assertThat(delivered.stream().sorted(byPublisher(publishers)).toList())
                        .isEqualTo(rows.stream().sorted(byPublisher(publishers)).toList());
                run.check(engine, Model.after(feed.spec, delivered));
            }
        });
    }

    private static Comparator<Step> byPublisher(int publishers) {
        return Comparator.comparing(step -> step.id() % publishers);
    }

    /** On the wall clock, the engine's own readings start a declared partition's idle timer at no set point. */
    private static RandomFeed repeatableFeed(long seed) {
        var feed = new RandomFeed(seed);
        feed.spec.clockInRows |= feed.spec.idle != null && feed.spec.partitions != null;
        return feed;
    }

    private static void checkOnePublisher(Spec spec, List<Step> steps, long seed) {
        var random = new Random(seed);
        var run = new Run(spec, steps, 1 << random.nextInt(steps.size() > 1000 ? 9 : 0, 10));
        Engine.Builder builder = random.nextBoolean() ? run.builder(seed).singlePublisher() : run.builder(seed);
        try (Engine engine = builder.start(run.recorder)) {
            Publisher publisher = engine.newPublisher();
            var model = new Model(spec);
            List<Step> pending = new ArrayList<>();
            for (Step step : steps) {
                if (step.kind() == Kind.TICK && !spec.clockInRows) {
                    continue;
                }
                model.apply(step);
                if (step.kind() != Kind.FLUSH && step.kind() != Kind.SNAPSHOT) {
                    pending.add(step);
                    continue;
                }
                run.publish(publisher, pending, random);
                pending.clear();
                if (step.kind() == Kind.FLUSH) {
                    engine.flush();
                } else {
                    run.clock.set(step.clock());
                    Recorder.assertHolds(publisher.snapshot(new byte[0]), model);
                }
                run.recorder.flushed();
            }
            run.check(engine, model);
        }
    }

    private static final class Run {
        /** The engine's own thread reads the beginning of time, which as a step backwards must change nothing. */
        @SuppressWarnings("ThreadLocalUsage")
        final ThreadLocal<Long> clock = ThreadLocal.withInitial(() -> Long.MIN_VALUE);

        final Recorder recorder;
        private final Spec spec;
        private final Rule rule;
        private final int ringSize;

        Run(Spec spec, List<Step> steps, int ringSize) {
            this.spec = spec;
            this.ringSize = ringSize;
            rule = spec.toRule();
            recorder = new Recorder(spec, steps);
        }

        Engine.Builder builder(long seed) {
            return Audit.seeded(Engine.builder(rule), seed)
                    .ringSize(ringSize)
                    .maxRowBytes(2501)
                    .clock(clock::get)
                    .watermarkStep(spec.duration(spec.watermarkStep));
        }

        void publish(Publisher publisher, List<Step> steps, Random random) {
            Row[] rows = Stream.generate(rule::newRow)
                    .limit(Math.min(ringSize, Math.min(80, steps.size())))
                    .toArray(Row[]::new);
            for (int i = 0; i < steps.size(); ) {
                Step step = steps.get(i);
                int count = Batches.size(spec, steps, i, random.nextBoolean() ? 1 : 1 + random.nextInt(rows.length));
                clock.set(step.clock());
                if (step.kind() == Kind.ROW) {
                    for (int j = 0; j < count; j++) {
                        Rows.fill(rule, rows[j], steps.get(i + j));
                    }
                    publish(publisher, rows, count, random.nextBoolean());
                } else {
                    Rows.send(rule, publisher, step);
                }
                i += count;
            }
        }

        void check(Engine engine, Model model) {
            recorder.assertMatches(model);
            Recorder.assertCounts(engine.counters(), model);
            assertThat(engine.counters().backlog()).isZero();
            Audit.check(engine, false);
        }

        private static void publish(Publisher publisher, Row[] rows, int count, boolean tryFirst) {
            if (count == 1) {
                if (!(tryFirst && publisher.tryPublish(rows[0]))) {
                    publisher.publish(rows[0]);
                }
            } else if (!(tryFirst && publisher.tryPublish(rows, count))) {
                publisher.publish(rows, count);
            }
        }
    }
}
