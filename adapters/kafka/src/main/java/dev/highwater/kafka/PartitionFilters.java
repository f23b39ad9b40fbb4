package dev.highwater.kafka;

import dev.highwater.Counters;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.agrona.CloseHelper;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * An {@link OrderFilter} for each partition that a consumer is assigned, whose state follows the partition from one member
 * of the group to the next. Subscribe with it as the rebalance listener. For the consumer's thread only.
 *
 * <p>In each transaction, ask {@link #of(ConsumerRecord)} for every record's filter, and {@link #save} before the commit.
 * After an abort, {@link #rewind}. The state is in a compacted topic named {@code GROUP-TOPIC-highwater}, which is created
 * if it is missing. All the records of one of the rule's keys must be in one partition.
 */
public final class PartitionFilters implements ConsumerRebalanceListener, AutoCloseable {
    private final Rule rule;
    private final BiConsumer<TopicPartition, OrderFilter.Builder> configurer;
    private final BiFunction<TopicPartition, Counters, AutoCloseable> watcher;
    private final Consumer<?, ?> consumer;
    private final StateTopics topics;
    private final Map<TopicPartition, Lane> lanes = new HashMap<>();

    /** The last one used, as a poll's records come partition by partition. */
    private @Nullable Lane recent;

    /** Whether only a rewind can bring the filters, the consumer and the output back into step. */
    private boolean torn;

    private boolean hearsOfRebalances;

    private PartitionFilters(Builder builder, Consumer<?, ?> consumer, StateTopics topics) {
        rule = builder.rule;
        configurer = builder.configurer;
        watcher = builder.watcher;
        this.consumer = consumer;
        this.topics = topics;
    }

    /**
     * Starts on filters for the rule.
     *
     * @throws IllegalArgumentException naming an option of the rule that cannot work on Kafka
     */
    public static Builder builder(Rule rule) {
        Refusals.requireSupported(rule);
        return new Builder(rule);
    }

    /**
     * The filter of the record's partition, which is valid until the next poll or rewind. The next {@link #save} takes the
     * record as handled, so call this also for one that is not to be judged, such as a tombstone.
     *
     * @throws dev.highwater.StateException if an incompatible rule saved the partition's state
     */
    public OrderFilter of(ConsumerRecord<?, ?> record) {
        Lane lane = recent;
        if (lane == null
                || lane.input.partition() != record.partition()
                || !lane.input.topic().equals(record.topic())) {
            lane = lane(new TopicPartition(record.topic(), record.partition()), record);
            recent = lane;
        }
        lane.handled = record;
        return lane.filter();
    }

    /** The filter of an assigned partition, for commands between records, within a transaction. */
    public OrderFilter of(TopicPartition partition) {
        return lane(partition, null).filter();
    }

    /**
     * Has the filters report the keys that are due. Then adds to the producer's open transaction the offsets of the
     * handled records, and a record for each key that has changed since the last save.
     *
     * @throws CommitFailedException if a partition was taken away with unsaved work, or a rewind failed; abort, and {@link #rewind}
     */
    public void save(Producer<byte[], byte[]> producer) {
        if (torn) {
            throw new CommitFailedException(
                    "a partition was taken away in mid-transaction, or a rewind failed. Abort, and call rewind.");
        }
        lanes.values().forEach(lane -> lane.filter().flush());
        List<Lane> changed = lanes.values().stream().filter(Lane::isUnsaved).toList();
        if (changed.isEmpty()) {
            return;
        }
        // The offsets go first. The group refuses them from a member that has been replaced, and makes the partition's
        // next owner wait for the end of a transaction that has them.
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        changed.forEach(lane -> offsets.put(lane.input, lane.next()));
        producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
        changed.forEach(lane -> lane.drainTo(producer));
    }

    /** Takes the filters and the consumer back to the last commit. It loads all the state again. */
    public void rewind() {
        torn = true;
        for (TopicPartition partition : consumer.assignment()) {
            Lane lane = lanes.get(partition);
            OffsetAndMetadata committed = committed(partition);
            if (committed != null) {
                consumer.seek(partition, committed);
            } else if (lane != null) {
                consumer.seek(partition, lane.first);
            } else {
                consumer.seekToBeginning(List.of(partition));
            }
        }
        onPartitionsRevoked(List.copyOf(lanes.keySet()));
        torn = false;
        load(consumer.assignment());
    }

    /** Loads the partitions' state, once their last owner's transaction has ended. */
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        hearsOfRebalances = true;
        load(partitions);
    }

    /** Frees the partitions' filters, which report nothing more. A partition that is lost is treated the same. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        recent = null;
        for (TopicPartition partition : partitions) {
            Lane lane = lanes.remove(partition);
            if (lane != null) {
                torn |= lane.isUnsaved();
                lane.abandon();
            }
        }
    }

    /** Frees every filter, and saves nothing. The consumer is left open. */
    @Override
    public void close() {
        try (topics) {
            onPartitionsRevoked(List.copyOf(lanes.keySet()));
        }
    }

    private void load(Collection<TopicPartition> partitions) {
        try {
            partitions.forEach(partition -> lane(partition, null));
        } catch (TimeoutException e) {
            // A killed member's transaction can outlast the consumer's patience. The rest load at their first records.
        }
    }

    private Lane lane(TopicPartition partition, @Nullable ConsumerRecord<?, ?> firstRecord) {
        Lane lane = lanes.get(partition);
        if (lane == null) {
            if (!consumer.assignment().contains(partition)) {
                throw new IllegalStateException(
                        partition + " is not assigned. Handle a poll's records before the next poll.");
            }
            if (!hearsOfRebalances && !consumer.subscription().isEmpty()) {
                throw new IllegalStateException(
                        "the filters would miss rebalances. Pass them to subscribe, as its listener.");
            }
            OffsetAndMetadata first = committed(partition);
            if (first == null) {
                first = new OffsetAndMetadata(
                        firstRecord == null ? consumer.position(partition) : firstRecord.offset());
            }
            lane = new Lane(partition, first);
            topics.read(partition, lane.store::load);
            lanes.put(partition, lane);
        }
        return lane;
    }

    /** Waits for any transaction that has an offset of the partition. */
    private @Nullable OffsetAndMetadata committed(TopicPartition partition) {
        return consumer.committed(Set.of(partition)).get(partition);
    }

    /** One assigned partition. */
    private final class Lane {
        final TopicPartition input;
        final OffsetAndMetadata first;
        final TopicStore store = new TopicStore();

        /** The last record since the last save. */
        @Nullable
        ConsumerRecord<?, ?> handled;

        private OffsetAndMetadata saved;
        private @Nullable OrderFilter filter;
        private @Nullable AutoCloseable watching;

        Lane(TopicPartition input, OffsetAndMetadata first) {
            this.input = input;
            this.first = first;
            saved = first;
        }

        /** Built when first needed, so that whatever it reports falls within a transaction. */
        OrderFilter filter() {
            if (filter == null) {
                OrderFilter.Builder builder = OrderFilter.builder(rule);
                configurer.accept(input, builder);
                filter = builder.store(store).build();
                watching = watcher.apply(input, filter.counters());
            }
            return filter;
        }

        boolean isUnsaved() {
            return handled != null || store.hasChanges();
        }

        OffsetAndMetadata next() {
            return handled == null ? saved : new OffsetAndMetadata(handled.offset() + 1, handled.leaderEpoch(), "");
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A send that fails makes the commit fail.
        void drainTo(Producer<byte[], byte[]> producer) {
            TopicPartition state = topics.of(input);
            store.drain(
                    (key, value) -> producer.send(new ProducerRecord<>(state.topic(), state.partition(), key, value)));
            saved = next();
            handled = null;
        }

        void abandon() {
            if (filter != null) {
                filter.abandon();
            }
            CloseHelper.close(watching);
        }
    }

    /** Collects the options of a {@link PartitionFilters}. */
    public static final class Builder {
        private final Rule rule;
        private BiConsumer<TopicPartition, OrderFilter.Builder> configurer = (partition, filter) -> {};
        private BiFunction<TopicPartition, Counters, AutoCloseable> watcher = (partition, counters) -> () -> {};

        private Builder(Rule rule) {
            this.rule = rule;
        }

        /** Sets up each filter before it is built, as with a listener, which is called within transactions only. */
        public Builder configure(BiConsumer<TopicPartition, OrderFilter.Builder> configurer) {
            this.configurer = Objects.requireNonNull(configurer, "configurer");
            return this;
        }

        /** Is shown each new filter's counters. What it returns, such as meters, is closed with that filter. */
        public Builder watch(BiFunction<TopicPartition, Counters, AutoCloseable> watcher) {
            this.watcher = Objects.requireNonNull(watcher, "watcher");
            return this;
        }

        /**
         * Makes the filters of a consumer, which the caller must close.
         *
         * @param config the map or the properties that the consumer was made from, with which to reach the state topics
         * @throws IllegalArgumentException unless it has a {@code group.id}, turns off {@code enable.auto.commit} and has
         *     an {@code isolation.level} of {@code read_committed}
         */
        public PartitionFilters build(Consumer<?, ?> consumer, Map<?, ?> config) {
            Map<String, Object> copy = new HashMap<>();
            config.forEach((name, value) -> copy.put(name.toString(), value));
            Object group = copy.get(ConsumerConfig.GROUP_ID_CONFIG);
            if (group == null) {
                throw new IllegalArgumentException("the consumer has no group.id. Set one: it names the state topic.");
            }
            if (!is(copy.get(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG), "false")) {
                throw new IllegalArgumentException(
                        "the consumer would commit offsets without their state. Set enable.auto.commit to false.");
            }
            if (!is(copy.get(ConsumerConfig.ISOLATION_LEVEL_CONFIG), "read_committed")) {
                throw new IllegalArgumentException(
                        "an aborted record could become its key's maximum. Set isolation.level to read_committed.");
            }
            return buildOver(consumer, new BrokerTopics(group.toString().trim(), copy));
        }

        PartitionFilters buildOver(Consumer<?, ?> consumer, StateTopics topics) {
            return new PartitionFilters(this, consumer, topics);
        }

        private static boolean is(@Nullable Object setting, String value) {
            return String.valueOf(setting).trim().equalsIgnoreCase(value);
        }
    }
}
