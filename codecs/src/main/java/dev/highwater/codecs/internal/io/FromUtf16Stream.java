package dev.highwater.codecs.internal.io;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads UTF-16 as UTF-8 without loss, lone surrogates included, so that {@link ToUtf16Stream} can undo it. */
final class FromUtf16Stream extends BulkInputStream {
    private static final int BATCH_CHARS = 32 << 10;

    private final String name;
    private final ByteBuffer units;
    private final byte[] converted = new byte[BATCH_CHARS * Utf8.MAX_BYTES_PER_CHAR];
    private int position;
    private int limit;
    private boolean ended;

    FromUtf16Stream(String name, InputStream in, ByteOrder order) {
        super(in);
        this.name = name;
        this.units = ByteBuffer.allocate(BATCH_CHARS * Character.BYTES).order(order);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (position == limit) {
            if (!ended) {
                convertMore();
            } else if (units.position() == 0) {
                return -1;
            } else {
                throw new InputException(Messages.escape(name)
                        + ": the UTF-16 text ends in the middle of a character. Save or fetch it again.");
            }
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(converted, position, target, offset, count);
        position += count;
        return count;
    }

    @Override
    public int available() throws IOException {
        return position < limit ? limit - position : in.available();
    }

    private void convertMore() throws IOException {
        int count = in.read(units.array(), units.position(), units.remaining());
        ended = count < 0;
        units.position(units.position() + Math.max(count, 0)).flip();
        position = 0;
        limit = 0;
        while (units.remaining() >= Character.BYTES && !awaitsLowSurrogate()) {
            limit = Utf8.encode(nextCodePoint(), converted, limit);
        }
        units.compact();
    }

    private boolean awaitsLowSurrogate() {
        return units.remaining() < 2 * Character.BYTES && !ended && Character.isHighSurrogate(peek());
    }

    private int nextCodePoint() {
        char unit = units.getChar();
        boolean isPair = units.remaining() >= Character.BYTES && Character.isSurrogatePair(unit, peek());
        return isPair ? Character.toCodePoint(unit, units.getChar()) : unit;
    }

    private char peek() {
        return units.getChar(units.position());
    }
}
