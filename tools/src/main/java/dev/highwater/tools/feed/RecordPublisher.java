package dev.highwater.tools.feed;

import dev.highwater.Counters;
import dev.highwater.Engine;
import dev.highwater.InvalidRowException;
import dev.highwater.Keeper;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.RowDecoder;
import dev.highwater.codecs.UnreadableRecordException;
import dev.highwater.tools.feed.InputOptions.Missing;
import dev.highwater.tools.io.RunClock;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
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
    private final Missing onMissing;
    private final boolean isScreened;
    private final @Nullable SilenceClock silence;
    private final Delivery delivery;
    private final Engine engine;
    private final Publisher publisher;
    private final Consumer<Row> forget;
    private final Row[] batch = new Row[BATCH_ROWS];
    private int batched;
    private long published;
    private long invalid;
    private long missing;
    private int asideBytes;

    RecordPublisher(
            Rule rule,
            @Nullable Snapshot saved,
            PartitionNames partitions,
            InputOptions input,
            Report report,
            DropDoubts doubts,
            RunClock clock) {
        this.report = report;
        this.partitions = partitions;
        onMissing = Objects.requireNonNullElse(input.missing(), Missing.JUDGE);
        isScreened = onMissing != Missing.JUDGE || input.hasRestarts();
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
        delivery = new Delivery(report, doubts);
        engine = builder.start(delivery);
        publisher = engine.newPublisher();
        forget = report instanceof Survey survey ? announcerTo(survey, new Keeper(rule)) : publisher::forget;
    }

    private Consumer<Row> announcerTo(Survey survey, Keeper keys) {
        return row -> setAside(keys.keyBytes(row), survey::onRestart);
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
            setAside(reader, report::onBlank);
            return;
        }
        boolean mayNotFit = reader.length() > SURE_TO_FIT_BYTES;
        if (mayNotFit) {
            publish(); // It goes alone, so that a refusal is known to be about this row.
        }
        try {
            if (isScreened && !screen(reader, decoder, partitionField)) {
                return;
            }
            if (silence != null && silence.lagsBehind(decoder)) {
                publish();
                silence.catchUp();
            }
            Row row = batch[batched];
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
            reject(reader, e);
            return;
        }
        if (++batched == BATCH_ROWS) {
            publish();
        }
    }

    /** Applies {@code --restart-when} and {@code --missing}, and returns whether the record is to be judged. */
    private boolean screen(RecordReader reader, RowDecoder decoder, int partitionField) {
        boolean isJudged = onMissing == Missing.JUDGE || !decoder.isMissingValues();
        if (decoder.announcesRestart()) {
            if (isJudged && partitionField != NO_FIELD) {
                partitions.idOf(reader, partitionField); // A row that is refused forgets nothing.
            }
            forgetKey(decoder, isJudged);
        }
        if (!isJudged) {
            missing++;
            setAside(reader, record -> report.onMissing(record, onMissing == Missing.PASS));
        }
        return isJudged;
    }

    /** A row that is to be judged must be readable. Of a control message, only the key need be, which is set first. */
    private void forgetKey(RowDecoder decoder, boolean isJudged) {
        publish();
        Row key = batch[0];
        try {
            decoder.decode(key);
        } catch (UnreadableRecordException why) {
            if (isJudged || !tryForget(key)) {
                throw why;
            }
            return;
        }
        forget.accept(key);
    }

    private boolean tryForget(Row key) {
        try {
            forget.accept(key);
            return true;
        } catch (InvalidRowException keyIsNotWhole) {
            return false;
        }
    }

    private void reject(RecordReader reader, InvalidRowException fault) {
        batch[batched].clear();
        invalid++;
        UnreadableRecordException why =
                fault instanceof UnreadableRecordException own ? own : reader.unreadable(TOO_LARGE);
        setAside(reader, record -> report.onUnreadable(why, record));
    }

    private void setAside(RecordReader reader, Consumer<byte[]> call) {
        setAside(Arrays.copyOfRange(reader.buffer(), reader.offset(), reader.offset() + reader.length()), call);
    }

    private void setAside(byte[] bytes, Consumer<byte[]> call) {
        delivery.setAside(rows(), () -> call.accept(bytes));
        asideBytes += bytes.length + ASIDE_OVERHEAD;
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

    /** The rows taken so far to be judged. */
    long rows() {
        return published + batched;
    }

    Snapshot snapshot(byte[] position) {
        return publisher.snapshot(position);
    }

    long invalid() {
        return invalid;
    }

    /** Empty if rows that lack a value are judged. */
    OptionalLong missing() {
        return onMissing == Missing.JUDGE ? OptionalLong.empty() : OptionalLong.of(missing);
    }

    /** The data rows taken so far, judged or not. */
    long dataRows() {
        return rows() + invalid + missing;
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
