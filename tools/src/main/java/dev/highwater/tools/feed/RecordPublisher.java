package dev.highwater.tools.feed;

import dev.highwater.Counters;
import dev.highwater.Engine;
import dev.highwater.InvalidRowException;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.RowDecoder;
import dev.highwater.codecs.UnreadableRecordException;
import dev.highwater.tools.io.RunClock;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The reading thread's end of a run: turns records into rows and publishes them in batches. */
final class RecordPublisher implements AutoCloseable {
    static final int NO_FIELD = -1;

    private static final int RING_ROWS = 8192;
    private static final int BATCH_ROWS = 256;
    private static final int MAX_ROW_BYTES = 4096;
    private static final int SURE_TO_FIT_BYTES = 256;
    private static final String TOO_LARGE = "the key and order values together are over the limit of 4 KiB.";
    private static final int MAX_ASIDE_BYTES = 4 << 20;
    private static final int ASIDE_OVERHEAD = 512;

    private final Report report;
    private final PartitionNames partitions;
    private final @Nullable SilenceClock silence;
    private final Delivery delivery;
    private final Engine engine;
    private final Publisher publisher;
    private final Row[] batch = new Row[BATCH_ROWS];
    private int batched;
    private long published;
    private long invalid;
    private int asideBytes;

    RecordPublisher(Rule rule, @Nullable Snapshot saved, PartitionNames partitions, Report report, RunClock clock) {
        this.report = report;
        this.partitions = partitions;
        Arrays.setAll(batch, i -> rule.newRow());
        Engine.Builder builder =
                Engine.builder(rule).singlePublisher().ringSize(RING_ROWS).maxRowBytes(MAX_ROW_BYTES);
        if (saved != null) {
            builder.restore(saved);
        }
        silence = SilenceClock.of(rule, clock);
        if (silence != null) {
            builder.clock(silence);
        }
        delivery = new Delivery(report);
        engine = builder.start(delivery);
        publisher = engine.newPublisher();
    }

    /** Takes the reader's current record and all that follow. The caller must {@link #pause()} afterwards. */
    void takeAll(Reading reading, RowDecoder decoder, int partitionField) throws IOException {
        RecordReader reader = reading.reader();
        Buffers buffers = reading.buffers();
        buffers.attach(this);
        delivery.switchTo(buffers);
        do {
            take(reader, buffers, decoder, partitionField);
        } while (reader.next());
    }

    private void take(RecordReader reader, Buffers buffers, RowDecoder decoder, int partitionField) {
        if (reader.isBlank()) {
            setAside(reader, null);
            return;
        }
        boolean mayNotFit = reader.length() > SURE_TO_FIT_BYTES;
        if (mayNotFit) {
            publish(); // It goes alone, so that a refusal is known to be about this row.
        }
        Row row = batch[batched];
        try {
            if (silence != null && silence.lagsBehind(decoder)) {
                publish();
                silence.catchUp();
                row = batch[batched];
            }
            decoder.decode(row);
            if (partitionField != NO_FIELD) {
                row.partition(partitions.idOf(reader, partitionField));
            }
            row.handle(buffers.handle(reader.offset(), reader.length()));
            if (mayNotFit) {
                publisher.publish(row);
                published++;
                return;
            }
        } catch (InvalidRowException e) {
            row.clear();
            invalid++;
            setAside(reader, e instanceof UnreadableRecordException why ? why : reader.unreadable(TOO_LARGE));
            return;
        }
        if (++batched == BATCH_ROWS) {
            publish();
        }
    }

    private void setAside(RecordReader reader, @Nullable UnreadableRecordException why) {
        byte[] record = Arrays.copyOfRange(reader.buffer(), reader.offset(), reader.offset() + reader.length());
        delivery.setAside(rows(), why == null ? () -> report.onBlank(record) : () -> report.onUnreadable(why, record));
        asideBytes += record.length + ASIDE_OVERHEAD;
        if (asideBytes > MAX_ASIDE_BYTES) {
            deliverAll();
        }
    }

    private void publish() {
        if (batched > 0) {
            publisher.publish(batch, batched);
            published += batched;
            batched = 0;
        }
    }

    private void deliverAll() {
        publish();
        engine.flush();
        delivery.deliverAsides();
        asideBytes = 0;
    }

    /** Delivers every record taken so far, and tells the report that no more is at hand. */
    void pause() {
        deliverAll();
        report.onPause();
    }

    /** Returns once at least this many rows have been delivered. */
    void awaitDelivery(long rows) {
        if (delivery.finished() < rows) {
            deliverAll();
        }
    }

    /** The readable rows taken so far. */
    long rows() {
        return published + batched;
    }

    Snapshot snapshot(byte[] position) {
        return publisher.snapshot(position);
    }

    long invalid() {
        return invalid;
    }

    Counters counters() {
        return engine.counters();
    }

    @Override
    public void close() {
        try (silence) {
            engine.close();
        }
    }
}
