package dev.highwater.examples;

import dev.highwater.OrderFilter;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.ringbuffer.RingBuffer;

/** An {@link OrderFilter} in an Agrona duty cycle: forwards each message that is in order, without copying it. */
public final class FilterAgent implements Agent {
    // A message starts with three longs.
    public static final int KEY = 0;
    public static final int SEQUENCE = 8;
    public static final int TIME = 16;

    private static final int MESSAGE_LIMIT = 64;

    private final RingBuffer input;
    private final OrderFilter filter;
    private final MessageHandler output;
    private final MessageHandler onMessage = this::onMessage;

    /** Takes over a filter whose key and order are one {@code int64} each. */
    public FilterAgent(RingBuffer input, OrderFilter filter, MessageHandler output) {
        this.input = input;
        this.filter = filter;
        this.output = output;
    }

    @Override
    public int doWork() {
        return input.read(onMessage, MESSAGE_LIMIT) + filter.poll();
    }

    private void onMessage(int type, MutableDirectBuffer buffer, int at, int length) {
        if (filter.offer(buffer.getLong(at + KEY), buffer.getLong(at + SEQUENCE), buffer.getLong(at + TIME))
                .passed()) {
            output.onMessage(type, buffer, at, length);
        }
    }

    @Override
    public void onClose() {
        filter.close();
    }

    @Override
    public String roleName() {
        return "filter";
    }
}
