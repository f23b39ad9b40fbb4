package dev.highwater.kafka;

import dev.highwater.Rule;
import dev.highwater.Verdict;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

/** One run of a Streams task, which starts from whatever its stores are said to hold. */
final class Task {
    static final String EXACTLY_ONCE = "exactly_once_v2";
    static final String AT_LEAST_ONCE = "at_least_once";
    static final List<String> STORES = List.of("keys", "deadlines", "progress");

    private static final HexFormat HEX = HexFormat.of();

    final Outcome outcome;

    private final Rule rule;
    private final MockProcessorContext<Void, Void> context;
    private final TaskFilter filter;
    private long nextOffset;

    Task(Rule rule, String guarantee) {
        this(rule, guarantee, Map.of(), new Outcome());
    }

    /** Takes the contents as {@link #contents} gives them. */
    Task(Rule rule, String guarantee, Map<String, String> contents, Outcome outcome) {
        this.rule = rule;
        this.outcome = outcome;
        var config = new Properties();
        config.put("processing.guarantee", guarantee);
        context = new MockProcessorContext<>(config);
        context.setCurrentSystemTimeMs(0);
        for (String name : STORES) {
            KeyValueStore<byte[], byte[]> store = Stores.keyValueStoreBuilder(
                            Stores.inMemoryKeyValueStore("f-" + name), Serdes.ByteArray(), Serdes.ByteArray())
                    .withLoggingDisabled()
                    .build();
            store.init(context.getStateStoreContext(), store);
            context.addStateStore(store);
        }
        contents.forEach((name, value) -> {
            int dot = name.indexOf('.');
            store(name.substring(0, dot)).put(HEX.parseHex(name.substring(dot + 1)), HEX.parseHex(value));
        });
        filter = new TaskFilter(
                rule, context, new TaskStores(context, "f"), new TaskMetrics(context, "f"), outcome::add, outcome::add);
    }

    Verdict offer(String reading) {
        return offer("in", nextOffset++, Reading.parse(reading));
    }

    Verdict offer(String topic, long offset, Reading reading) {
        context.setRecordMetadata(topic, 0, offset);
        filter.read(reading.fill(rule.newRow()));
        Verdict verdict = filter.judge();
        filter.saveTime();
        outcome.verdicts.add(verdict);
        return verdict;
    }

    Task sweep() {
        filter.sweep();
        return this;
    }

    /** Commits, and starts another run. */
    Task restart(Rule next) {
        return new Task(next, EXACTLY_ONCE, contents(STORES), outcome);
    }

    /** Each entry as STORE.KEY and its value, in hexadecimal. */
    Map<String, String> contents(List<String> stores) {
        Map<String, String> contents = new TreeMap<>();
        for (String name : stores) {
            try (KeyValueIterator<byte[], byte[]> entries = store(name).all()) {
                entries.forEachRemaining(
                        entry -> contents.put(name + "." + HEX.formatHex(entry.key), HEX.formatHex(entry.value)));
            }
        }
        return contents;
    }

    private KeyValueStore<byte[], byte[]> store(String name) {
        return context.getStateStore("f-" + name);
    }
}
