package dev.highwater.kafka;

import dev.highwater.Row;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a filter in Streams. Immutable. By default its state is in RocksDB, and a tombstone is passed on and
 * leaves its key's maximum as it is.
 *
 * @param <K> the type of the records' keys
 */
public final class Filtering<K> {
    final String name;
    final boolean inMemory;
    final boolean dropsTombstones;
    final @Nullable BiConsumer<K, Row> keyFiller;

    private Filtering(String name, boolean inMemory, boolean dropsTombstones, @Nullable BiConsumer<K, Row> keyFiller) {
        this.name = name;
        this.inMemory = inMemory;
        this.dropsTombstones = dropsTombstones;
        this.keyFiller = keyFiller;
    }

    /** Names the filter's stores, by which a changed topology finds its state. Each filter needs a name of its own. */
    public static Filtering<Object> as(String name) {
        return new Filtering<>(Objects.requireNonNull(name, "name"), false, false, null);
    }

    /** Keeps the state on the heap. It is still written to changelogs. */
    public Filtering<K> inMemory() {
        return new Filtering<>(name, true, dropsTombstones, keyFiller);
    }

    /** Sends tombstones to {@link Filtered#dropped}, with an error and no verdict. */
    public Filtering<K> dropTombstones() {
        return new Filtering<>(name, inMemory, true, keyFiller);
    }

    /**
     * Has a tombstone forget its key, whose next row then passes.
     *
     * @param keyFiller sets the rule's key columns from the tombstone's key
     */
    public <T extends K> Filtering<T> forgetOnTombstone(BiConsumer<T, Row> keyFiller) {
        return new Filtering<>(name, inMemory, dropsTombstones, Objects.requireNonNull(keyFiller, "keyFiller"));
    }
}
