package dev.highwater.kafka;

import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.Verdict;
import dev.highwater.kafka.broker.Broker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The plain consumer's state on a real broker. */
@Tag("long")
@Timeout(120)
class StateTopicTest {
    private static final Rule RULE = Reading.expiring(1000);
    private static Broker broker;

    @BeforeAll
    static void startBroker(@TempDir Path folder) throws Exception {
        broker = new Broker(folder);
        broker.create("in");
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void hundredThousandDevicesMoveToAnotherMemberAndExpireThere() {
        try (var first = new Client("many")) {
            for (int device = 0; device < 100_000; device++) {
                first.offer("device-" + device + " 5 0");
            }
            first.commit();
        }
        try (var second = new Client("many")) {
            assertThat(second.offer("device-99999 4 0")).isEqualTo(OUT_OF_ORDER);
            assertThat(second.filters.of(Member.ZERO).counters().keysHeld()).isEqualTo(100_000);
            second.filters.of(Member.ZERO).announceWatermark(1000);
            second.commit();
        }

        Map<String, Boolean> live = Compacted.keys(broker, "many-in-highwater");
        assertThat(live.remove("00")).as("the rule and the time").isTrue();
        assertThat(live).hasSize(100_000).doesNotContainValue(true);
    }

    @Test
    void nextOwnerWaitsOutATransactionThatWasLeftOpen() {
        try (var first = new Client("open")) {
            first.offer("a 5 0");
            first.commit();
            first.offer("a 9 0");
            first.filters.save(first.producer);
            first.producer.flush();
            first.consumer.close();
            try (var second = new Client("open")) {
                assertThat(second.offer("a 4 0")).isEqualTo(OUT_OF_ORDER);
                assertThat(second.offer("a 6 0")).isEqualTo(PASS);
            }
        }
    }

    @Test
    void memberThatWasReplacedCannotSave() throws Exception {
        try (var zombie = new Client("fenced")) {
            zombie.offer("a 9 0");
            broker.admin
                    .removeMembersFromConsumerGroup("fenced", new RemoveMembersFromConsumerGroupOptions())
                    .all()
                    .get();
            try (var second = new Client("fenced")) {
                assertThatThrownBy(zombie::commit).isInstanceOf(CommitFailedException.class);
                assertThat(second.offer("a 1 0")).isEqualTo(PASS);
            }
        }
    }

    @Test
    void topicThatWouldLoseStateIsRefused() throws Exception {
        broker.create("deleting-in-highwater");
        var narrow = new NewTopic("narrow-in-highwater", 1, (short) 1).configs(Map.of("cleanup.policy", "compact"));
        broker.admin.createTopics(List.of(narrow)).all().get();

        try (var deleting = new Client("deleting");
                var tooNarrow = new Client("narrow")) {
            assertThat(deleting.refusal)
                    .hasRootCauseInstanceOf(StateException.class)
                    .rootCause()
                    .hasMessageContaining("Set it to compact");
            assertThat(tooNarrow.refusal).rootCause().hasMessageContaining("has no partition");
        }
    }

    /** Joins the group, and begins a transaction. Its records are made up. */
    private static final class Client implements AutoCloseable {
        final KafkaConsumer<byte[], byte[]> consumer;
        final KafkaProducer<byte[], byte[]> producer;
        final PartitionFilters filters;
        RuntimeException refusal;

        Client(String group) {
            Map<String, Object> config = new HashMap<>(Map.of(
                    "bootstrap.servers",
                    broker.address,
                    "group.id",
                    group,
                    "isolation.level",
                    "read_committed",
                    "enable.auto.commit",
                    "false",
                    "transactional.id",
                    UUID.randomUUID().toString(),
                    "transaction.timeout.ms",
                    10_000));
            producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
            consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
            filters = PartitionFilters.builder(RULE).build(consumer, config);
            producer.initTransactions();
            consumer.subscribe(List.of("in"), filters);
            try {
                while (consumer.assignment().isEmpty()) {
                    consumer.poll(Duration.ofMillis(50));
                }
            } catch (RuntimeException e) {
                refusal = e;
            }
            producer.beginTransaction();
        }

        Verdict offer(String reading) {
            return filters.of(new ConsumerRecord<>("in", 0, -1, "key", reading))
                    .offer(Reading.parse(reading).fill(RULE.newRow()));
        }

        void commit() {
            filters.save(producer);
            producer.commitTransaction();
            producer.beginTransaction();
        }

        @Override
        public void close() {
            filters.close();
            consumer.close();
            producer.close(Duration.ZERO);
        }
    }
}
