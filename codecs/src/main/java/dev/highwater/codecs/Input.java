package dev.highwater.codecs;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file or pipe, for one {@link RecordReader}: gzip is decompressed and UTF-16 becomes UTF-8.
 *
 * <p>One thread only. It never waits for more bytes than the current record needs.
 */
public final class Input implements Closeable {
    //   0        mark        position             limit
    //   | done   | looked at | not yet cut        | '\n' | free | slack |
    //
    // Bytes are only ever appended to an array, so records that were handed out stay valid on other
    // threads. When it is full, what is still needed moves to the host's next array. The line feed at the
    // limit ends every scan without a bounds test, and the slack lets a scan read whole words.

    /** The answer of a scan that needs more bytes. */
    static final int INCOMPLETE = -1;

    private static final int USUAL_CAPACITY = 256 << 10;
    private static final int SLACK = Long.BYTES;
    private static final int NO_MARK = -1;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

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

    private final String name;
    private final InputStream stream;
    private final Host host;
    private final @Nullable ByteOrder utf16;

    private byte[] bytes = {'\n', 0, 0, 0, 0, 0, 0, 0};
    private int position;
    private int limit;
    private int mark = NO_MARK;
    private boolean ended;
    private boolean pausedAfterReturn;
    private boolean sawLineFeed;
    private byte @Nullable [] firstLineEnd;

    private Input(String name, InputStream stream, Host host, @Nullable ByteOrder utf16) {
        this.name = name;
        this.stream = stream;
        this.host = host;
        this.utf16 = utf16;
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
        SniffedStream sniffed = new SniffedStream(new WatchedStream(in, host));
        if (sniffed.isGzip()) {
            sniffed = new SniffedStream(new GzipStream(name, sniffed));
        }
        String refusal = sniffed.refusal();
        if (refusal != null) {
            throw new InputException(Messages.escape(name) + ": " + refusal);
        }
        ByteOrder utf16 = sniffed.utf16Order();
        return new Input(name, utf16 == null ? sniffed : new FromUtf16Stream(name, sniffed, utf16), host, utf16);
    }

    /** Returns what messages call this input. */
    public String name() {
        return name;
    }

    /**
     * Returns a stream that writes records in the encoding in which they were read: {@code out} itself, unless the
     * input is UTF-16. It does not compress. Flush or close it as you would {@code out}.
     */
    public OutputStream inOriginalEncoding(OutputStream out) {
        return utf16 == null ? out : new ToUtf16Stream(out, utf16);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    void position(int position) {
        this.position = position;
    }

    int limit() {
        return limit;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Whether {@link #fill} would return without waiting. */
    boolean isReady() throws IOException {
        return ended || stream.available() > 0;
    }

    /** Reads once more. Indexes taken before the call are void after it. */
    void fill() throws IOException {
        if (limit == bytes.length - SLACK) {
            moveToNextBuffer();
        }
        int count = stream.read(bytes, limit, bytes.length - SLACK - limit);
        ended = count < 0;
        limit += Math.max(count, 0);
        bytes[limit] = '\n';
        pausedAfterReturn = limit > 0 && bytes[limit - 1] == '\r' && !isReady();
    }

    /** The byte at a distance from the position, waiting for it if need be, or -1 past the end. */
    int peek(int distance) throws IOException {
        while (position + distance >= limit && !ended) {
            fill();
        }
        return position + distance < limit ? bytes[position + distance] & 0xFF : -1;
    }

    /** The length of the byte order mark at the position; 0 if there is none. */
    int byteOrderMarkLength() throws IOException {
        for (int i = 0; i < BYTE_ORDER_MARK.length; i++) {
            if (peek(i) != (BYTE_ORDER_MARK[i] & 0xFF)) {
                return 0;
            }
        }
        return BYTE_ORDER_MARK.length;
    }

    /** Keeps every byte from the position on, until {@link #rewind} or {@link #takeMarked}. */
    void mark() {
        mark = position;
    }

    int sinceMark() {
        return position - mark;
    }

    void rewind() {
        position = mark;
        mark = NO_MARK;
    }

    /** Consumes and returns this many bytes from the mark on. */
    byte[] takeMarked(int length) {
        rewind();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    /** Given the index of a carriage return or line feed, the index after the line end, or {@link #INCOMPLETE}. */
    int afterLineEnd(int at) {
        if (at == limit) {
            return ended ? limit : INCOMPLETE;
        }
        int end = at + 1;
        if (bytes[at] == '\r') {
            if (end == limit && !ended && !isLiveFeedOfBareReturns()) {
                return INCOMPLETE;
            }
            end += end < limit && bytes[end] == '\n' ? 1 : 0;
        }
        sawLineFeed |= bytes[end - 1] == '\n';
        if (firstLineEnd == null) {
            firstLineEnd = Arrays.copyOfRange(bytes, at, end);
        }
        return end;
    }

    byte[] lineEnd() {
        return firstLineEnd == null ? new byte[] {'\n'} : firstLineEnd.clone();
    }

    /** Waiting to see whether a line feed follows would hold each of such a feed's records back until the next. */
    private boolean isLiveFeedOfBareReturns() {
        return pausedAfterReturn && firstLineEnd != null && !sawLineFeed;
    }

    private void moveToNextBuffer() throws IOException {
        int from = mark == NO_MARK ? position : mark;
        int kept = limit - from;
        int needed = Math.max(USUAL_CAPACITY, 2 * kept + SLACK);
        byte[] next = host.nextBuffer(needed);
        if (next.length < needed) {
            throw new IllegalStateException("asked the host for " + needed + " bytes and got " + next.length);
        }
        System.arraycopy(bytes, from, next, 0, kept);
        bytes = next;
        position -= from;
        limit = kept;
        mark = mark == NO_MARK ? NO_MARK : 0;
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
