package dev.highwater.kafka;

import dev.highwater.Rule;
import java.util.Objects;
import org.apache.kafka.streams.kstream.KStream;

/** Adds a {@link Rule} to a Kafka Streams topology. These methods only build it, and keep no state of their own. */
public final class Highwater {
    private Highwater() {}

    /**
     * Judges each record in the task that reads it. Nothing is repartitioned, so all the records of one of the rule's
     * keys must be in one partition. The filter is named {@code highwater}, so give any other in the topology a name of its
     * own, with {@link Filtering#as}.
     *
     * @throws IllegalArgumentException naming an option of the rule that cannot work in Streams
     */
    public static <K, V> Filtered<K, V> filter(KStream<K, V> stream, Rule rule, RowFiller<K, V> filler) {
        return filter(stream, rule, filler, Filtering.as("highwater"));
    }

    /** The same, with a name and other settings. */
    public static <K, V> Filtered<K, V> filter(
            KStream<K, V> stream, Rule rule, RowFiller<K, V> filler, Filtering<? super K> settings) {
        Refusals.requireSupportedInStreams(rule);
        return new FilterNodes<>(rule, Objects.requireNonNull(filler, "filler"), settings).after(stream);
    }
}
