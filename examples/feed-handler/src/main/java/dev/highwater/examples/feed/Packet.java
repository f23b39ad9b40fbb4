package dev.highwater.examples.feed;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A MoldUDP64 packet, read in place. One with no messages is a heartbeat, whose sequence is the next to be sent.
 *
 * <pre>
 * 0              10                        18          20
 * | session text | first message's sequence | count (2) | length (2) | message | length (2) | message | ...
 * </pre>
 *
 * Numbers are big-endian. Sessions must rise as text, as dates do.
 */
final class Packet {
    static final int SESSION_LENGTH = 10;
    static final int SEQUENCE_OFFSET = SESSION_LENGTH;
    static final int COUNT_OFFSET = SEQUENCE_OFFSET + Long.BYTES;
    static final int HEADER_LENGTH = COUNT_OFFSET + Short.BYTES;

    /** The count of a session's last heartbeats. */
    static final int END_OF_SESSION = 0xFFFF;

    private final DirectBuffer bytes = new UnsafeBuffer();
    private int offset;
    private int message;
    private int next;

    static byte[] encode(String session, long sequence, List<byte[]> messages) {
        int length = messages.stream().mapToInt(m -> Short.BYTES + m.length).sum();
        var packet = new UnsafeBuffer(new byte[HEADER_LENGTH + length]);
        putHeader(packet, session, sequence, messages.size());
        int at = HEADER_LENGTH;
        for (byte[] message : messages) {
            packet.putShort(at, (short) message.length, BIG_ENDIAN);
            packet.putBytes(at + Short.BYTES, message);
            at += Short.BYTES + message.length;
        }
        return packet.byteArray();
    }

    static void putHeader(MutableDirectBuffer buffer, String session, long sequence, int count) {
        buffer.putStringWithoutLengthAscii(0, session);
        buffer.putLong(SEQUENCE_OFFSET, sequence, BIG_ENDIAN);
        buffer.putShort(COUNT_OFFSET, (short) count, BIG_ENDIAN);
    }

    /** Turns to a packet, before its first message. One that is not whole is refused, and so is as good as lost. */
    void wrap(DirectBuffer buffer, int offset, int length) {
        bytes.wrap(buffer, offset, length);
        this.offset = offset;
        next = HEADER_LENGTH;
        if (!isWhole()) {
            throw new IllegalArgumentException("the packet's messages do not add up to its length: " + length);
        }
    }

    /** A buffer that starts with the session. */
    DirectBuffer session() {
        return bytes;
    }

    long sequence() {
        return bytes.getLong(SEQUENCE_OFFSET, BIG_ENDIAN);
    }

    boolean isHeartbeat() {
        return count() == 0;
    }

    /** Moves to the next message, or returns false after the last. */
    boolean nextMessage() {
        if (next == bytes.capacity()) {
            return false;
        }
        message = next + Short.BYTES;
        next = message + unsignedShort(next);
        return true;
    }

    /** Where the message starts in the buffer that was wrapped. */
    int messageOffset() {
        return offset + message;
    }

    int messageLength() {
        return next - message;
    }

    private boolean isWhole() {
        if (bytes.capacity() < HEADER_LENGTH) {
            return false;
        }
        int left = count();
        int at = HEADER_LENGTH;
        for (; left > 0 && at + Short.BYTES <= bytes.capacity(); left--) {
            at += Short.BYTES + unsignedShort(at);
        }
        return left == 0 && at == bytes.capacity();
    }

    private int count() {
        int count = unsignedShort(COUNT_OFFSET);
        return count == END_OF_SESSION ? 0 : count;
    }

    private int unsignedShort(int at) {
        return Short.toUnsignedInt(bytes.getShort(at, BIG_ENDIAN));
    }
}
