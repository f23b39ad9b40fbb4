package dev.highwater.bench;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import com.lmax.disruptor.util.DaemonThreadFactory;
import java.util.function.LongConsumer;

/** The rival for the engine: a spinning, single-producer Disruptor that feeds the faster loop for the keys. */
public final class PlainDisruptor extends RingFed {
    private final Disruptor<Event> disruptor = new Disruptor<>(
            Event::new, RING_SIZE, DaemonThreadFactory.INSTANCE, ProducerType.SINGLE, new BusySpinWaitStrategy());
    private final RingBuffer<Event> ring;

    private static final class Event {
        long key;
        String symbol = "";
        long order;
        long time;
        long handle;
    }

    public PlainDisruptor(Workload workload, LongConsumer onVerdict) {
        super(onVerdict);
        if (workload.hasSymbols()) {
            var loop = new HashMapLoop(workload);
            disruptor.handleEventsWith((event, sequence, endOfBatch) ->
                    receive(loop.offer(event.symbol, event.order, 0, event.time), event.handle));
        } else {
            var loop = new AgronaLoop(workload);
            disruptor.handleEventsWith((event, sequence, endOfBatch) ->
                    receive(loop.offer(event.key, event.order, event.time), event.handle));
        }
        ring = disruptor.start();
    }

    @Override
    public void send(RowBlock rows, int index, long handle) {
        long sequence = ring.next();
        Event event = ring.get(sequence);
        if (rows.workload.hasSymbols()) {
            event.symbol = rows.names[index];
        } else {
            event.key = rows.keys[index];
        }
        event.order = rows.orders[index];
        event.time = rows.times[index];
        event.handle = handle;
        ring.publish(sequence);
    }

    @Override
    public void close() {
        disruptor.halt();
    }

    @Override
    void awaitConsumer() {
        while (ring.getMinimumGatingSequence() < ring.getCursor()) {
            Thread.onSpinWait();
        }
    }
}
