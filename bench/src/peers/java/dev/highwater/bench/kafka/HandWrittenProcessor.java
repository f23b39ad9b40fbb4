package dev.highwater.bench.kafka;

import dev.highwater.bench.Workload;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.FixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorContext;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorSupplier;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * What a good Streams user writes: a cached store of maxima, and a store of deadlines that are filed again when early.
 * Its watermark is the stream time, which costs nothing to keep.
 */
@SuppressWarnings("NullAway.Init")
final class HandWrittenProcessor implements FixedKeyProcessor<Long, Long, Long> {
    private static final byte[] NOTHING = {};

    private final long expiry;
    private FixedKeyProcessorContext<Long, Long> context;

    /** A key, to its maximum and when it was seen. */
    private KeyValueStore<Long, byte[]> maxima;

    /** A deadline and a key, to nothing. */
    private KeyValueStore<byte[], byte[]> deadlines;

    private long sweptTo;

    private HandWrittenProcessor(long expiry) {
        this.expiry = expiry;
    }

    static KStream<Long, Long> after(KStream<Long, Long> rows, Workload workload) {
        Set<StoreBuilder<?>> stores =
                Set.of(store("maxima", Serdes.Long()).withCachingEnabled(), store("deadlines", Serdes.ByteArray()));
        return rows.processValues(new FixedKeyProcessorSupplier<Long, Long, Long>() {
            @Override
            public FixedKeyProcessor<Long, Long, Long> get() {
                return new HandWrittenProcessor(workload.expiry());
            }

            @Override
            public Set<StoreBuilder<?>> stores() {
                return stores;
            }
        });
    }

    @Override
    public void init(FixedKeyProcessorContext<Long, Long> context) {
        this.context = context;
        maxima = context.getStateStore("maxima");
        deadlines = context.getStateStore("deadlines");
        context.schedule(Duration.ofMillis(100), PunctuationType.WALL_CLOCK_TIME, now -> sweep());
    }

    @Override
    public void process(FixedKeyRecord<Long, Long> record) {
        long now = context.currentStreamTimeMs();
        long order = record.value();
        long maximum = order;
        byte[] state = maxima.get(record.key());
        if (state == null) {
            deadlines.put(pair(now + expiry, record.key()), NOTHING);
        } else if (now - second(state) < expiry) {
            maximum = Math.max(order, ByteBuffer.wrap(state).getLong());
        }
        maxima.put(record.key(), pair(maximum, now));
        if (order == maximum) {
            context.forward(record);
        }
    }

    private void sweep() {
        long now = context.currentStreamTimeMs();
        if (now <= sweptTo) {
            return;
        }
        List<byte[]> due = new ArrayList<>();
        try (KeyValueIterator<byte[], byte[]> entries = deadlines.range(pair(sweptTo, 0), pair(now, -1))) {
            entries.forEachRemaining(entry -> due.add(entry.key));
        }
        sweptTo = now;
        for (byte[] entry : due) {
            long key = second(entry);
            long deadline = second(maxima.get(key)) + expiry;
            deadlines.put(entry, null);
            if (deadline <= now) {
                maxima.put(key, null);
            } else {
                deadlines.put(pair(deadline, key), NOTHING);
            }
        }
    }

    private static <K> StoreBuilder<KeyValueStore<K, byte[]>> store(String name, Serde<K> keys) {
        return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), keys, Serdes.ByteArray());
    }

    private static byte[] pair(long first, long second) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(first)
                .putLong(second)
                .array();
    }

    private static long second(byte[] pair) {
        return ByteBuffer.wrap(pair).getLong(Long.BYTES);
    }
}
