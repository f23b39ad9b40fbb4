package dev.highwater.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.Column;
import dev.highwater.Counters;
import dev.highwater.Engine;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Values;
import dev.highwater.Verdict;
import org.agrona.DirectBuffer;

/**
 * Merges two redundant market-data lines: the first copy of each packet goes on, and a jump in sequence is a gap.
 *
 * <p>Nothing is held back to wait for the slower line. A packet that only that line carries goes on if it comes before
 * its successor; otherwise it has already been reported as a gap, to be recovered by retransmission.
 */
public final class LineArbitration {
    private static final Column.OfLong CHANNEL = Column.int32("channel");
    private static final Column.OfLong SEQUENCE = Column.int64("sequence");
    private static final Rule RULE = Rule.builder()
            .keyBy(CHANNEL)
            .orderBy(SEQUENCE.ascending())
            .dropTies()
            .build();

    private LineArbitration() {}

    public static void main(String[] args) {
        try (Engine engine = Engine.builder(RULE).start(LineArbitration::onPacket)) {
            // Live, each line has a thread that reads its socket. Here one thread replays the order of arrival.
            var a = new Line('A', engine.newPublisher());
            var b = new Line('B', engine.newPublisher());
            a.receive(1, 101, "ACME 182.38");
            b.receive(1, 101, "ACME 182.38");
            b.receive(2, 7, "BOLT 41.17");
            a.receive(2, 7, "BOLT 41.17");
            b.receive(1, 102, "ACME 182.40"); // A lost this one, and B fills in.
            a.receive(1, 103, "ACME 182.41");
            a.receive(1, 106, "ACME 182.35"); // A lost 104 and 105, and B is running behind.
            b.receive(1, 103, "ACME 182.41");
            b.receive(1, 105, "ACME 182.37");
            b.receive(1, 106, "ACME 182.35");

            engine.flush();
            Counters counters = engine.counters();
            System.out.println(counters.rows(Verdict.PASS) + " of " + counters.rows() + " packets went on");
        }
    }

    private static void onPacket(RowView packet, Verdict verdict) {
        if (!verdict.passed()) {
            return;
        }
        String channel = "channel " + packet.get(CHANNEL) + ": ";
        long sequence = packet.get(SEQUENCE);
        Values previous = packet.maximum();
        if (previous != null && sequence > previous.get(SEQUENCE) + 1) {
            System.out.println(channel + "gap from " + (previous.get(SEQUENCE) + 1) + " to " + (sequence - 1));
        }
        DirectBuffer payload = packet.payload();
        String quote = payload.getStringWithoutLengthUtf8(0, payload.capacity());
        System.out.println(channel + sequence + " from line " + (char) packet.handle() + ", " + quote);
    }

    /** What one receiving thread owns: a publisher and a row. */
    private static final class Line {
        private final char name;
        private final Publisher publisher;
        private final Row row = RULE.newRow();

        Line(char name, Publisher publisher) {
            this.name = name;
            this.publisher = publisher;
        }

        void receive(int channel, long sequence, String quote) {
            byte[] bytes = quote.getBytes(UTF_8);
            row.set(CHANNEL, channel).set(SEQUENCE, sequence);
            publisher.publish(row.handle(name).payload(bytes, 0, bytes.length));
        }
    }
}
