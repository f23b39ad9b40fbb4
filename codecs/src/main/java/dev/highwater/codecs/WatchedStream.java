package dev.highwater.codecs;

import java.io.IOException;
import java.io.InputStream;

/** Tells the host before a read that may block. It lies below decompression, where the waiting happens. */
final class WatchedStream extends BulkInputStream {
    private final Input.Host host;

    WatchedStream(InputStream in, Input.Host host) {
        super(in);
        this.host = host;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (available() == 0) {
            host.beforeWait();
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
