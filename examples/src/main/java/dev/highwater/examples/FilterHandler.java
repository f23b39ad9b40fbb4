package dev.highwater.examples;

import com.lmax.disruptor.EventHandler;
import dev.highwater.OrderFilter;

/** An {@link OrderFilter} as a stage of your own Disruptor: marks each event for the handlers after it. */
public final class FilterHandler implements EventHandler<FilterHandler.Quote> {
    /** A slot of the ring. */
    public static final class Quote {
        public long instrument;
        public long sequence;
        public long time;
        public boolean inOrder;
    }

    private final OrderFilter filter;

    /** Takes over a filter whose key and order are one {@code int64} each. */
    public FilterHandler(OrderFilter filter) {
        this.filter = filter;
    }

    @Override
    public void onEvent(Quote quote, long slot, boolean endOfBatch) {
        quote.inOrder =
                filter.offer(quote.instrument, quote.sequence, quote.time).passed();
    }

    /** Only a wait strategy with a timeout calls this. Under any other, time stands still while the ring is empty. */
    @Override
    public void onTimeout(long slot) {
        filter.poll();
    }

    @Override
    public void onShutdown() {
        filter.close();
    }
}
