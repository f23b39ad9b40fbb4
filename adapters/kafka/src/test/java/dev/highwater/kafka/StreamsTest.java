package dev.highwater.kafka;

import static dev.highwater.kafka.Reading.DEVICE;
import static dev.highwater.kafka.Reading.SEQUENCE;
import static dev.highwater.kafka.Reading.expiring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.InvalidRowException;
import dev.highwater.Keeper;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.KStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The filter in a whole topology. */
class StreamsTest {
    private static final Filtering<Object> IN_MEMORY = Filtering.as("highwater").inMemory();
    private static final RowFiller<String, String> FILLER = (key, value, row) -> {
        if (value.isEmpty()) {
            row.set(DEVICE, key);
            throw new InvalidRowException("it is empty");
        }
        Reading.parse(value).fill(row);
    };

    private final StreamsBuilder builder = new StreamsBuilder();
    private final KStream<String, String> input = builder.stream("in");
    private final Outcome outcome = new Outcome();
    private final List<String> output = new ArrayList<>();
    private final List<Silence> silences = new ArrayList<>();
    private final Properties config = new Properties();
    private TopologyTestDriver driver;
    private TestInputTopic<String, String> topic;

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        if (driver != null) {
            driver.close();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
    void verdictsAndReportsEqualAFilters(int seed) {
        var feed = new Feed(seed, 20, 1000);
        Rule rule = feed.rule();
        config.put("processing.guarantee", Task.EXACTLY_ONCE);
        start(Highwater.filter(input, rule, FILLER, seed == 0 ? Filtering.as("on-disk") : IN_MEMORY));
        List<Reading> readings = feed.take(200);
        for (Reading reading : readings) {
            send(reading.toString());
            driver.advanceWallClockTime(Duration.ofMillis(5));
        }
        sweep();

        outcome.assertEquals(Outcome.unbroken(rule, readings));
    }

    @Test
    void storesAreEmptyOnceAllKeysExpire() {
        start(Highwater.filter(
                input,
                Reading.ENDED_BY_A_LATE_ROW,
                (key, value, row) -> Reading.parse(value).fillToEnd(row)));
        new Feed(1, 50, 1000).take(100).forEach(reading -> send(reading.toString()));
        assertThat(entries("highwater-keys")).isPositive();
        send(Reading.END.toString());
        sweep();

        assertThat(entries("highwater-keys")).isZero();
        assertThat(entries("highwater-deadlines")).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 20})
    void everyCommitHasTheTimeOfItsLastRow(long cacheBytes) {
        config.put("statestore.cache.max.bytes", cacheBytes);
        start(Highwater.filter(input, expiring(10), FILLER, IN_MEMORY));
        for (long time : new long[] {0x1111, 0x2222}) {
            send("a 1 " + time);

            byte[] stored = driver.<byte[], byte[]>getKeyValueStore("highwater-progress")
                    .get(new byte[] {'t'});
            assertThat(stored).endsWith(Keeper.toBytes(new long[] {time}));
        }
    }

    @Test
    void expiryComesBeforeTheRowThatReturns() {
        start(Highwater.filter(input, expiring(10), FILLER, IN_MEMORY));
        send("a 5 3", "a 1 20");

        assertThat(output).containsExactly("a 5 3", "EXPIRED a at 13", "a 1 20");
        assertThat(silences.get(0).maximum().get(SEQUENCE)).isEqualTo(5);
    }

    @Test
    void silentKeyKeepsItsMaximumAndNewsComesBeforeItsRow() {
        Rule rule = Reading.rule()
                .silentAfter(Duration.ofMillis(10))
                .expireAfter(Duration.ofMillis(100))
                .expireOnKeyTime()
                .watermark(WatermarkPolicy.limitingLag(20))
                .reportLosses()
                .build();
        start(Highwater.filter(input, rule, FILLER, IN_MEMORY));
        send("a 5 0", "a 4 30", "a 8 31", "a 1 135");

        assertThat(output)
                .containsExactly(
                        "a 5 0",
                        "SILENT a at 10",
                        "RESUMED a at 30",
                        "OUT_OF_ORDER a 4 30",
                        "lost 6 to 7",
                        "a 8 31",
                        "SILENT a at 41",
                        "EXPIRED a at 131",
                        "a 1 135");
    }

    @Test
    void neitherAFutureRowNorTheWallClockIsSilence() {
        Rule rule = Reading.rule()
                .expireAfter(Duration.ofSeconds(10))
                .maxAhead(Duration.ofSeconds(1))
                .timeUnit(TimeUnit.SECONDS)
                .build();
        start(Highwater.filter(
                input,
                rule,
                (key, value, row) -> row.set(DEVICE, key).set(SEQUENCE, Long.parseLong(value)),
                IN_MEMORY));
        topic.pipeInput("a", "5", 1_000);
        topic.pipeInput("b", "5", 99_000);
        driver.advanceWallClockTime(Duration.ofDays(1));
        topic.pipeInput("a", "4", 10_000);
        topic.pipeInput("a", "3", 20_000);

        assertThat(output).containsExactly("5", "FUTURE 5", "OUT_OF_ORDER 4", "EXPIRED a at 20", "3");
    }

    @Test
    void tombstoneIsPassedOnAndKeepsTheMaximum() {
        assertThat(aroundATombstone(IN_MEMORY)).containsExactly("a 5 0", "null", "OUT_OF_ORDER a 4 0");
    }

    @Test
    void tombstoneCanBeDropped() {
        assertThat(aroundATombstone(IN_MEMORY.dropTombstones()))
                .containsExactly("a 5 0", "the record is a tombstone null", "OUT_OF_ORDER a 4 0");
    }

    @Test
    void tombstoneCanForgetItsKey() {
        assertThat(aroundATombstone(IN_MEMORY.<String>forgetOnTombstone((key, row) -> row.set(DEVICE, key))))
                .containsExactly("a 5 0", "null", "a 4 0");
    }

    @Test
    void verdictsAreCountedAndAnUnreadableRecordChangesNothing() {
        start(Highwater.filter(input, expiring(10), FILLER, IN_MEMORY));
        send("a 5 5", "", "a 4 4", "a 6 6", "b 1 50");
        topic.pipeInput("a", (String) null);
        sweep();

        assertThat(output).contains("it is empty ");
        Map<String, Object> counts = driver.metrics().values().stream()
                .filter(metric -> metric.metricName().group().equals("stream-highwater-metrics"))
                .filter(metric -> !metric.metricValue().equals(0.0))
                .collect(Collectors.toMap(metric -> metric.metricName().name(), metric -> metric.metricValue()));
        assertThat(counts)
                .isEqualTo(Map.of(
                        "pass",
                        3.0,
                        "out_of_order",
                        1.0,
                        "late_kept",
                        1.0,
                        "unreadable",
                        1.0,
                        "tombstones",
                        1.0,
                        "keys_expired",
                        1.0));
        driver.close();
        assertThat(driver.metrics().keySet()).noneMatch(name -> name.group().equals("stream-highwater-metrics"));
        driver = null;
    }

    @Test
    void neitherTheFilterNorAnAggregateAfterItRepartitions() {
        Highwater.filter(input, expiring(10), FILLER).passed().groupByKey().count();

        assertThat(builder.build().describe().subtopologies()).hasSize(1);
    }

    @Test
    void filtersOfTwoNamesFollowEachOtherAcrossARepartition() {
        KStream<String, String> byDevice =
                Highwater.filter(input, expiring(10), FILLER, IN_MEMORY).passed();
        Rule whole = Rule.builder().orderBy(SEQUENCE.ascending()).build();
        start(Highwater.filter(
                byDevice.selectKey((key, value) -> "all").repartition(),
                whole,
                (key, value, row) -> row.set(SEQUENCE, Reading.parse(value).sequence()),
                Filtering.as("fleet").inMemory()));
        send("a 5 0", "a 4 0", "b 3 0", "b 6 0");

        assertThat(output).containsExactly("a 5 0", "OUT_OF_ORDER b 3 0", "b 6 0");
    }

    private List<String> aroundATombstone(Filtering<? super String> settings) {
        start(Highwater.filter(input, expiring(10), FILLER, settings));
        topic.pipeInput("a", "a 5 0");
        topic.pipeInput("a", (String) null);
        topic.pipeInput("a", "a 4 0");
        return output;
    }

    private void start(Filtered<String, String> filtered) {
        filtered.passed().foreach((key, value) -> {
            outcome.verdicts.add(Verdict.PASS);
            output.add(String.valueOf(value));
        });
        filtered.dropped().foreach((key, dropped) -> {
            outcome.verdicts.add(dropped.verdict());
            output.add((dropped.verdict() == null ? dropped.error() : dropped.verdict()) + " " + dropped.value());
        });
        filtered.lost().foreach((key, loss) -> {
            outcome.add(loss);
            output.add("lost " + loss.first() + " to " + loss.last());
        });
        filtered.silent().foreach((none, silence) -> {
            outcome.add(silence);
            silences.add(silence);
            output.add(silence.kind() + " " + silence.key().get(DEVICE) + " at " + silence.time());
        });
        config.put("state.dir", folder.toString());
        config.put("default.key.serde", Serdes.StringSerde.class);
        config.put("default.value.serde", Serdes.StringSerde.class);
        driver = new TopologyTestDriver(builder.build(), config, Instant.ofEpochSecond(1));
        topic = driver.createInputTopic("in", new StringSerializer(), new StringSerializer());
    }

    private void send(String... readings) {
        for (String reading : readings) {
            topic.pipeInput("key", reading);
        }
    }

    private void sweep() {
        driver.advanceWallClockTime(Duration.ofSeconds(1));
    }

    private int entries(String store) {
        List<Object> keys = new ArrayList<>();
        try (var all = driver.getKeyValueStore(store).all()) {
            all.forEachRemaining(entry -> keys.add(entry.key));
        }
        return keys.size();
    }
}
