package dev.highwater.kafka;

import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * The callback before a commit that Streams lacks: a store behind a cache, which keeps nothing and rings when written to.
 * Streams empties its caches before it commits, so whatever is put in this one rings by then.
 */
final class CommitBell implements KeyValueStore<Bytes, byte[]> {
    private final String name;
    private final Consumer<File> listener;

    /** Null while the store is closed. */
    private volatile @Nullable File task;

    private CommitBell(String name, Consumer<File> listener) {
        this.name = name;
        this.listener = listener;
    }

    /** The listener is given the directory of the task whose bell has rung. */
    static StoreBuilder<KeyValueStore<String, String>> builder(String name, Consumer<File> listener) {
        return Stores.keyValueStoreBuilder(new Supplier(name, listener), Serdes.String(), Serdes.String())
                .withCachingEnabled()
                .withLoggingDisabled();
    }

    @Override
    public void init(StateStoreContext context, StateStore root) {
        context.register(root, (key, value) -> {});
        task = context.stateDir();
    }

    @Override
    public void put(Bytes key, byte[] value) {
        listener.accept(task);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return task != null;
    }

    @Override
    public void close() {
        task = null;
    }

    @Override
    public long approximateNumEntries() {
        return 0;
    }

    @Override
    public byte[] get(Bytes key) {
        throw keepsNothing();
    }

    @Override
    public KeyValueIterator<Bytes, byte[]> range(Bytes from, Bytes to) {
        throw keepsNothing();
    }

    @Override
    public KeyValueIterator<Bytes, byte[]> all() {
        throw keepsNothing();
    }

    @Override
    public byte[] putIfAbsent(Bytes key, byte[] value) {
        throw keepsNothing();
    }

    @Override
    public void putAll(List<KeyValue<Bytes, byte[]>> entries) {
        throw keepsNothing();
    }

    @Override
    public byte[] delete(Bytes key) {
        throw keepsNothing();
    }

    private UnsupportedOperationException keepsNothing() {
        return new UnsupportedOperationException("store " + name + " keeps nothing");
    }

    private record Supplier(String name, Consumer<File> listener) implements KeyValueBytesStoreSupplier {
        @Override
        public KeyValueStore<Bytes, byte[]> get() {
            return new CommitBell(name, listener);
        }

        @Override
        public String metricsScope() {
            return "in-memory";
        }
    }
}
