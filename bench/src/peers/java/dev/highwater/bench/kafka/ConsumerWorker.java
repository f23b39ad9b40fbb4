package dev.highwater.bench.kafka;

import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.bench.Workload;
import dev.highwater.kafka.PartitionFilters;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.LongDeserializer;

/** A plain consumer behind {@link PartitionFilters}, which saves and commits as often as Streams does. */
final class ConsumerWorker implements AutoCloseable {
    final Input input;

    private final Rule rule;
    private final Row row;
    private final CompletableFuture<Void> done;
    private volatile boolean running = true;

    ConsumerWorker(Input input, Workload workload) {
        this.input = input;
        rule = workload.rule().build();
        row = rule.newRow();
        done = CompletableFuture.runAsync(this::run, task -> new Thread(task).start());
    }

    @Override
    public void close() {
        running = false;
        try (input) {
            done.join();
        }
    }

    private void run() {
        Map<String, Object> config = input.config();
        config.put("group.id", input.name);
        config.put("transactional.id", input.name);
        config.put("enable.auto.commit", false);
        config.put("auto.offset.reset", "earliest");
        config.put("isolation.level", "read_committed");
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
                var consumer = new KafkaConsumer<>(config, new LongDeserializer(), new LongDeserializer());
                PartitionFilters filters = PartitionFilters.builder(rule).build(consumer, config)) {
            producer.initTransactions();
            consumer.subscribe(List.of(input.name), filters);
            while (running) {
                producer.beginTransaction();
                judgeUntilCommit(consumer, filters);
                filters.save(producer);
                producer.commitTransaction();
            }
        }
    }

    private void judgeUntilCommit(Consumer<Long, Long> consumer, PartitionFilters filters) {
        long due = System.nanoTime() + Input.COMMIT_INTERVAL.toNanos();
        while (System.nanoTime() - due < 0) {
            for (ConsumerRecord<Long, Long> record : consumer.poll(Input.COMMIT_INTERVAL)) {
                row.set(Workload.KEY, record.key()).set(Workload.ORDER, record.value());
                if (filters.of(record).offer(row.eventTime(record.timestamp())).passed()) {
                    input.passed++;
                }
                if (input.endsBlock(record.offset())) {
                    input.onBlockRead();
                    return;
                }
            }
        }
    }
}
