package dev.highwater.codecs.internal.io;

import java.io.IOException;
import java.io.InputStream;

/** Gives a warning before a read that may block. It lies below decompression, where the waiting happens. */
public final class WatchedStream extends BulkInputStream {
    public interface Warning {
        void beforeWait() throws IOException;
    }

    private final Warning warning;

    public WatchedStream(InputStream in, Warning warning) {
        super(in);
        this.warning = warning;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (available() == 0) {
            warning.beforeWait();
        }
        return in.read(target, offset, length);
    }

    @Override
    public int available() {
        try {
            return in.available();
        } catch (IOException cannotSeek) {
            // A channel on a named pipe cannot tell. A real fault will show in the read.
            return 0;
        }
    }
}
