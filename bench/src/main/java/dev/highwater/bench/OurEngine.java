package dev.highwater.bench;

import dev.highwater.Engine;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.util.function.LongConsumer;
import org.agrona.concurrent.BusySpinIdleStrategy;

/** An {@link Engine} with a single publisher, which spins or keeps the default idle strategy. */
public final class OurEngine extends RingFed {
    private final Engine engine;
    private final Publisher publisher;
    private final Row row;

    public OurEngine(Workload workload, boolean spins, LongConsumer onVerdict) {
        super(onVerdict);
        Rule rule = workload.rule().build();
        Engine.Builder builder = Engine.builder(rule).ringSize(RING_SIZE).singlePublisher();
        if (spins) {
            builder.idleStrategy(BusySpinIdleStrategy.INSTANCE);
        }
        engine = builder.start((judged, verdict) -> receive(verdict.passed(), judged.handle()));
        publisher = engine.newPublisher();
        row = rule.newRow();
    }

    @Override
    public void send(RowBlock rows, int index, long handle) {
        Row filled = rows.workload.hasSymbols() ? rows.fillSymbol(row, index) : rows.fillLongs(row, index);
        publisher.publish(filled.handle(handle));
    }

    @Override
    public void close() {
        engine.close();
    }

    @Override
    void awaitConsumer() {
        engine.flush();
    }
}
