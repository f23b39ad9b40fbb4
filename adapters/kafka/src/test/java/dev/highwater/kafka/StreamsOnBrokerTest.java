package dev.highwater.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Rule;
import dev.highwater.Verdict;
import dev.highwater.kafka.broker.Broker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Seeded streams through Kafka Streams on a real broker. */
@Tag("long")
@Timeout(300)
class StreamsOnBrokerTest {
    private static final int RULES = 16;
    private static final int RUNS = 3;
    private static final int STRETCH = 500;
    private static Broker broker;

    private final StreamsBuilder builder = new StreamsBuilder();

    @TempDir
    Path folder;

    @BeforeAll
    static void startBroker(@TempDir Path logs) throws Exception {
        broker = new Broker(logs);
        broker.create("random", "expiring");
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void eachTaskEqualsAFilterThoughItMovesTwice() throws InterruptedException {
        List<List<Reading>> partitions = IntStream.range(0, Broker.PARTITIONS)
                .mapToObj(seed -> new Feed(seed, 20, 1000L * seed).take(RUNS * STRETCH))
                .toList();
        KStream<String, String> input = builder.stream("random");
        var news = new Semaphore(0);
        List<Runnable> checks = new ArrayList<>();
        int reports = 0;
        for (int seed = 0; seed < RULES; seed++) {
            Rule rule = new Feed(seed, 1, 0).rule();
            List<Outcome> found =
                    watch(input, rule, Filtering.as("rule-" + seed).inMemory(), news);
            for (int partition = 0; partition < Broker.PARTITIONS; partition++) {
                Outcome actual = found.get(partition);
                Outcome expected = Outcome.unbroken(rule, partitions.get(partition));
                reports += expected.reports.size();
                checks.add(() -> actual.assertEquals(expected));
            }
        }
        var read = new Semaphore(0);
        input.foreach((key, value) -> read.release());

        for (int run = 1; run <= RUNS; run++) {
            for (int partition = 0; partition < Broker.PARTITIONS; partition++) {
                send("random", partition, partitions.get(partition).subList((run - 1) * STRETCH, run * STRETCH));
            }
            try (KafkaStreams streams = application("random", "run-" + run)) {
                streams.start();
                read.acquire(Broker.PARTITIONS * STRETCH);
                news.acquire(run == RUNS ? reports : 0);
            }
        }
        checks.forEach(Runnable::run);
    }

    @Test
    void changelogsAreEmptyOnceAllKeysExpire() throws InterruptedException {
        var silences = new Semaphore(0);
        Highwater.<String, String>filter(
                        builder.stream("expiring"),
                        Reading.ENDED_BY_A_LATE_ROW,
                        (key, value, row) -> Reading.parse(value).fillToEnd(row))
                .silent()
                .foreach((none, silence) -> silences.release());
        List<Reading> readings = new ArrayList<>(new Feed(1, 500, 1000).take(2000));
        readings.add(Reading.END);
        send("expiring", 0, readings);
        try (KafkaStreams streams = application("expiring", "only")) {
            streams.start();
            silences.acquire(Outcome.unbroken(Reading.ENDED_BY_A_LATE_ROW, readings, Reading::fillToEnd)
                    .reports
                    .size());
        }

        for (String store : List.of("keys", "deadlines")) {
            Map<String, Boolean> live = Compacted.keys(broker, "expiring-highwater-" + store + "-changelog");
            assertThat(live).as(store).hasSizeGreaterThan(100).doesNotContainValue(true);
        }
    }

    /** Adds a filter, and returns what each of its tasks makes of its partition. */
    private static List<Outcome> watch(
            KStream<String, String> input, Rule rule, Filtering<Object> settings, Semaphore news) {
        List<Outcome> found =
                Stream.generate(Outcome::new).limit(Broker.PARTITIONS).toList();
        Filtered<String, String> filtered = Highwater.filter(
                input, rule, (key, value, row) -> Reading.parse(value).fill(row), settings);
        filtered.passed().processValues(() -> new Recorder<>(found, news));
        filtered.dropped().processValues(() -> new Recorder<>(found, news));
        filtered.silent().processValues(() -> new Recorder<>(found, news));
        filtered.lost().processValues(() -> new Recorder<>(found, news));
        return found;
    }

    /** A worker that takes the last one's place at once, but has none of its files. */
    private KafkaStreams application(String name, String worker) {
        var config = new Properties();
        config.put("application.id", name);
        config.put("bootstrap.servers", broker.address);
        config.put("group.instance.id", "worker");
        config.put("processing.guarantee", "exactly_once_v2");
        config.put("transaction.timeout.ms", 120_000);
        config.put("state.dir", folder.resolve(worker).toString());
        config.put("default.key.serde", Serdes.StringSerde.class);
        config.put("default.value.serde", Serdes.StringSerde.class);
        return new KafkaStreams(builder.build(), config);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private static void send(String topic, int partition, List<Reading> readings) {
        try (var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker.address), new StringSerializer(), new StringSerializer())) {
            for (Reading reading : readings) {
                producer.send(new ProducerRecord<>(topic, partition, reading.device(), reading.toString()));
            }
        }
    }

    private static final class Recorder<K, V> extends ContextualFixedKeyProcessor<K, V, Void> {
        private final List<Outcome> byPartition;
        private final Semaphore news;

        Recorder(List<Outcome> byPartition, Semaphore news) {
            this.byPartition = byPartition;
            this.news = news;
        }

        @Override
        public void process(FixedKeyRecord<K, V> record) {
            Outcome outcome = byPartition.get(context().taskId().partition());
            if (record.value() instanceof Silence silence) {
                outcome.add(silence);
                news.release();
            } else if (record.value() instanceof Loss loss) {
                outcome.add(loss);
                news.release();
            } else {
                outcome.verdicts.add(record.value() instanceof Dropped<?> dropped ? dropped.verdict() : Verdict.PASS);
            }
        }
    }
}
