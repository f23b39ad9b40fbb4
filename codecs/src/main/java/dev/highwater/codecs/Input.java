package dev.highwater.codecs;

import dev.highwater.codecs.internal.io.WatchedStream;
import dev.highwater.codecs.internal.io.Window;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The bytes of a file or pipe, for one {@link RecordReader}: gzip is decompressed and UTF-16 becomes UTF-8.
 *
 * <p>One thread only. It never waits for more bytes than the current record needs.
 */
public final class Input implements Closeable {
    /** Lets the caller keep records' bytes beyond the next read, and act before the reader waits. */
    public interface Host {
        /**
         * Supplies the array to read into next, and may block until one is free. The reader will not write to the
         * previous array again, but copies an unfinished record out of it when this call returns.
         *
         * @param minLength usually 256 KiB, and up to twice a record and the look-ahead together
         */
        byte[] nextBuffer(int minLength) throws IOException;

        /** Called when the stream has nothing ready and a read may block: the time to publish and flush. */
        void beforeWait() throws IOException;
    }

    final Window window;

    private Input(Window window) {
        this.window = window;
    }

    /** Opens a stream with one buffer that is reused, so a record's bytes are valid until the next is read. */
    public static Input open(String name, InputStream in) throws IOException {
        return open(name, in, new OneBuffer());
    }

    /**
     * Opens a stream whose buffers the host supplies.
     *
     * @param name what messages call the input
     * @throws InputException if it is a workbook, an archive other than gzip, or UTF-32
     */
    public static Input open(String name, InputStream in, Host host) throws IOException {
        return new Input(Window.open(name, new WatchedStream(in, host::beforeWait), host::nextBuffer));
    }

    /** Returns what messages call this input. */
    public String name() {
        return window.name();
    }

    /**
     * Returns a stream that writes records in the encoding in which they were read: {@code out} itself, unless the
     * input is UTF-16. It does not compress. Flush or close it as you would {@code out}.
     */
    public OutputStream inOriginalEncoding(OutputStream out) {
        return window.inOriginalEncoding(out);
    }

    @Override
    public void close() throws IOException {
        window.close();
    }

    private static final class OneBuffer implements Host {
        private byte[] buffer = {};

        @Override
        public byte[] nextBuffer(int minLength) {
            if (buffer.length < minLength) {
                buffer = new byte[minLength];
            }
            return buffer;
        }

        @Override
        public void beforeWait() {}
    }
}
