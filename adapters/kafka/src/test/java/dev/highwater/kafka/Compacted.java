package dev.highwater.kafka;

import dev.highwater.kafka.broker.Broker;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** What compaction would leave of a topic's first partition. */
final class Compacted {
    private Compacted() {}

    /** Each key ever committed, in hexadecimal, and whether it still has a value. Waits for any open transaction. */
    static Map<String, Boolean> keys(Broker broker, String topic) {
        var partition = new TopicPartition(topic, 0);
        long end;
        try (var consumer = consumer(broker, "read_uncommitted")) {
            end = consumer.endOffsets(List.of(partition)).get(partition);
        }
        Map<String, Boolean> keys = new HashMap<>();
        try (var consumer = consumer(broker, "read_committed")) {
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofMillis(50))
                        .forEach(record -> keys.put(HexFormat.of().formatHex(record.key()), record.value() != null));
            }
        }
        return keys;
    }

    private static KafkaConsumer<byte[], byte[]> consumer(Broker broker, String isolation) {
        return new KafkaConsumer<>(
                Map.of("bootstrap.servers", broker.address, "isolation.level", isolation),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }
}
