package dev.highwater.codecs.internal.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream over another that does all its work in bulk reads. */
public abstract class BulkInputStream extends InputStream {
    protected final InputStream in;

    protected BulkInputStream(InputStream in) {
        this.in = in;
    }

    @Override
    public abstract int read(byte[] target, int offset, int length) throws IOException;

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
