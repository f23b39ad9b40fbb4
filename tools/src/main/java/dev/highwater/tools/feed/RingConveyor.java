package dev.highwater.tools.feed;

import dev.highwater.Commands;
import dev.highwater.Counters;
import dev.highwater.Engine;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.codecs.RecordReader;
import java.util.Arrays;

/** Publishes rows in batches to an engine, whose thread judges and reports them. Records stay in their buffers. */
final class RingConveyor implements Conveyor {
    private static final int RING_ROWS = 8192;
    private static final int BATCH_ROWS = 256;
    private static final int MAX_ROW_BYTES = 4096;
    private static final int SURE_TO_FIT_BYTES = 256;
    private static final int MAX_ASIDE_BYTES = 4 << 20;
    private static final int ASIDE_OVERHEAD = 512;

    private final Delivery delivery;
    private final Engine engine;
    private final Publisher publisher;
    private final Row[] batch = new Row[BATCH_ROWS];
    private Buffers buffers = new Buffers();
    private int batched;
    private long published;
    private int asideBytes;

    RingConveyor(Rule rule, Engine.Builder builder, Delivery delivery) {
        this.delivery = delivery;
        Arrays.setAll(batch, i -> rule.newRow());
        engine = builder.singlePublisher()
                .ringSize(RING_ROWS)
                .maxRowBytes(MAX_ROW_BYTES)
                .start(delivery);
        publisher = engine.newPublisher();
    }

    @Override
    public void switchTo(Buffers next) {
        buffers = next;
        delivery.switchTo(next);
    }

    /** A row that may not fit goes alone, so that a refusal is known to be about it. */
    @Override
    public Row rowFor(int length) {
        if (length > SURE_TO_FIT_BYTES) {
            publish();
        }
        return batch[batched];
    }

    @Override
    public void send(Row row, RecordReader reader, long number) {
        row.handle(buffers.handle(reader.offset(), reader.length()));
        if (reader.length() > SURE_TO_FIT_BYTES) {
            publisher.publish(row);
            published++;
        } else if (++batched == BATCH_ROWS) {
            publish();
        }
    }

    @Override
    public void setAside(long dataRows, int length, Runnable call) {
        delivery.setAside(published + batched, dataRows, call);
        asideBytes += length + ASIDE_OVERHEAD;
        if (asideBytes > MAX_ASIDE_BYTES) {
            deliverAll();
        }
    }

    @Override
    public void publish() {
        if (batched > 0) {
            publisher.publish(batch, batched);
            published += batched;
            batched = 0;
        }
    }

    @Override
    public void deliverAll() {
        publish();
        engine.flush();
        delivery.deliverAsides();
        asideBytes = 0;
    }

    @Override
    public void awaitDelivery(long rows) {
        if (delivery.finished() < rows) {
            deliverAll();
        }
    }

    @Override
    public Commands commands() {
        return publisher;
    }

    @Override
    public Counters counters() {
        return engine.counters();
    }

    @Override
    public void close() {
        engine.close();
    }
}
