package dev.highwater.bench;

import dev.highwater.Engine;
import dev.highwater.Listener;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import java.util.Arrays;
import org.agrona.concurrent.BusySpinIdleStrategy;

/**
 * A spinning {@link Engine} with a single publisher. Settings: {@code batch}, {@code ring}, {@code many} for the ring
 * that admits many publishers, and {@code backoff} for the default idle strategy.
 */
final class OurEngine implements Contender {
    private final PassCounter listener = new PassCounter();
    private final Engine engine;
    private final Publisher publisher;
    private final Row[] batch;

    private static final class PassCounter implements Listener {
        long passed;

        @Override
        public void onRow(RowView row, Verdict verdict) {
            passed += verdict.passed() ? 1 : 0;
        }
    }

    OurEngine(Workload workload, Settings settings) {
        Rule rule = workload.rule().build();
        Engine.Builder builder = Engine.builder(rule).ringSize(settings.number("ring", 8192));
        if (!settings.has("many")) {
            builder.singlePublisher();
        }
        if (!settings.has("backoff")) {
            builder.idleStrategy(BusySpinIdleStrategy.INSTANCE);
        }
        engine = builder.start(listener);
        publisher = engine.newPublisher();
        batch = new Row[settings.number("batch", 1)];
        Arrays.setAll(batch, i -> rule.newRow());
    }

    @Override
    public long judge(RowBlock rows) {
        long before = listener.passed;
        if (batch.length == 1) {
            publishEach(rows, publisher, batch[0]);
        } else {
            publishBatches(rows, publisher, batch);
        }
        engine.flush();
        return listener.passed - before;
    }

    @Override
    public void close() {
        engine.close();
    }

    private static void publishEach(RowBlock rows, Publisher publisher, Row row) {
        for (int i = 0; i < rows.count; i++) {
            publisher.publish(rows.fill(row, i));
        }
    }

    private static void publishBatches(RowBlock rows, Publisher publisher, Row[] batch) {
        for (int from = 0; from < rows.count; from += batch.length) {
            int count = Math.min(batch.length, rows.count - from);
            for (int i = 0; i < count; i++) {
                rows.fill(batch[i], from + i);
            }
            publisher.publish(batch, count);
        }
    }
}
