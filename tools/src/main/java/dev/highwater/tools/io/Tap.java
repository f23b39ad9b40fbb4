package dev.highwater.tools.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream whose reader can be given the end of the file at will. One thread only. */
public final class Tap extends BlockStream {
    private final InputStream stream;
    private boolean hasRun;
    private boolean isShut;

    public Tap(InputStream stream) {
        this.stream = stream;
    }

    /** Whether any byte has been read. */
    public boolean hasRun() {
        return hasRun;
    }

    /** Makes every later read find the end of the file. */
    public void shut() {
        isShut = true;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = isShut ? -1 : stream.read(bytes, offset, length);
        hasRun |= count > 0;
        return count;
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
