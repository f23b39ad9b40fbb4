package dev.highwater.kafka;

import dev.highwater.InvalidRowException;
import dev.highwater.Row;
import dev.highwater.Verdict;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.api.FixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorContext;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.state.KeyValueStore;

/** Turns one task's records into rows, and sends each where its verdict says. Streams calls it from one thread. */
@SuppressWarnings("NullAway.Init") // Streams makes a processor first and initializes it afterwards.
final class FilterProcessor<K, V> implements FixedKeyProcessor<K, V, Object> {
    private final FilterNodes<K, V> nodes;
    private final Row row;
    private final Queue<Silence> silences = new ArrayDeque<>();
    private final Queue<Loss> losses = new ArrayDeque<>();

    private FixedKeyProcessorContext<K, Object> context;
    private TaskMetrics counts;
    private TaskFilter filter;
    private KeyValueStore<String, String> bell;
    private boolean awaitsCommit;

    FilterProcessor(FilterNodes<K, V> nodes) {
        this.nodes = nodes;
        row = nodes.rule.newRow();
    }

    @Override
    public void init(FixedKeyProcessorContext<K, Object> context) {
        this.context = context;
        // A task that was revived, after losing what it had not committed, has the same processor.
        silences.clear();
        losses.clear();
        awaitsCommit = false;
        bell = context.getStateStore(nodes.bell);
        counts = new TaskMetrics(context, nodes.settings.name);
        filter = new TaskFilter(
                nodes.rule, context, new TaskStores(context, nodes.settings.name), counts, silences::add, losses::add);
        nodes.running.put(context.stateDir(), this);
    }

    @Override
    public void process(FixedKeyRecord<K, V> record) {
        if (record.value() == null) {
            processTombstone(record);
            return;
        }
        try {
            // A filler that threw may have left values behind.
            row.clear().eventTime(nodes.rule.timeUnit().convert(record.timestamp(), TimeUnit.MILLISECONDS));
            nodes.filler.fill(record.key(), record.value(), row);
            filter.read(row);
        } catch (InvalidRowException e) {
            dropUnreadable(record, e);
            return;
        }
        Verdict verdict = filter.judge();
        if (!awaitsCommit) {
            awaitsCommit = true;
            bell.put("", "");
        }
        forwardNews(record);
        if (verdict.passed()) {
            context.forward(record, nodes.passed);
        } else {
            context.forward(record.withValue(new Dropped<>(record.value(), verdict, null)), nodes.dropped);
        }
    }

    /** Storing the time for each row instead would cost a fifth of the speed. */
    void beforeCommit() {
        awaitsCommit = false;
        filter.saveTime();
    }

    /** Frees a bounded number of dead keys. */
    void sweep(Consumer<Silence> out) {
        filter.sweep();
        while (!silences.isEmpty()) {
            out.accept(silences.remove());
        }
    }

    @Override
    public void close() {
        // Streams also closes a processor that it never initialized.
        if (context != null) {
            nodes.running.remove(context.stateDir(), this);
            counts.close();
        }
    }

    private void processTombstone(FixedKeyRecord<K, V> record) {
        var keyFiller = nodes.settings.keyFiller;
        if (keyFiller != null) {
            try {
                keyFiller.accept(record.key(), row.clear());
                filter.forget(row);
            } catch (InvalidRowException e) {
                dropUnreadable(record, e);
                return;
            }
            forwardNews(record);
        }
        counts.tombstones.increment();
        if (nodes.settings.dropsTombstones) {
            drop(record, "the record is a tombstone");
        } else {
            context.forward(record, nodes.passed);
        }
    }

    private void forwardNews(FixedKeyRecord<K, V> cause) {
        while (!silences.isEmpty()) {
            context.forward(cause.withValue(silences.remove()), nodes.silent);
        }
        while (!losses.isEmpty()) {
            context.forward(cause.withValue(losses.remove()), nodes.lost);
        }
    }

    private void dropUnreadable(FixedKeyRecord<K, V> record, InvalidRowException fault) {
        counts.unreadable.increment();
        drop(record, String.valueOf(fault.getMessage()));
    }

    private void drop(FixedKeyRecord<K, V> record, String error) {
        context.forward(record.withValue(new Dropped<>(record.value(), null, error)), nodes.dropped);
    }
}
