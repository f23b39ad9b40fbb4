package dev.highwater.kafka;

import static dev.highwater.Verdict.LATE;
import static dev.highwater.Verdict.OUT_OF_ORDER;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.kafka.Member.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.WatermarkPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Each fixture is the state after "a 5 0", "b 7 60" and "a-name-that-does-not-fit-in-a-slot 9 90". Never regenerate one. */
class FormatTest {
    private static final Rule RULE = Reading.rule()
            .expireAfter(Duration.ofMillis(100))
            .watermark(WatermarkPolicy.limitingLag(10))
            .dropLateRows()
            .build();

    @Test
    void version1TaskStoresOpen() throws IOException {
        var task = new Task(RULE, Task.AT_LEAST_ONCE, fixture("v1/task-stores"), new Outcome());

        assertThat(task.offer("in", 3, Reading.parse("c 1 79"))).isEqualTo(LATE);
        assertThat(task.offer("in", 4, Reading.parse("a-name-that-does-not-fit-in-a-slot 8 110")))
                .isEqualTo(OUT_OF_ORDER);
        assertThat(task.sweep().outcome.reports).containsExactly("a {seq=5}");
        assertThat(task.offer("in", 1, Reading.parse("b 6 110"))).as("a replay").isEqualTo(PASS);
        assertThat(task.offer("in", 5, Reading.parse("b 6 110"))).isEqualTo(OUT_OF_ORDER);
    }

    @Test
    void version1StateTopicOpens() throws IOException {
        Member member = memberOver(fixture("v1/state-topic"));

        assertThat(member.offer(ZERO, 3, "c 1 79")).isEqualTo(LATE);
        assertThat(member.offer(ZERO, 4, "a-name-that-does-not-fit-in-a-slot 8 110"))
                .isEqualTo(OUT_OF_ORDER);
        assertThat(member.offer(ZERO, 5, "b 6 110")).isEqualTo(OUT_OF_ORDER);
        member.filters.of(ZERO).flush();
        assertThat(member.uncommitted.reports).containsExactly("a {seq=5}");
    }

    @Test
    void laterVersionsAreRefused() throws IOException {
        Map<String, String> stores = fixture("v1/task-stores");
        stores.compute("progress.72", (key, value) -> "7f" + value.substring(2));
        Map<String, String> topic = fixture("v1/state-topic");
        topic.compute("00", (key, value) -> "7f" + value.substring(2));

        assertThatThrownBy(() -> new Task(RULE, Task.EXACTLY_ONCE, stores, new Outcome()))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("format version 127");
        assertThatThrownBy(() -> memberOver(topic))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("format version 127");
    }

    private static Member memberOver(Map<String, String> records) {
        var log = new Member.Log();
        HexFormat hex = HexFormat.of();
        records.forEach((key, value) ->
                log.state.add(new ProducerRecord<>("state", 0, hex.parseHex(key), hex.parseHex(value))));
        return new Member(RULE, log, ZERO);
    }

    private static Map<String, String> fixture(String name) throws IOException {
        var properties = new Properties();
        try (var in = FormatTest.class.getResourceAsStream(name + ".properties")) {
            properties.load(in);
        }
        Map<String, String> entries = new TreeMap<>();
        properties.forEach((key, value) -> entries.put((String) key, (String) value));
        return entries;
    }
}
