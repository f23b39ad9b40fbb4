package dev.highwater.bench.kafka;

import dev.highwater.bench.RowBlock;
import dev.highwater.kafka.broker.Broker;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.LongSerializer;

/** One worker's topic, of one partition, which has its group's name. It times the worker and checks what it passes. */
final class Input implements AutoCloseable {
    /** That of Streams under exactly-once. */
    static final Duration COMMIT_INTERVAL = Duration.ofMillis(100);

    final String name;

    private final Broker broker;
    private final KafkaProducer<Long, Long> producer;
    private final Semaphore blockRead = new Semaphore(0);

    /** The broker would delete records from 1970. */
    private final long epoch = System.currentTimeMillis() - TimeUnit.DAYS.toMillis(1);

    private volatile long lastOffset = -1;

    /** Written by the worker before it says that it has read a block. */
    long passed;

    Input(Broker broker, String name) throws InterruptedException, ExecutionException {
        this.broker = broker;
        this.name = name;
        broker.create(1, name);
        Map<String, Object> config = config();
        config.put("transactional.id", name + "-input");
        producer = new KafkaProducer<>(config, new LongSerializer(), new LongSerializer());
        producer.initTransactions();
    }

    /** What every client starts from: the batching that Streams gives its own. */
    Map<String, Object> config() {
        return new HashMap<>(Map.of("bootstrap.servers", broker.address, "linger.ms", 100, "max.poll.records", 1000));
    }

    /** Whether the record at this offset ends a block. If so the worker must commit, and call {@link #onBlockRead}. */
    boolean endsBlock(long offset) {
        return offset == lastOffset;
    }

    void onBlockRead() {
        blockRead.release();
    }

    /** The time from the block's becoming visible, all at once, until the worker has committed its last row. */
    double secondsFor(RowBlock rows, long passedByThen) throws InterruptedException, ExecutionException {
        producer.beginTransaction();
        for (int i = 0; i < rows.count; i++) {
            var sent =
                    producer.send(new ProducerRecord<>(name, 0, epoch + rows.times[i], rows.keys[i], rows.orders[i]));
            if (i == rows.count - 1) {
                lastOffset = sent.get().offset();
            }
        }
        producer.commitTransaction();
        long start = System.nanoTime();
        if (!blockRead.tryAcquire(1, TimeUnit.MINUTES)) {
            throw new IllegalStateException(name + " has not read its block in a minute");
        }
        while (committed() <= lastOffset) {
            Thread.sleep(2);
        }
        if (passed != passedByThen) {
            throw new IllegalStateException(name + " passed " + passed + " rows, the rival loop " + passedByThen);
        }
        return (double) (System.nanoTime() - start) / 1e9;
    }

    @Override
    public void close() {
        producer.close();
    }

    private long committed() throws InterruptedException, ExecutionException {
        OffsetAndMetadata committed = broker.admin
                .listConsumerGroupOffsets(name)
                .partitionsToOffsetAndMetadata()
                .get()
                .get(new TopicPartition(name, 0));
        return committed == null ? 0 : committed.offset();
    }
}
