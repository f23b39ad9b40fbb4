package dev.highwater.kafka.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.InvalidRowException;
import dev.highwater.Listener;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.codecs.JsonMessages;
import dev.highwater.kafka.PartitionFilters;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Does what {@link DeviceStreams} does, with a plain consumer and a transactional producer. */
@SuppressWarnings("FutureReturnValueIgnored") // A send that fails makes the commit fail.
public final class DeviceConsumer implements Listener {
    private final JsonMessages json = Devices.messages();
    private final Row row = Devices.RULE.newRow();
    private final Producer<byte[], byte[]> producer;

    private DeviceConsumer(Producer<byte[], byte[]> producer) {
        this.producer = producer;
    }

    /** The settings must name the brokers. */
    public static void run(Map<String, String> settings, BooleanSupplier running) {
        Map<String, Object> config = new HashMap<>();
        config.put("group.id", "device-consumer");
        config.put("enable.auto.commit", false);
        config.put("auto.offset.reset", "earliest");
        config.put("isolation.level", "read_committed");
        config.put("transactional.id", "device-consumer-" + UUID.randomUUID());
        config.putAll(settings);
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.initTransactions();
            new DeviceConsumer(producer).consume(config, running);
        }
    }

    @Override
    public void onRow(RowView judged, Verdict verdict) {}

    @Override
    public void onExpired(Values key, Values maximum) {
        byte[] device = key.get(Devices.DEVICE).getBytes(UTF_8);
        producer.send(
                new ProducerRecord<>(Devices.SILENT, device, maximum.toString().getBytes(UTF_8)));
    }

    private void consume(Map<String, Object> config, BooleanSupplier running) {
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
                PartitionFilters filters = PartitionFilters.builder(Devices.RULE)
                        .configure((partition, filter) -> filter.listener(this))
                        .build(consumer, config)) {
            consumer.subscribe(List.of(Devices.INPUT), filters);
            while (running.getAsBoolean()) {
                ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(100));
                if (!records.isEmpty()) {
                    transact(records, filters);
                }
            }
        }
    }

    /** After a fault that the producer cannot recover from, the abort throws too. */
    private void transact(ConsumerRecords<byte[], byte[]> records, PartitionFilters filters) {
        producer.beginTransaction();
        try {
            for (ConsumerRecord<byte[], byte[]> record : records) {
                if (passes(record.value(), filters.of(record))) {
                    producer.send(new ProducerRecord<>(Devices.PASSED, record.key(), record.value()));
                }
            }
            filters.save(producer);
            producer.commitTransaction();
        } catch (KafkaException e) {
            producer.abortTransaction();
            filters.rewind();
        }
    }

    private boolean passes(byte[] reading, OrderFilter filter) {
        if (reading == null) {
            return true;
        }
        try {
            json.read(reading, 0, reading.length).decode(row.clear());
            return filter.offer(row).passed();
        } catch (InvalidRowException e) {
            System.err.println(e.getMessage());
            return false;
        }
    }
}
