package dev.highwater.tools.io;

import dev.highwater.codecs.internal.io.BlockStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream whose first bytes can be tested before they are read. It waits for no more of them than a test needs. */
final class Peeked extends BlockStream {
    private static final int MAX_SIGNATURE = 10;

    private final InputStream stream;
    private final byte[] head = new byte[MAX_SIGNATURE];
    private int length;
    private int delivered;
    private boolean ended;

    Peeked(InputStream stream) {
        this.stream = stream;
    }

    /** Each character of the signature is a byte, and {@code ?} is any. Call it before the first read. */
    boolean startsWith(String signature) throws IOException {
        for (int i = 0; i < signature.length(); i++) {
            char wanted = signature.charAt(i);
            if (!has(i) || (wanted != '?' && wanted != (head[i] & 0xff))) {
                return false;
            }
        }
        return true;
    }

    private boolean has(int index) throws IOException {
        try {
            while (index >= length && !ended) {
                int count = stream.read(head, length, head.length - length);
                ended = count < 0;
                length += Math.max(count, 0);
            }
            return index < length;
        } catch (BrokenOffException e) {
            throw new BrokenOffException(length > 0);
        }
    }

    @Override
    public int read(byte[] bytes, int offset, int room) throws IOException {
        if (delivered == length) {
            return ended ? -1 : stream.read(bytes, offset, room);
        }
        int count = Math.min(room, length - delivered);
        System.arraycopy(head, delivered, bytes, offset, count);
        delivered += count;
        return count;
    }

    @Override
    public int available() throws IOException {
        return delivered < length ? length - delivered : stream.available();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
