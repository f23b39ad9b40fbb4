package dev.highwater.tools.feed;

import dev.highwater.Counters;
import dev.highwater.InvalidRowException;
import dev.highwater.Keeper;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.RowDecoder;
import dev.highwater.codecs.UnreadableRecordException;
import dev.highwater.tools.feed.InputOptions.Missing;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reading thread's end of a run: turns records into rows for a conveyor, and sets the others aside. */
final class RecordPublisher implements AutoCloseable {
    static final int NO_FIELD = -1;

    private static final String TOO_LARGE = "the key and order values together are over the limit of 4 KiB.";

    private final Conveyor conveyor;
    private final @Nullable SilenceClock silence;
    private final Report report;
    private final PartitionNames partitions;
    private final Missing onMissing;
    private final boolean isScreened;
    private final Consumer<Row> forget;
    private long rows;
    private long invalid;
    private long missing;

    /** Takes over the conveyor and its clock. */
    RecordPublisher(
            Rule rule,
            Conveyor conveyor,
            @Nullable SilenceClock silence,
            PartitionNames partitions,
            InputOptions input,
            Report report) {
        this.conveyor = conveyor;
        this.silence = silence;
        this.report = report;
        this.partitions = partitions;
        onMissing = Objects.requireNonNullElse(input.missing(), Missing.JUDGE);
        isScreened = onMissing != Missing.JUDGE || input.hasRestarts();
        forget = report instanceof Survey survey ? announcerTo(survey, new Keeper(rule)) : conveyor.commands()::forget;
    }

    private Consumer<Row> announcerTo(Survey survey, Keeper keys) {
        return row -> setAside(keys.keyBytes(row), survey::onRestart);
    }

    /** Takes the reader's current record and all that follow. The caller must {@link #pause()} afterwards. */
    void takeAll(Reading reading, RowDecoder decoder, int partitionField) throws IOException {
        RecordReader reader = reading.reader();
        reading.buffers().attach(this);
        conveyor.switchTo(reading.buffers());
        do {
            take(reader, decoder, partitionField);
        } while (reader.next());
    }

    private void take(RecordReader reader, RowDecoder decoder, int partitionField) {
        if (reader.isBlank()) {
            setAside(reader, report::onBlank);
            return;
        }
        try {
            if (isScreened && !screen(reader, decoder, partitionField)) {
                return;
            }
            if (silence != null && silence.lagsBehind(decoder)) {
                conveyor.publish();
                silence.catchUp();
            }
            Row row = conveyor.rowFor(reader.length());
            decoder.decode(row);
            if (partitionField != NO_FIELD) {
                row.partition(partitions.idOf(reader, partitionField));
            }
            conveyor.send(row, reader, dataRows() + 1);
            rows++;
        } catch (InvalidRowException e) {
            reject(reader, e);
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
            long number = dataRows();
            setAside(reader, record -> report.onMissing(number, record, onMissing == Missing.PASS));
        }
        return isJudged;
    }

    /** A row that is to be judged must be readable. Of a control message, only the key need be, which is set first. */
    private void forgetKey(RowDecoder decoder, boolean isJudged) {
        conveyor.publish();
        Row key = conveyor.rowFor(0);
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
        conveyor.rowFor(0).clear();
        invalid++;
        long number = dataRows();
        UnreadableRecordException why =
                fault instanceof UnreadableRecordException own ? own : reader.unreadable(TOO_LARGE);
        setAside(reader, record -> report.onUnreadable(number, why, record));
    }

    private void setAside(RecordReader reader, Consumer<byte[]> call) {
        setAside(Arrays.copyOfRange(reader.buffer(), reader.offset(), reader.offset() + reader.length()), call);
    }

    private void setAside(byte[] bytes, Consumer<byte[]> call) {
        conveyor.setAside(dataRows(), bytes.length, () -> call.accept(bytes));
    }

    /** Delivers every record taken so far that is not held back, and tells the report that no more is at hand. */
    void pause() {
        conveyor.deliverAll();
        report.onPause();
    }

    /** To be called between records, and now and then while none comes. */
    void followClock() {
        if (conveyor.poll()) {
            pause();
        }
    }

    /** Delivers the held rows too. */
    void end() {
        conveyor.commands().releaseHeld();
        pause();
    }

    /** Returns once the records of this many rows are no longer needed in their buffers. */
    void awaitDelivery(long rows) {
        conveyor.awaitDelivery(rows);
    }

    /** The rows taken so far to be judged. */
    long rows() {
        return rows;
    }

    /** Held rows are left out, so that a state is never ahead of the output and holds no records. */
    Snapshot snapshot(byte[] position) {
        return conveyor.commands().snapshot(position).withoutHeldRows();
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
        return conveyor.counters();
    }

    @Override
    public void close() {
        try (silence) {
            conveyor.close();
        }
    }
}
