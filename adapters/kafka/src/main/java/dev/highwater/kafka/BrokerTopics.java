package dev.highwater.kafka;

import dev.highwater.StateException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** A compacted topic for each topic that a group reads, partition for partition. */
final class BrokerTopics implements StateTopics {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final String group;
    private final Admin admin;
    private final Consumer<byte[], byte[]> reader;

    /** Connects as the group's consumer does, but outside the group. */
    BrokerTopics(String group, Map<String, Object> consumerConfig) {
        this.group = group;
        Map<String, Object> config = new HashMap<>(consumerConfig);
        config.keySet()
                .removeIf(name -> name.startsWith("group.") || name.equals(ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG));
        config.computeIfPresent(ConsumerConfig.CLIENT_ID_CONFIG, (name, id) -> id + "-highwater");
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        // A fetch that waits at the end of one partition would hold up the next.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        reader = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        admin = Admin.create(config);
    }

    @Override
    public TopicPartition of(TopicPartition input) {
        return new TopicPartition(group + "-" + input.topic() + "-highwater", input.partition());
    }

    @Override
    public void read(TopicPartition input, BiConsumer<byte[], byte @Nullable []> visitor) {
        TopicPartition state = of(input);
        prepare(state, input.topic());
        // The reader's own idea of the end stops short of a transaction whose commit has not reached this partition
        // yet.
        long end = await(admin.listOffsets(Map.of(state, OffsetSpec.latest())).partitionResult(state))
                .offset();
        reader.assign(List.of(state));
        try {
            reader.seekToBeginning(List.of(state));
            while (reader.position(state) < end) {
                readSome(state, visitor);
            }
        } finally {
            reader.unsubscribe();
        }
    }

    @Override
    public void close() {
        try (admin) {
            reader.close();
        }
    }

    private void readSome(TopicPartition state, BiConsumer<byte[], byte @Nullable []> visitor) {
        long start = reader.position(state);
        for (long polls = PATIENCE.dividedBy(POLL); reader.position(state) == start; polls--) {
            if (polls == 0) {
                throw new TimeoutException(state + " has given nothing past offset " + start + " for a minute");
            }
            reader.poll(POLL).forEach(record -> visitor.accept(record.key(), record.value()));
        }
    }

    /** Looks first, so that a topic made by hand needs no right to create one. */
    private void prepare(TopicPartition state, String input) {
        for (long tries = PATIENCE.dividedBy(POLL); ; tries--) {
            try {
                requireFit(state);
                return;
            } catch (UnknownTopicOrPartitionException e) {
                if (tries == 0) {
                    throw e;
                }
                create(state.topic(), partitionsOf(input));
            }
        }
    }

    private void create(String topic, int partitions) {
        var compacted = new NewTopic(topic, Optional.of(partitions), Optional.empty())
                .configs(Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
        try {
            await(admin.createTopics(List.of(compacted)).all());
        } catch (TopicExistsException e) {
            // It is new, and some broker has yet to hear of it.
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private void requireFit(TopicPartition state) {
        var topic = new ConfigResource(ConfigResource.Type.TOPIC, state.topic());
        String policy = await(Objects.requireNonNull(
                        admin.describeConfigs(List.of(topic)).values().get(topic)))
                .get(TopicConfig.CLEANUP_POLICY_CONFIG)
                .value();
        if (!policy.equals(TopicConfig.CLEANUP_POLICY_COMPACT)) {
            throw new StateException("topic " + state.topic() + " has cleanup.policy=" + policy
                    + ", which deletes the state of quiet keys. Set it to compact.");
        }
        if (state.partition() >= partitionsOf(state.topic())) {
            throw new StateException("topic " + state.topic() + " has no partition " + state.partition()
                    + ". Give it as many as the input has; keys that have moved will start afresh.");
        }
    }

    private int partitionsOf(String topic) {
        return await(Objects.requireNonNull(
                        admin.describeTopics(List.of(topic)).topicNameValues().get(topic)))
                .partitions()
                .size();
    }

    private static <T> T await(Future<T> result) {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
