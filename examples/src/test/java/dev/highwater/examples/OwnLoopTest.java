package dev.highwater.examples;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.lmax.disruptor.TimeoutBlockingWaitStrategy;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import dev.highwater.Column;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import dev.highwater.examples.FilterHandler.Quote;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.concurrent.AgentInvoker;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A filter in a loop of the caller's drops what is stale, follows the clock while idle, and closes with the loop. */
@Timeout(60)
class OwnLoopTest {
    private static final long[] SEQUENCES = {41, 43, 42};

    private final AtomicLong now = new AtomicLong();
    private final OrderFilter filter = OrderFilter.builder(Rule.builder()
                    .keyBy(Column.int64("instrument"))
                    .orderBy(Column.int64("sequence").ascending())
                    .watermark(WatermarkPolicy.lagAndLull(Duration.ZERO, Duration.ofSeconds(1)))
                    .expireAfter(Duration.ofSeconds(10))
                    .build())
            .clock(now::get)
            .build();

    @Test
    void inAnAgent() {
        var memory = ByteBuffer.allocateDirect(1024 + RingBufferDescriptor.TRAILER_LENGTH);
        var input = new OneToOneRingBuffer(new UnsafeBuffer(memory));
        var message = new UnsafeBuffer(new byte[24]);
        for (long sequence : SEQUENCES) {
            message.putLong(FilterAgent.SEQUENCE, sequence);
            input.write(1, message, 0, message.capacity());
        }
        List<Long> passed = new ArrayList<>();
        var agent = new FilterAgent(
                input, filter, (type, buffer, at, length) -> passed.add(buffer.getLong(at + FilterAgent.SEQUENCE)));

        try (var loop = new AgentInvoker(Assertions::fail, null, agent)) {
            loop.start();
            loop.invoke();
            assertThat(passed).containsExactly(41L, 43L);

            now.set(60_000);
            while (filter.counters().keysExpired() == 0) {
                assertThat(loop.invoke()).isPositive();
            }
        }
        assertThatIllegalStateException().isThrownBy(filter::poll);
    }

    @Test
    void inADisruptorHandler() throws InterruptedException {
        var marks = new LinkedBlockingQueue<Boolean>();
        List<Thread> threads = new ArrayList<>();
        var disruptor = new Disruptor<>(
                Quote::new,
                8,
                task -> {
                    threads.add(new Thread(task));
                    return threads.get(threads.size() - 1);
                },
                ProducerType.SINGLE,
                new TimeoutBlockingWaitStrategy(1, MILLISECONDS));
        disruptor.handleEventsWith(new FilterHandler(filter)).then((quote, slot, last) -> marks.add(quote.inOrder));
        disruptor.start();
        try {
            for (long sequence : SEQUENCES) {
                disruptor.publishEvent((quote, slot) -> quote.sequence = sequence);
            }
            assertThat(List.of(marks.take(), marks.take(), marks.take())).containsExactly(true, true, false);

            now.set(60_000);
            while (filter.counters().keysExpired() == 0) {
                assertThat(Thread.interrupted()).as("timed out").isFalse();
                Thread.onSpinWait();
            }
        } finally {
            disruptor.halt();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        assertThatIllegalStateException().isThrownBy(filter::poll);
    }
}
