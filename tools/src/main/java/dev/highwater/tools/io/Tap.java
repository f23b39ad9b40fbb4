package dev.highwater.tools.io;

import dev.highwater.codecs.internal.io.BlockStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream whose reader can be given the end of the file at will. One thread only. */
public final class Tap extends BlockStream {
    private final InputStream stream;
    private boolean hasRun;
    private boolean isShut;
    private boolean leftBytesUnread;

    public Tap(InputStream stream) {
        this.stream = stream;
    }

    /** Whether any byte has been read. */
    public boolean hasRun() {
        return hasRun;
    }

    /** Whether a signal has broken the stream off with bytes that it could not pass on. */
    public boolean leftBytesUnread() {
        return leftBytesUnread;
    }

    /** Makes every later read find the end of the file. */
    public void shut() {
        isShut = true;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        try {
            int count = isShut ? -1 : stream.read(bytes, offset, length);
            hasRun |= count > 0;
            return count;
        } catch (BrokenOffException e) {
            leftBytesUnread |= e.leftBytesUnread();
            throw e;
        }
    }

    @Override
    public int available() throws IOException {
        return isShut ? 0 : stream.available();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
