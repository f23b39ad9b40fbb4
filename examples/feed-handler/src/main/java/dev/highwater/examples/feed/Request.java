package dev.highwater.examples.feed;

import static java.nio.ByteOrder.BIG_ENDIAN;

import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A {@link Packet}'s header alone, which names the messages wanted. With a count of 0 it asks for the book. */
final class Request {
    /** As many messages as fill a packet. What is left of a longer hole is asked for next time. */
    private static final int MAX_COUNT = 90;

    private final UnsafeBuffer bytes = new UnsafeBuffer(new byte[Packet.HEADER_LENGTH]);

    DirectBuffer forMessages(String session, long first, long last) {
        Packet.putHeader(bytes, session, first, (int) Math.min(last - first + 1, MAX_COUNT));
        return bytes;
    }

    DirectBuffer forBook() {
        Packet.putHeader(bytes, Book.NO_SESSION, 0, 0);
        return bytes;
    }

    void read(DirectBuffer buffer, int offset) {
        bytes.putBytes(0, buffer, offset, Packet.HEADER_LENGTH);
    }

    String session() {
        return bytes.getStringWithoutLengthAscii(0, Packet.SESSION_LENGTH);
    }

    long first() {
        return bytes.getLong(Packet.SEQUENCE_OFFSET, BIG_ENDIAN);
    }

    int count() {
        return Short.toUnsignedInt(bytes.getShort(Packet.COUNT_OFFSET, BIG_ENDIAN));
    }
}
