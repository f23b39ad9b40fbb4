package dev.highwater.codecs.internal.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream over another that does all its work in bulk reads. */
public abstract class BulkInputStream extends BlockStream {
    protected final InputStream in;

    protected BulkInputStream(InputStream in) {
        this.in = in;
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
