package dev.highwater.codecs;

import dev.highwater.InvalidRowException;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;

/** A whole number of one to eight bytes at a fixed place in a message. */
record BinaryNumber(String name, int offset, int width, ByteOrder order, boolean isSigned) {
    BinaryNumber {
        if (width < 1 || width > Long.BYTES) {
            throw new IllegalArgumentException("the width of " + name + " must be 1 to 8 bytes: " + width);
        }
    }

    /** The bits, with the sign extended if there is one. */
    long bits(DirectBuffer buffer, int message) {
        int at = message + offset;
        long bits = switch (width) {
            case Long.BYTES -> buffer.getLong(at, order);
            case Integer.BYTES -> buffer.getInt(at, order);
            case Short.BYTES -> buffer.getShort(at, order);
            default -> assemble(buffer, at);
        };
        return narrow(bits);
    }

    /** The value that these bits would be read as, were they written at this width. */
    long narrow(long bits) {
        int unused = Long.SIZE - Byte.SIZE * width;
        return isSigned ? (bits << unused) >> unused : (bits << unused) >>> unused;
    }

    long value(DirectBuffer buffer, int message) {
        long bits = bits(buffer, message);
        if (bits < 0 && !isSigned) {
            throw new InvalidRowException(name + " at offset " + offset + " is beyond a signed 64-bit number: "
                    + Long.toUnsignedString(bits));
        }
        return bits;
    }

    private long assemble(DirectBuffer buffer, int at) {
        long bits = 0;
        for (int i = 0; i < width; i++) {
            int index = order.equals(ByteOrder.BIG_ENDIAN) ? i : width - 1 - i;
            bits = (bits << Byte.SIZE) | (buffer.getByte(at + index) & 0xFF);
        }
        return bits;
    }
}
