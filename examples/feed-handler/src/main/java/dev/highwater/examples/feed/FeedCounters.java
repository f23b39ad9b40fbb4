package dev.highwater.examples.feed;

import io.aeron.Aeron;
import io.aeron.Counter;
import org.agrona.concurrent.status.CountersReader;

/** A handler's figures, where AeronStat shows them. They are freed with the Aeron client. */
record FeedCounters(
        Counter sequence, Counter winsA, Counter winsB, Counter retransmitted, Counter lost, Counter booksLoaded) {
    /** Aeron keeps the types below 1000 for itself. */
    private static final int TYPE = 1001;

    static FeedCounters addTo(Aeron aeron) {
        return new FeedCounters(
                aeron.addCounter(TYPE, "Sequence of the book"),
                aeron.addCounter(TYPE, "Messages won by line A"),
                aeron.addCounter(TYPE, "Messages won by line B"),
                aeron.addCounter(TYPE, "Messages won by a retransmit"),
                aeron.addCounter(TYPE, "Messages lost, or later than the wait"),
                aeron.addCounter(TYPE, "Books loaded"));
    }

    Counter winsOf(int streamId) {
        return switch (streamId) {
            case Links.LINE_A -> winsA;
            case Links.LINE_B -> winsB;
            default -> retransmitted;
        };
    }

    /** Reads them from the driver, as a monitor would. */
    static void print(CountersReader reader) {
        reader.forEach((value, id, label) -> {
            if (reader.getCounterTypeId(id) == TYPE) {
                System.out.println(label + ": " + value);
            }
        });
    }
}
