package dev.highwater.kafka;

import org.apache.kafka.streams.kstream.KStream;

/**
 * The streams that leave a filter. Every record is in exactly one of the first two. {@link Dropped}, {@link Silence}
 * and {@link Loss} have no serde, so map them to values of your own before writing them to a topic.
 *
 * @param <K> the type of the records' keys
 * @param <V> the type of their values
 */
public final class Filtered<K, V> {
    private final KStream<K, V> passed;
    private final KStream<K, Dropped<V>> dropped;
    private final KStream<Void, Silence> silent;
    private final KStream<K, Loss> lost;

    Filtered(
            KStream<K, V> passed,
            KStream<K, Dropped<V>> dropped,
            KStream<Void, Silence> silent,
            KStream<K, Loss> lost) {
        this.passed = passed;
        this.dropped = dropped;
        this.silent = silent;
        this.lost = lost;
    }

    /** The records that pass, unchanged and in their partitions. */
    public KStream<K, V> passed() {
        return passed;
    }

    /** The records that were dropped or could not be read. */
    public KStream<K, Dropped<V>> dropped() {
        return dropped;
    }

    /**
     * The keys that expire, and under {@code silentAfter} those that fall silent and resume. These records have no Kafka
     * key, and the wall clock's time as their timestamp.
     */
    public KStream<Void, Silence> silent() {
        return silent;
    }

    /** The sequence numbers that passing rows skip, under {@code reportLosses}, each with the key of the record after them. */
    public KStream<K, Loss> lost() {
        return lost;
    }
}
