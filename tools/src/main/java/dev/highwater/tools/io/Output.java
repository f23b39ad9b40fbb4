package dev.highwater.tools.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;

/** A buffered destination whose errors name it. One thread at a time. */
public final class Output {
    /** Whoever read this output has gone, as {@code head} does once it has its lines, and no file is the worse. */
    public static final class Closed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Closed() {
            super(null, null, true, false);
        }
    }

    private final String name;
    private final Supplier<RuntimeException> whenClosed;
    private final RunClock clock;
    private final OutputStream destination;
    private final byte[] buffer = new byte[64 * 1024];
    private OutputStream stream;
    private int size;
    private boolean midLine;
    private boolean isClosed;

    Output(String name, OutputStream stream, RunClock clock, Supplier<RuntimeException> whenClosed) {
        this.whenClosed = whenClosed;
        this.name = name;
        this.clock = clock;
        this.stream = stream;
        destination = stream;
    }

    /** Writes gzip. If it is to be read live, each flush sends all that is needed to decompress the rows so far. */
    void compress(boolean isLive) throws IOException {
        stream = new GZIPOutputStream(stream, buffer.length, isLive);
    }

    /** Sends all that follows through an encoder. */
    public void encodeWith(UnaryOperator<OutputStream> encoder) {
        stream = encoder.apply(stream);
    }

    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    /** The bytes of one call are sent together, so outputs that share a destination never cut each other's records. */
    public void write(byte[] bytes, int offset, int length) {
        if (length > buffer.length - size) {
            flush();
        }
        if (length > buffer.length) {
            send(bytes, offset, length);
        } else {
            System.arraycopy(bytes, offset, buffer, size, length);
            size += length;
        }
    }

    void flush() {
        if (size > 0) {
            send(buffer, 0, size);
            size = 0;
        }
    }

    private void send(byte[] bytes, int offset, int length) {
        clock.hold();
        try {
            stream.write(bytes, offset, length);
            stream.flush();
            midLine = bytes[offset + length - 1] != '\n';
        } catch (IOException e) {
            throw isBrokenPipe(e) ? whenClosed.get() : Failure.io(name, "write", e);
        } finally {
            clock.release();
        }
    }

    /** Whether the last line that was sent has no end. */
    boolean isMidLine() {
        return midLine;
    }

    /** Waits until what was sent is on disk. Only for a destination that is a regular file. */
    void sync() {
        try {
            if (destination instanceof FileOutputStream file) {
                file.getFD().sync();
            }
        } catch (IOException e) {
            throw Failure.io(name, "write", e);
        }
    }

    /** Only the first call counts, since an encoder writes as it closes. */
    void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        try {
            stream.close();
        } catch (IOException e) {
            throw Failure.io(name, "write", e);
        }
    }

    // Java hides errno and the message is in the user's language, so break a pipe of our own and compare.
    private static boolean isBrokenPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException broken) {
            return Objects.equals(broken.getMessage(), failure.getMessage());
        }
    }
}
