package dev.highwater.kafka;

import java.util.List;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/** A task's three changelogged stores. The version in {@link TaskProgress} covers the layout of them all. */
final class TaskStores {
    private static final String KEYS = "-keys";
    private static final String DEADLINES = "-deadlines";
    private static final String PROGRESS = "-progress";

    final KeyValueStore<byte[], byte[]> keys;
    final KeyValueStore<byte[], byte[]> deadlines;
    final KeyValueStore<byte[], byte[]> progress;

    TaskStores(ProcessingContext task, String filter) {
        keys = task.getStateStore(filter + KEYS);
        deadlines = task.getStateStore(filter + DEADLINES);
        progress = task.getStateStore(filter + PROGRESS);
    }

    /** With a cache, a key costs one changelog record a commit, however many rows it has. */
    static List<StoreBuilder<?>> builders(String filter, boolean inMemory) {
        return List.of(
                builder(filter + KEYS, inMemory).withCachingEnabled(),
                builder(filter + DEADLINES, inMemory),
                builder(filter + PROGRESS, /* inMemory= */ true));
    }

    private static StoreBuilder<KeyValueStore<byte[], byte[]>> builder(String name, boolean inMemory) {
        return Stores.keyValueStoreBuilder(
                inMemory ? Stores.inMemoryKeyValueStore(name) : Stores.persistentKeyValueStore(name),
                Serdes.ByteArray(),
                Serdes.ByteArray());
    }
}
