package dev.highwater.kafka;

import dev.highwater.Rule;
import dev.highwater.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A member of a group on mock clients. It is always in a transaction. */
final class Member implements StateTopics {
    /** What the brokers have committed. */
    static final class Log {
        final List<ProducerRecord<byte[], byte[]>> state = new ArrayList<>();
        final Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        final Outcome outcome = new Outcome();
        boolean unreachable;
    }

    static final TopicPartition ZERO = new TopicPartition("in", 0);
    static final TopicPartition ONE = new TopicPartition("in", 1);

    final MockConsumer<String, String> consumer;
    final PartitionFilters filters;
    final Outcome uncommitted = new Outcome();

    private final Rule rule;
    private final Log log;
    private final MockProducer<byte[], byte[]> producer =
            new MockProducer<>(true, null, new ByteArraySerializer(), new ByteArraySerializer());

    Member(Rule rule, Log log, TopicPartition... assigned) {
        this(rule, PartitionFilters.builder(rule), log, assigned);
    }

    Member(Rule rule, PartitionFilters.Builder builder, Log log, TopicPartition... assigned) {
        this.rule = rule;
        this.log = log;
        consumer = new MockConsumer<>("earliest") {
            @Override
            public synchronized Map<TopicPartition, OffsetAndMetadata> committed(Set<TopicPartition> partitions) {
                if (log.unreachable) {
                    throw new TimeoutException();
                }
                return log.offsets;
            }
        };
        consumer.updateBeginningOffsets(Map.of(ZERO, 0L, ONE, 0L));
        filters = builder.configure((partition, filter) -> filter.listener(uncommitted))
                .buildOver(consumer, this);
        consumer.subscribe(List.of("in"), filters);
        consumer.rebalance(List.of(assigned));
        producer.initTransactions();
        producer.beginTransaction();
    }

    Verdict offer(TopicPartition partition, long offset, String reading) {
        var record = new ConsumerRecord<>(partition.topic(), partition.partition(), offset, "key", reading);
        return filters.of(record).offer(Reading.parse(reading).fill(rule.newRow()));
    }

    /** Returns how many records of state it wrote. */
    int commit() {
        filters.save(producer);
        producer.commitTransaction();
        int written = producer.history().size();
        log.state.addAll(producer.history());
        producer.consumerGroupOffsetsHistory().forEach(groups -> groups.values().forEach(log.offsets::putAll));
        log.outcome.verdicts.addAll(uncommitted.verdicts);
        log.outcome.reports.addAll(uncommitted.reports);
        begin();
        return written;
    }

    void abort(boolean afterSaving) {
        if (afterSaving) {
            filters.save(producer);
        }
        producer.abortTransaction();
        begin();
        filters.rewind();
    }

    @Override
    public TopicPartition of(TopicPartition input) {
        return new TopicPartition("state", input.partition());
    }

    @Override
    public void read(TopicPartition input, BiConsumer<byte[], byte[]> visitor) {
        log.state.stream()
                .filter(record -> record.partition() == input.partition())
                .forEach(record -> visitor.accept(record.key(), record.value()));
    }

    @Override
    public void close() {}

    private void begin() {
        uncommitted.verdicts.clear();
        uncommitted.reports.clear();
        producer.clear();
        producer.beginTransaction();
    }
}
