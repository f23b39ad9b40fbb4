package dev.highwater.tools.feed;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.BrokenOffException;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Source;
import dev.highwater.tools.io.Tap;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** Opens a run's inputs one after another, and names the one at fault when reading fails. */
final class Readings implements Closeable {
    private final List<Source> sources;
    private final RecordReader.Builder readers;
    private final List<String> columns;
    private final IntConsumer onBytes;
    private final Console console;
    private final Map<Integer, Reading> openedEarly = new HashMap<>();
    private int current;

    Readings(List<Source> sources, InputOptions options, List<String> columns, IntConsumer onBytes, Console console) {
        this.console = console;
        this.sources = sources;
        this.readers = options.readers(console);
        this.columns = columns;
        this.onBytes = onBytes;
    }

    /** Settles the columns' types from the first input that shows a value for each. Consumes no record. */
    Schema infer(Schema.Builder builder) throws IOException {
        for (int index = 0; ; index++) {
            boolean keep = index == 0 || !sources.get(index).canReopen();
            Reading reading = open(index, keep ? onBytes : count -> {});
            Schema schema;
            try {
                schema = builder.infer(reading.reader());
            } catch (BrokenOffException e) {
                reading = salvage(reading);
                schema = builder.infer(reading.reader());
            } finally {
                if (keep) {
                    openedEarly.put(index, reading);
                } else {
                    reading.close();
                }
            }
            if (schema.isDecided() || index == sources.size() - 1) {
                return schema;
            }
            builder.remember(schema.decisions());
        }
    }

    /** The caller closes it. */
    Reading take(int index) throws IOException {
        current = index;
        Reading early = openedEarly.remove(index);
        return early == null ? open(index, onBytes) : early;
    }

    private Reading open(int index, IntConsumer counter) throws IOException {
        current = index;
        Source source = sources.get(index);
        Buffers buffers = new Buffers();
        Tap tap = new Tap(source.open(counter, buffers::beforeWait));
        Reading reading;
        try {
            reading = Reading.open(source.name(), tap, buffers, readers, columns);
        } catch (BrokenOffException beforeAnyRecord) {
            warnIf(tap.hasRun() || tap.leftBytesUnread());
            return replay(new byte[0]);
        }
        try {
            for (String column : columns) {
                reading.reader().field(column); // This may look ahead, so a break must be met here.
            }
            return reading;
        } catch (BrokenOffException e) {
            return salvage(reading);
        } catch (IOException | RuntimeException e) {
            reading.close();
            throw e;
        }
    }

    /** Stands in for an input that was broken off while its reader looked ahead, and ends after a whole record. */
    private Reading salvage(Reading broken) throws IOException {
        try (broken) {
            byte[] whole = broken.wholeRecords();
            breakOff(broken);
            return replay(whole);
        }
    }

    private Reading replay(byte[] bytes) throws IOException {
        return Reading.open(
                sources.get(current).name(), new Tap(new ByteArrayInputStream(bytes)), new Buffers(), readers, columns);
    }

    /** Ends the current input, whose reader has met a {@link BrokenOffException}. */
    void breakOff(Reading reading) throws IOException {
        warnIf(reading.discardRest());
    }

    private void warnIf(boolean unfinished) {
        if (unfinished) {
            console.tell("highwater: " + sources.get(current).name()
                    + ": stopped in the middle of a record or a compressed member. Only whole records were judged.");
        }
    }

    Failure failure(IOException cause) {
        return cause instanceof InputException
                ? Failure.of(String.valueOf(cause.getMessage()))
                : Failure.io(sources.get(current).name(), "read", cause);
    }

    /** Closes those that were opened early and never taken. */
    @Override
    public void close() throws IOException {
        for (Reading reading : openedEarly.values()) {
            reading.close();
        }
    }
}
