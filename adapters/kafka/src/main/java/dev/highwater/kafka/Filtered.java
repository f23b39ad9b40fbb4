package dev.highwater.kafka;

import org.apache.kafka.streams.kstream.KStream;

/**
 * The streams that leave a filter. Every record is in exactly one of the first two.
 *
 * @param <K> the type of the records' keys
 * @param <V> the type of their values
 */
public final class Filtered<K, V> {
    private final KStream<K, V> passed;
    private final KStream<K, Dropped<V>> dropped;
    private final KStream<Void, Silence> silent;

    Filtered(KStream<K, V> passed, KStream<K, Dropped<V>> dropped, KStream<Void, Silence> silent) {
        this.passed = passed;
        this.dropped = dropped;
        this.silent = silent;
    }

    /** The records that pass, unchanged and in their partitions. */
    public KStream<K, V> passed() {
        return passed;
    }

    /** The records that were dropped or could not be read. */
    public KStream<K, Dropped<V>> dropped() {
        return dropped;
    }

    /** The keys that have gone quiet. These records have no Kafka key, and the wall clock's time as their timestamp. */
    public KStream<Void, Silence> silent() {
        return silent;
    }
}
