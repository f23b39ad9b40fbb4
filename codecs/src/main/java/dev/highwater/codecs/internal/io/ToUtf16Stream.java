package dev.highwater.codecs.internal.io;

import dev.highwater.codecs.internal.bytes.Utf8;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Writes UTF-8 as UTF-16. Bytes that are not UTF-8, which only another file can supply, are Windows-1252. */
final class ToUtf16Stream extends OutputStream {
    private static final int LONGEST_SEQUENCE = 4;

    private final OutputStream out;
    private final ByteBuffer units;
    private final byte[] sequence = new byte[LONGEST_SEQUENCE];
    private int pending;

    ToUtf16Stream(OutputStream out, ByteOrder order) {
        this.out = out;
        this.units = ByteBuffer.allocate(32 << 10).order(order);
    }

    @Override
    public void write(int value) throws IOException {
        if (pending > 0 && !Utf8.isContinuation((byte) value)) {
            putAsWindows1252();
        }
        sequence[pending++] = (byte) value;
        if (pending < Utf8.lengthOf(sequence[0])) {
            return;
        }
        int codePoint = Utf8.decode(sequence, 0, pending);
        if (codePoint < 0) {
            putAsWindows1252();
        } else if (Character.isBmpCodePoint(codePoint)) {
            put((char) codePoint);
        } else {
            put(Character.highSurrogate(codePoint));
            put(Character.lowSurrogate(codePoint));
        }
        pending = 0;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        for (int at = offset; at < offset + length; at++) {
            write(bytes[at]);
        }
    }

    @Override
    public void flush() throws IOException {
        drain();
        out.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            putAsWindows1252();
            flush();
        }
    }

    private void putAsWindows1252() throws IOException {
        for (int i = 0; i < pending; i++) {
            put(Utf8.fromWindows1252(sequence[i]));
        }
        pending = 0;
    }

    private void put(char unit) throws IOException {
        if (!units.hasRemaining()) {
            drain();
        }
        units.putChar(unit);
    }

    private void drain() throws IOException {
        int length = units.position();
        units.clear();
        out.write(units.array(), 0, length);
    }
}
