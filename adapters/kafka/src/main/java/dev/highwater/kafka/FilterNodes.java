package dev.highwater.kafka;

import dev.highwater.Rule;
import java.io.File;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.FixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorSupplier;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.StoreBuilder;

/** One filter's part of a topology: a node that judges, and a child of it for each stream that leaves. */
final class FilterNodes<K, V> implements FixedKeyProcessorSupplier<K, V, Object> {
    // The judging node cannot change keys, so Streams knows that the passed records need no repartitioning. But such a
    // node cannot make a record out of nothing either, so the sweep runs in the child that sends the silences.

    private static final Duration SWEEP_INTERVAL = Duration.ofMillis(100);

    final Rule rule;
    final RowFiller<K, V> filler;
    final Filtering<? super K> settings;
    final String passed;
    final String dropped;
    final String silent;
    final String lost;
    final String bell;

    /** By the task's directory, which Streams lets one thread hold at a time. */
    final Map<File, FilterProcessor<K, V>> running = new ConcurrentHashMap<>();

    private final Set<StoreBuilder<?>> stores;

    FilterNodes(Rule rule, RowFiller<K, V> filler, Filtering<? super K> settings) {
        this.rule = rule;
        this.filler = filler;
        this.settings = settings;
        passed = settings.name + "-passed";
        dropped = settings.name + "-dropped";
        silent = settings.name + "-silent";
        lost = settings.name + "-lost";
        bell = settings.name + "-bell";
        stores = new LinkedHashSet<>(TaskStores.builders(settings.name, settings.inMemory));
        stores.add(CommitBell.builder(bell, this::beforeCommit));
    }

    @SuppressWarnings("unchecked") // Each child is sent its own kind of value, by name.
    Filtered<K, V> after(KStream<K, V> stream) {
        KStream<K, Object> judged = stream.processValues(this, Named.as(settings.name));
        return new Filtered<>(
                (KStream<K, V>) judged.filter((key, value) -> true, Named.as(passed)),
                judged.mapValues(value -> (Dropped<V>) value, Named.as(dropped)),
                judged.process(Sweeping::new, Named.as(silent)),
                judged.mapValues(value -> (Loss) value, Named.as(lost)));
    }

    @Override
    public FixedKeyProcessor<K, V, Object> get() {
        return new FilterProcessor<>(this);
    }

    @Override
    public Set<StoreBuilder<?>> stores() {
        return stores;
    }

    /** A task that is closed without a commit empties its caches after its processor has gone. */
    private void beforeCommit(File task) {
        FilterProcessor<K, V> processor = running.get(task);
        if (processor != null) {
            processor.beforeCommit();
        }
    }

    /** Sends the silences that a row brings to light, and those that it sweeps up itself. */
    @SuppressWarnings("NullAway.Init") // Streams makes a processor first and initializes it afterwards.
    private final class Sweeping implements Processor<K, Object, Void, Silence> {
        private ProcessorContext<Void, Silence> context;

        @Override
        public void init(ProcessorContext<Void, Silence> context) {
            this.context = context;
            File task = context.stateDir();
            context.schedule(
                    SWEEP_INTERVAL,
                    PunctuationType.WALL_CLOCK_TIME,
                    now -> Objects.requireNonNull(running.get(task)).sweep(this::send));
        }

        @Override
        public void process(Record<K, Object> record) {
            send((Silence) record.value());
        }

        private void send(Silence silence) {
            context.forward(new Record<Void, Silence>(null, silence, context.currentSystemTimeMs()));
        }
    }
}
