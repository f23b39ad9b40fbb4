package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.Rules.ms;
import static dev.highwater.WatermarkPolicy.lagAndLull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int ROUND = 50_000;

    /** Loading classes, growing the table and compiling all allocate, so rounds go on until those have settled. */
    private static final int MAX_ROUNDS = 20;

    private final StringBuilder text = new StringBuilder(100);
    private long number;

    enum Shape {
        LONG_KEYS(byNumber()),
        STRING_KEYS(bySymbol()),
        EVERY_OPTION(bySymbol()
                .watermark(lagAndLull(ms(5), ms(50)))
                .partitions(0, 1)
                .idleAfter(ms(100))
                .maxAhead(ms(100))
                .dropLateRows()
                .dropTies()
                .renewOnPassOnly()
                .resetFall(5)
                .maxKeys(300));

        @SuppressWarnings("ImmutableEnumChecker")
        final Rule rule;

        Shape(Rule.Builder builder) {
            rule = builder.expireAfter(ms(1000)).build();
        }
    }

    @ParameterizedTest
    @EnumSource
    void filterAllocatesNothingWhileKeysAreBornAndExpire(Shape shape) {
        Row row = shape.rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(shape.rule)
                .listener(new Reader(shape))
                .clock(() -> number)
                .build()) {
            assertSettlesAtZero(filter.counters(), () -> {
                long before = allocated();
                for (int i = 0; i < ROUND; i++) {
                    filter.offer(next(shape, row));
                    if (i % 100 == 0) {
                        filter.forget(next(shape, row));
                        filter.poll();
                    }
                }
                return allocated() - before;
            });
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fineClockAndManyPartitionsAllocateNothing(boolean ownPolicy) {
        WatermarkPolicy.Factory lull = lagAndLull(ms(0), Duration.ofNanos(1000));
        Rule rule = byNumber()
                .timeUnit(TimeUnit.NANOSECONDS)
                .watermark(ownPolicy ? (unit, clock) -> lull.create(TimeUnit.NANOSECONDS, clock) : lull)
                .partitions()
                .idleAfter(ms(1))
                .expireAfter(ms(1))
                .build();
        Row row = rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            assertSettlesAtZero(filter.counters(), () -> {
                long before = allocated();
                for (int i = 0; i < ROUND; i++) {
                    number++;
                    filter.offer(row.set(KEY, number)
                            .set(SEQUENCE, 1)
                            .eventTime(number * 10_000)
                            .partition(i % 64));
                }
                return allocated() - before;
            });
        }
    }

    @Test
    void offeringLongsAllocatesNothing() {
        long[] keys = new long[100];
        boolean[] verdicts = new boolean[keys.length];
        try (OrderFilter filter = OrderFilter.builder(Shape.LONG_KEYS.rule).build()) {
            assertSettlesAtZero(filter.counters(), () -> {
                long before = allocated();
                for (int i = 0; i < ROUND; i += keys.length) {
                    for (int j = 0; j < keys.length; j++) {
                        keys[j] = number++;
                    }
                    filter.offer(keys, keys, keys, verdicts, 0, keys.length);
                    filter.offer(-number, number, number);
                }
                return allocated() - before;
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"LONG_KEYS, true", "LONG_KEYS, false", "STRING_KEYS, true", "STRING_KEYS, false", "EVERY_OPTION, false"
    })
    void publisherAndConsumerAllocateNothingWhileKeysAreBornAndExpire(Shape shape, boolean single) {
        var clock = new AtomicLong();
        var reader = new Reader(shape);
        Row[] rows = Stream.generate(shape.rule::newRow).limit(7).toArray(Row[]::new);
        Engine.Builder builder = Engine.builder(shape.rule).ringSize(1024).clock(clock::get);
        try (Engine engine = (single ? builder.singlePublisher() : builder).start(reader)) {
            Publisher publisher = engine.newPublisher();
            assertSettlesAtZero(engine.counters(), () -> {
                long onConsumer = reader.allocated;
                long before = allocated();
                for (int i = 0; i < ROUND; i += 1 + rows.length) {
                    clock.set(number);
                    if (!publisher.tryPublish(next(shape, rows[0]))) {
                        publisher.publish(rows[0]);
                    }
                    for (Row row : rows) {
                        next(shape, row);
                    }
                    publisher.publish(rows, rows.length);
                }
                long onPublisher = allocated() - before;
                engine.flush();
                return onPublisher + (reader.allocated - onConsumer);
            });
        }
    }

    /** A new key for every other row; of the string keys, some are too long for their slots. */
    private Row next(Shape shape, Row row) {
        long key = number++ / 2;
        if (shape == Shape.LONG_KEYS) {
            row.set(KEY, key);
        } else {
            text.setLength(0);
            row.set(
                    SYMBOL,
                    text.append(key % 3 == 0 ? "a device with a rather long name, é " : "d")
                            .append(key));
        }
        if (shape.rule.isPartitioned()) {
            row.partition((int) key % 2);
        }
        return row.set(SEQUENCE, number * 7 % 10)
                .eventTime(number - number % 11)
                .payload(Reader.PAYLOAD, 0, 8);
    }

    private static void assertSettlesAtZero(Counters counters, LongSupplier round) {
        List<Long> bytes = new ArrayList<>();
        long expired = 0;
        while (bytes.size() < MAX_ROUNDS && !bytes.contains(0L)) {
            expired = counters.keysExpired();
            bytes.add(round.getAsLong());
        }
        assertThat(bytes).as("bytes allocated in each round").endsWith(0L);
        assertThat(counters.keysExpired() - expired).isGreaterThan(ROUND / 10);
    }

    private static long allocated() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Reads what a listener would, and notes how much its thread has allocated. */
    private static final class Reader implements Listener {
        static final byte[] PAYLOAD = new byte[8];

        volatile long allocated;

        private final Shape shape;
        private final UnsafeBuffer copy = new UnsafeBuffer(new byte[100]);

        Reader(Shape shape) {
            this.shape = shape;
        }

        @Override
        public void onRow(RowView row, Verdict verdict) {
            onExpired(row, row.maximum() == null ? row : row.maximum());
            copy.putLong(0, row.payload().getLong(0));
        }

        @Override
        public void onExpired(Values key, Values maximum) {
            copy.putLong(
                    0,
                    maximum.get(SEQUENCE) + (shape == Shape.LONG_KEYS ? key.get(KEY) : key.getBytes(SYMBOL, copy, 8)));
        }

        @Override
        public void onBatchEnd() {
            allocated = allocated();
        }
    }
}
