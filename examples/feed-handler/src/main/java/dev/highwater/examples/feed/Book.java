package dev.highwater.examples.feed;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The shares left of each open order, after so many messages of a session. A missed or repeated message spoils it.
 *
 * <pre>
 * message:  | type (1) | order (8) | shares (4) |
 * snapshot: | session (10) | sequence (8) | order (8) | shares (8) | order (8) | ...
 * </pre>
 */
final class Book {
    /** Ranks below every real session. */
    static final String NO_SESSION = " ".repeat(Packet.SESSION_LENGTH);

    static final byte ADD = 'A';
    static final byte EXECUTE = 'E';

    private static final int ORDER_OFFSET = 1;
    private static final int SHARES_OFFSET = ORDER_OFFSET + Long.BYTES;
    private static final int MESSAGE_LENGTH = SHARES_OFFSET + Integer.BYTES;
    private static final int ENTRIES_OFFSET = Packet.SESSION_LENGTH + Long.BYTES;
    private static final int ENTRY_LENGTH = 2 * Long.BYTES;

    private final String session;
    private final Long2LongHashMap orders = new Long2LongHashMap(0);
    private long sequence;

    Book(String session) {
        this.session = session;
    }

    static byte[] message(byte type, long order, int shares) {
        return ByteBuffer.allocate(MESSAGE_LENGTH)
                .put(type)
                .putLong(order)
                .putInt(shares)
                .array();
    }

    static Book decode(DirectBuffer buffer, int offset, int length) {
        if (length < ENTRIES_OFFSET || (length - ENTRIES_OFFSET) % ENTRY_LENGTH != 0) {
            throw new IllegalArgumentException("no snapshot of a book has this length: " + length);
        }
        var book = new Book(buffer.getStringWithoutLengthAscii(offset, Packet.SESSION_LENGTH));
        book.sequence = buffer.getLong(offset + Packet.SESSION_LENGTH, BIG_ENDIAN);
        for (int at = offset + ENTRIES_OFFSET; at < offset + length; at += ENTRY_LENGTH) {
            book.orders.put(buffer.getLong(at, BIG_ENDIAN), buffer.getLong(at + Long.BYTES, BIG_ENDIAN));
        }
        return book;
    }

    byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(ENTRIES_OFFSET + orders.size() * ENTRY_LENGTH);
        bytes.put(session.getBytes(US_ASCII)).putLong(sequence);
        orders.forEachLong((order, shares) -> bytes.putLong(order).putLong(shares));
        return bytes.array();
    }

    void apply(DirectBuffer message) {
        long order = message.getLong(ORDER_OFFSET, BIG_ENDIAN);
        int shares = message.getInt(SHARES_OFFSET, BIG_ENDIAN);
        long left = message.getByte(0) == ADD ? shares : orders.get(order) - shares;
        if (left > 0) {
            orders.put(order, left);
        } else {
            orders.remove(order);
        }
        sequence++;
    }

    String session() {
        return session;
    }

    boolean hasSession() {
        return !session.equals(NO_SESSION);
    }

    /** That of the last message applied. */
    long sequence() {
        return sequence;
    }

    boolean isAheadOf(Book other) {
        return session.equals(other.session) ? sequence > other.sequence : session.compareTo(other.session) > 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Book book
                && session.equals(book.session)
                && sequence == book.sequence
                && orders.equals(book.orders);
    }

    @Override
    public int hashCode() {
        return Objects.hash(session, sequence, orders);
    }

    @Override
    public String toString() {
        return orders.size() + " orders after message " + sequence + " of session " + session;
    }
}
