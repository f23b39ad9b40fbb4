package dev.highwater.examples.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.examples.feed.Links.Link;
import dev.highwater.examples.feed.Loopback.Transport;
import dev.highwater.examples.feed.Network.Faults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.CachedEpochClock;
import org.agrona.concurrent.UnsafeBuffer;

/** An exchange and a handler on a real driver. The clock moves only when all that was sent has been read. */
final class Market implements AutoCloseable {
    static final String SESSION = "2025010201";

    final List<Throwable> errors = new ArrayList<>();
    final Links links;
    final Network network;
    final Exchange exchange;
    final FeedCounters counters;
    final Path state;

    /** Null while it is down. */
    FeedHandler handler;

    private final CachedEpochClock clock = new CachedEpochClock();
    private final Loopback loopback = new Loopback(errors::add);

    /** The hash of each book that the exchange has had, by its session and sequence. */
    private final Map<String, Integer> trueBooks = new HashMap<>();

    Market(Transport transport, Faults faults, long seed, Path folder) {
        links = loopback.connect(transport);
        network = new Network(faults, seed, clock);
        exchange = new Exchange(SESSION, links, network, ~seed, clock);
        counters = FeedCounters.addTo(loopback.aeron());
        state = folder.resolve("feed.state");
    }

    void start() throws IOException {
        handler = new FeedHandler(links, counters, state, clock);
    }

    /** Starts the handler, and waits for its first book. */
    void join() throws IOException {
        start();
        catchUp();
    }

    void stop() {
        handler.onClose();
        handler = null;
    }

    /** Sends a packet each millisecond. */
    void trade(int packets) {
        for (int i = 0; i < packets; i++) {
            exchange.trade();
            trueBooks.put(placeOf(exchange.book()), exchange.book().hashCode());
            idle(1);
        }
    }

    /** Lets time pass. Wherever the handler's book has got to, it must be what the exchange's was there. */
    void idle(int millis) {
        for (int i = 0; i < millis; i++) {
            clock.advance(1);
            settle();
            if (handler != null && trueBooks.containsKey(placeOf(handler.book()))) {
                assertThat(handler.book().hashCode()).isEqualTo(trueBooks.get(placeOf(handler.book())));
            }
        }
    }

    void catchUp() {
        for (int i = 0; i < 5_000 && exchange.book().isAheadOf(handler.book()); i++) {
            idle(1);
        }
        assertThat(handler.book()).isEqualTo(exchange.book());
    }

    void inject(Link link, byte[] bytes) {
        assertThat(link.publication().offer(new UnsafeBuffer(bytes))).isPositive();
        settle();
    }

    long wins() {
        return counters.winsA().get()
                + counters.winsB().get()
                + counters.retransmitted().get();
    }

    @Override
    public void close() {
        try (loopback) {
            if (handler != null) {
                stop();
            }
        }
        assertThat(errors).isEmpty();
    }

    private void settle() {
        int work;
        do {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            work = exchange.doWork() + (handler == null ? discard() : handler.doWork());
            loopback.doWork();
        } while (work > 0 || !links.all().stream().allMatch(Market::isRead));
    }

    /** What comes while the handler is down is gone. */
    private int discard() {
        return links.all().stream()
                .filter(link -> !link.equals(links.requests()))
                .mapToInt(link -> link.subscription().poll((buffer, offset, length, header) -> {}, 100))
                .sum();
    }

    private static boolean isRead(Link link) {
        return link.subscription().imageAtIndex(0).position()
                == link.publication().position();
    }

    private static String placeOf(Book book) {
        return book.session() + " " + book.sequence();
    }
}
