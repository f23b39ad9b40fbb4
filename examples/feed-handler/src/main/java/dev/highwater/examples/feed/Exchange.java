package dev.highwater.examples.feed;

import io.aeron.logbuffer.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.UnsafeBuffer;

/** Makes up orders, sends them on both lines, and answers requests. It stands in for a venue, and allocates freely. */
final class Exchange {
    private static final int HEARTBEAT_INTERVAL_MS = 10;
    private static final int MAX_MESSAGES_PER_PACKET = 5;
    private static final int RECENT_ORDERS = 50;
    private static final int FRAGMENT_LIMIT = 16;

    private final Links links;
    private final Network network;
    private final Random random;
    private final EpochClock clock;
    private final Request request = new Request();
    private final List<byte[]> history = new ArrayList<>();

    private Book book;
    private long orders;
    private long nextHeartbeat;

    Exchange(String session, Links links, Network network, long seed, EpochClock clock) {
        this.links = links;
        this.network = network;
        this.clock = clock;
        book = new Book(session);
        random = new Random(seed);
    }

    /** Starts again from an empty book and sequence 1. The old session's messages can no longer be asked for. */
    void openSession(String session) {
        book = new Book(session);
        history.clear();
    }

    /** Sends one packet of new messages. */
    void trade() {
        int from = history.size();
        for (int count = 1 + random.nextInt(MAX_MESSAGES_PER_PACKET); count > 0; count--) {
            byte[] message = random.nextBoolean()
                    ? Book.message(Book.ADD, ++orders, 1 + random.nextInt(500))
                    : Book.message(Book.EXECUTE, orders - random.nextInt(RECENT_ORDERS), 1 + random.nextInt(300));
            book.apply(new UnsafeBuffer(message));
            history.add(message);
        }
        broadcast(packet(from, history.size()));
    }

    int doWork() {
        if (clock.time() >= nextHeartbeat) {
            broadcast(packet(history.size(), history.size()));
        }
        return links.requests().subscription().poll(this::onRequest, FRAGMENT_LIMIT) + network.deliver();
    }

    Book book() {
        return book;
    }

    private void onRequest(DirectBuffer buffer, int offset, int length, Header header) {
        if (network.losesRequest()) {
            return;
        }
        request.read(buffer, offset);
        if (request.count() == 0) {
            network.send(links.books(), book.encode());
        } else if (request.session().equals(book.session())) {
            int from = Math.toIntExact(request.first() - 1);
            network.send(links.retransmits(), packet(from, from + request.count()));
        }
    }

    private void broadcast(byte[] packet) {
        network.sendOrLose(links.lineA(), packet);
        network.sendOrLose(links.lineB(), packet);
        nextHeartbeat = clock.time() + HEARTBEAT_INTERVAL_MS;
    }

    private byte[] packet(int from, int to) {
        return Packet.encode(book.session(), from + 1L, history.subList(from, to));
    }
}
