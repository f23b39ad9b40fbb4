package dev.highwater.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.codecs.JsonMessages;
import dev.highwater.kafka.broker.Broker;
import dev.highwater.kafka.example.Devices;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends readings to the example's input, and holds its committed output against an unbroken run's. */
final class Traffic implements AutoCloseable {
    private static final long START = 1_700_000_000_000L;

    private final Feed feed = new Feed(1, 1500, START);
    private final Map<Integer, List<Reading>> sent = new HashMap<>();
    private final KafkaProducer<String, String> producer;
    private final KafkaConsumer<String, String> consumer;
    private final List<String> passed = new ArrayList<>();
    private final List<String> silent = new ArrayList<>();

    Traffic(Broker broker) {
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                broker.address,
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest");
        producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
        consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
        consumer.assign(Stream.of(Devices.PASSED, Devices.SILENT)
                .flatMap(topic -> IntStream.range(0, Broker.PARTITIONS).mapToObj(i -> new TopicPartition(topic, i)))
                .toList());
    }

    /** The partitions are minutes apart in event time, as they are for a consumer that is behind on some. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void send(int count) {
        for (Reading next : feed.take(count)) {
            int partition = Math.floorMod(next.device().hashCode(), Broker.PARTITIONS);
            var reading = new Reading(
                    next.device(), next.sequence(), START + 5 * (next.time() - START) + partition * 300_000L);
            sent.computeIfAbsent(partition, unused -> new ArrayList<>()).add(reading);
            producer.send(new ProducerRecord<>(Devices.INPUT, partition, reading.device(), reading.json()));
        }
        producer.flush();
    }

    /** Keeps readings flowing until the condition holds, and then until this many more have come out. */
    void flowUntil(Callable<Boolean> condition, int more) throws Exception {
        while (!condition.call()) {
            send(50);
            receive();
        }
        for (int target = passed.size() + more; passed.size() < target; receive()) {
            send(50);
        }
    }

    /** Waits for all that an unbroken run passes and, if so told, for as many silences as it reports. */
    void awaitOutput(boolean silences) {
        Expected expected = expected();
        var missing = new HashSet<>(expected.passed);
        for (int seen = 0; !missing.isEmpty() || (silences && silent.size() < expected.silent.size()); receive()) {
            passed.subList(seen, passed.size()).forEach(missing::remove);
            seen = passed.size();
        }
    }

    /** None stale, none twice, none lost, each device's in order, and no false silence. For when the workers have stopped. */
    void assertUnbroken() {
        consumer.endOffsets(consumer.assignment()).forEach((partition, end) -> {
            while (consumer.position(partition) < end) {
                receive();
            }
        });
        Expected expected = expected();
        assertThat(expected.silent).hasSizeGreaterThan(100);
        assertThat(byDevice(passed)).isEqualTo(byDevice(expected.passed));
        assertThat(byDevice(silent)).isEqualTo(byDevice(expected.silent));
    }

    void assertNoneLost() {
        var missing = new HashSet<>(expected().passed);
        passed.forEach(missing::remove);
        assertThat(missing).isEmpty();
    }

    @Override
    public void close() {
        producer.close();
        consumer.close();
    }

    @Override
    public String toString() {
        return "%d readings, %d passed, %d silences"
                .formatted(sent.values().stream().mapToInt(List::size).sum(), passed.size(), silent.size());
    }

    private void receive() {
        consumer.poll(Duration.ofMillis(30))
                .forEach(record -> (record.topic().equals(Devices.PASSED) ? passed : silent)
                        .add(record.key() + " " + record.value()));
    }

    private record Expected(List<String> passed, List<String> silent) {}

    private Expected expected() {
        JsonMessages json = Devices.messages();
        var all = new Expected(new ArrayList<>(), new ArrayList<>());
        for (List<Reading> readings : sent.values()) {
            Outcome outcome = Outcome.unbroken(Devices.RULE, readings, (reading, row) -> {
                byte[] bytes = reading.json().getBytes(StandardCharsets.UTF_8);
                json.read(bytes, 0, bytes.length).decode(row);
            });
            IntStream.range(0, readings.size())
                    .filter(i -> outcome.verdicts.get(i).passed())
                    .forEach(i -> all.passed.add(
                            readings.get(i).device() + " " + readings.get(i).json()));
            all.silent.addAll(outcome.reports);
        }
        return all;
    }

    private static Map<String, List<String>> byDevice(List<String> lines) {
        return lines.stream().collect(Collectors.groupingBy(line -> line.substring(0, line.indexOf('{'))));
    }
}
