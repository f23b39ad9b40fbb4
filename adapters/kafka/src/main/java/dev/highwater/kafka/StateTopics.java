package dev.highwater.kafka;

import java.util.function.BiConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Where the state of input partitions is kept. */
interface StateTopics extends AutoCloseable {
    /** The partition that holds this one's state. */
    TopicPartition of(TopicPartition input);

    /** Visits the key and the value of each committed record there, in order. */
    void read(TopicPartition input, BiConsumer<byte[], byte @Nullable []> visitor);

    @Override
    void close();
}
