package dev.highwater.bench;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.EventHandler;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import com.lmax.disruptor.util.DaemonThreadFactory;

/** A spinning, single-producer Disruptor that feeds the {@link Baseline}. Long keys only. Setting: {@code batch}. */
final class PlainDisruptor implements Contender {
    private final Disruptor<Event> disruptor = new Disruptor<>(
            Event::new, 8192, DaemonThreadFactory.INSTANCE, ProducerType.SINGLE, new BusySpinWaitStrategy());
    private final RingBuffer<Event> ring;
    private final Handler handler;
    private final int batch;

    private static final class Event {
        long key;
        long order;
        long time;
    }

    private static final class Handler implements EventHandler<Event> {
        private final Baseline baseline;
        private long passed;

        Handler(Baseline baseline) {
            this.baseline = baseline;
        }

        @Override
        public void onEvent(Event event, long sequence, boolean endOfBatch) {
            passed += baseline.offer(event.key, event.order, event.time) ? 1 : 0;
        }
    }

    PlainDisruptor(Workload workload, Settings settings) {
        batch = settings.number("batch", 1);
        handler = new Handler(new Baseline(workload));
        disruptor.handleEventsWith(handler);
        ring = disruptor.start();
    }

    @Override
    public long judge(RowBlock rows) {
        long before = handler.passed;
        for (int from = 0; from < rows.count; from += batch) {
            int count = Math.min(batch, rows.count - from);
            long first = ring.next(count) - count + 1;
            for (int i = 0; i < count; i++) {
                Event event = ring.get(first + i);
                event.key = rows.keys[from + i];
                event.order = rows.orders[from + i];
                event.time = rows.times[from + i];
            }
            ring.publish(first, first + count - 1);
        }
        while (ring.getMinimumGatingSequence() < ring.getCursor()) {
            Thread.onSpinWait();
        }
        return handler.passed - before;
    }

    @Override
    public void close() {
        disruptor.halt();
    }
}
