package dev.highwater.examples.feed;

import io.aeron.Publication;
import io.aeron.Subscription;
import java.util.List;
import java.util.function.IntFunction;

/** The streams between an exchange and a handler. Requests go to the exchange, and all the others come from it. */
record Links(Link lineA, Link lineB, Link retransmits, Link books, Link requests) {
    static final int LINE_A = 1;
    static final int LINE_B = 2;
    private static final int RETRANSMITS = 3;
    private static final int BOOKS = 4;
    private static final int REQUESTS = 5;

    /** Both ends of one stream, since here one process has both. */
    record Link(Publication publication, Subscription subscription) {}

    static Links open(IntFunction<Link> stream) {
        return new Links(
                stream.apply(LINE_A),
                stream.apply(LINE_B),
                stream.apply(RETRANSMITS),
                stream.apply(BOOKS),
                stream.apply(REQUESTS));
    }

    List<Link> all() {
        return List.of(lineA, lineB, retransmits, books, requests);
    }
}
