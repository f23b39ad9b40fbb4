package dev.highwater.tools.feed;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** Opens a run's inputs one after another, and names the one at fault when reading fails. */
final class Readings implements Closeable {
    private final List<Source> sources;
    private final InputOptions options;
    private final List<String> columns;
    private final IntConsumer onBytes;
    private final Map<Integer, Reading> openedEarly = new HashMap<>();
    private int current;

    Readings(List<Source> sources, InputOptions options, List<String> columns, IntConsumer onBytes) {
        this.sources = sources;
        this.options = options;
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
        return Reading.open(source.name(), source.open(counter), options, columns);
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
