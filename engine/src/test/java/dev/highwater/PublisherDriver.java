package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.model.Batches;
import dev.highwater.model.Rows;
import dev.highwater.model.Step;
import dev.highwater.model.UnsharedRandom;
import java.util.List;
import java.util.Random;

/** Gives steps to one {@link Publisher} of an {@link EngineDriver}, by each of its calls. One thread at a time. */
final class PublisherDriver {
    private static final int LARGEST_BATCH = 40;
    private static final byte[] TOO_LARGE = new byte[EngineDriver.MAX_ROW_BYTES];

    final Publisher publisher;
    long accepted;

    private final EngineDriver engine;
    private final Random random;
    private final Row[] rows;

    PublisherDriver(EngineDriver engine, Publisher publisher, long seed) {
        this.engine = engine;
        this.publisher = publisher;
        random = new UnsharedRandom(seed);
        rows = new Row[Math.min(engine.ringSize, 1 + random.nextInt(LARGEST_BATCH))];
    }

    /** Makes one call for the steps from this one on, and returns how many it took. */
    int send(List<Step> steps, int from) {
        Step step = steps.get(from);
        if (step.kind() != Step.Kind.ROW) {
            engine.reading.get()[0] = step.clock();
            Rows.send(engine.rule, publisher, step);
            return 1;
        }
        int count = fill(steps, from);
        if (Driver.isTimeForInvalidRow(random)) {
            spoilAndMend(steps.subList(from, from + count));
        }
        if (random.nextBoolean() || !tryPublish(count)) {
            publish(count);
        }
        accepted += count;
        return count;
    }

    /**
     * Publishes the first rows to an empty ring whose listener is stalled, until it is full or a command comes. Returns
     * how many were accepted.
     */
    int fillRing(List<Step> steps) {
        int from = 0;
        while (from < steps.size() && steps.get(from).kind() == Step.Kind.ROW) {
            int count = fill(steps, from);
            boolean fits = from + count <= engine.ringSize;
            if (tryPublish(count) != fits) {
                throw new AssertionError("a ring of " + engine.ringSize + " with " + from + " rows in it "
                        + (fits ? "refused " : "took ") + count + " more");
            }
            if (!fits) {
                giveUpWaiting(count);
                break;
            }
            from += count;
        }
        accepted += from;
        return from;
    }

    private void giveUpWaiting(int count) {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> publish(count))
                .isInstanceOf(EngineException.class)
                .hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        for (int i = 0; i < count; i++) {
            rows[i].clear();
        }
        engine.coverage.add(Coverage.Event.FULL_RINGS);
    }

    private int fill(List<Step> steps, int from) {
        int count = random.nextBoolean() ? 1 : Batches.size(engine.spec, steps, from, 1 + random.nextInt(rows.length));
        for (int i = 0; i < count; i++) {
            rows[i] = Rows.fill(engine.rule, rows[i] == null ? engine.rule.newRow() : rows[i], steps.get(from + i));
        }
        engine.reading.get()[0] = steps.get(from).clock();
        return count;
    }

    /** Has the filled rows refused for one of them, and fills that one again. */
    private void spoilAndMend(List<Step> batch) {
        int bad = random.nextInt(batch.size());
        if (random.nextBoolean()) {
            Driver.fillInPart(engine.rule, rows[bad], batch.get(bad));
        } else {
            rows[bad].payload(TOO_LARGE, 0, TOO_LARGE.length);
        }
        InvalidRowException refusal = Driver.refusalOf(() -> publish(batch.size()), engine.coverage);
        if (batch.size() > 1) {
            assertThat(refusal.batchIndex()).isEqualTo(bad);
        }
        Rows.fill(engine.rule, rows[bad], batch.get(bad));
    }

    private boolean tryPublish(int count) {
        return count == 1 ? publisher.tryPublish(rows[0]) : publisher.tryPublish(rows, count);
    }

    private void publish(int count) {
        if (count == 1) {
            publisher.publish(rows[0]);
        } else {
            publisher.publish(rows, count);
        }
    }
}
