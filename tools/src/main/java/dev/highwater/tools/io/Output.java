package dev.highwater.tools.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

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
    private final byte[] buffer = new byte[64 * 1024];
    private OutputStream stream;
    private int size;

    Output(String name, OutputStream stream, Supplier<RuntimeException> whenClosed) {
        this.whenClosed = whenClosed;
        this.name = name;
        this.stream = stream;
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

    public void write(byte[] bytes, int offset, int length) {
        int end = offset + length;
        for (int at = offset; at < end; ) {
            if (size == buffer.length) {
                flush();
            }
            int step = Math.min(end - at, buffer.length - size);
            System.arraycopy(bytes, at, buffer, size, step);
            size += step;
            at += step;
        }
    }

    void flush() {
        try {
            stream.write(buffer, 0, size);
            stream.flush();
            size = 0;
        } catch (IOException e) {
            throw isBrokenPipe(e) ? whenClosed.get() : Failure.io(name, "write", e);
        }
    }

    void close() {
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
