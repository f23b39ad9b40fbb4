package dev.highwater.codecs.internal.io;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.internal.bytes.Messages;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The part of an input that is in memory, as UTF-8. It never waits for more bytes than it is asked for. */
public final class Window implements Closeable {
    //   0        mark        position             limit
    //   | done   | looked at | not yet cut        | '\n' | free | slack |
    //
    // Bytes are only ever appended to an array, so records that were handed out stay valid on other
    // threads. When it is full, what is still needed moves to the host's next array. The line feed at the
    // limit ends every scan without a bounds test, and the slack lets a scan read whole words.

    /** The answer of a scan that needs more bytes. */
    public static final int INCOMPLETE = -1;

    private static final int USUAL_CAPACITY = 256 << 10;
    private static final int SLACK = Long.BYTES;
    private static final int NO_MARK = -1;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    /** Supplies the array to read into next, of at least this length. */
    public interface Supply {
        byte[] next(int minLength) throws IOException;
    }

    private final String name;
    private final InputStream stream;
    private final Supply supply;
    private final @Nullable ByteOrder utf16;

    private byte[] bytes = {'\n', 0, 0, 0, 0, 0, 0, 0};
    private int position;
    private int limit;
    private int mark = NO_MARK;
    private boolean ended;
    private boolean pausedAfterReturn;
    private boolean sawLineFeed;
    private byte @Nullable [] firstLineEnd;

    private Window(String name, InputStream stream, Supply supply, @Nullable ByteOrder utf16) {
        this.name = name;
        this.stream = stream;
        this.supply = supply;
        this.utf16 = utf16;
    }

    /** Looks at the first bytes, to undo gzip and UTF-16 and to refuse what is no text. */
    public static Window open(String name, InputStream in, Supply supply) throws IOException {
        SniffedStream sniffed = new SniffedStream(in);
        if (sniffed.isGzip()) {
            sniffed = new SniffedStream(new GzipStream(name, sniffed));
        }
        String refusal = sniffed.refusal();
        if (refusal != null) {
            throw new InputException(Messages.escape(name) + ": " + refusal);
        }
        ByteOrder utf16 = sniffed.utf16Order();
        return new Window(name, utf16 == null ? sniffed : new FromUtf16Stream(name, sniffed, utf16), supply, utf16);
    }

    /** A window on no stream, which shows what it was last {@linkplain #load loaded} with. */
    public static Window detached(String name) {
        Window window = new Window(name, InputStream.nullInputStream(), byte[]::new, null);
        window.ended = true;
        return window;
    }

    /** Replaces all that a detached window holds with a copy of these bytes, and a line feed. */
    public void load(byte[] source, int offset, int length) {
        if (bytes.length <= length + SLACK) {
            bytes = new byte[2 * (length + SLACK)];
        }
        System.arraycopy(source, offset, bytes, 0, length);
        position = 0;
        limit = length + 1;
        bytes[length] = '\n';
        bytes[limit] = '\n';
    }

    public String name() {
        return name;
    }

    public OutputStream inOriginalEncoding(OutputStream out) {
        return utf16 == null ? out : new ToUtf16Stream(out, utf16);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    public byte[] bytes() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public void position(int position) {
        this.position = position;
    }

    public int limit() {
        return limit;
    }

    /** Whether {@link #fill} would return without waiting. */
    public boolean isReady() throws IOException {
        return ended || stream.available() > 0;
    }

    /** Reads once more. Indexes taken before the call are void after it. */
    public void fill() throws IOException {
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
    public int peek(int distance) throws IOException {
        while (position + distance >= limit && !ended) {
            fill();
        }
        return position + distance < limit ? bytes[position + distance] & 0xFF : -1;
    }

    /** The length of the byte order mark at the position; 0 if there is none. */
    public int byteOrderMarkLength() throws IOException {
        for (int i = 0; i < BYTE_ORDER_MARK.length; i++) {
            if (peek(i) != (BYTE_ORDER_MARK[i] & 0xFF)) {
                return 0;
            }
        }
        return BYTE_ORDER_MARK.length;
    }

    /** The index itself, unless a byte order mark stands there. It may be any up to the limit. */
    public static int afterByteOrderMark(byte[] bytes, int at) {
        boolean isMark = bytes[at] == BYTE_ORDER_MARK[0]
                && bytes[at + 1] == BYTE_ORDER_MARK[1]
                && bytes[at + 2] == BYTE_ORDER_MARK[2];
        return isMark ? at + BYTE_ORDER_MARK.length : at;
    }

    /** Keeps every byte from the position on, until {@link #rewind} or {@link #takeMarked}. */
    public void mark() {
        mark = position;
    }

    public int sinceMark() {
        return position - mark;
    }

    public void rewind() {
        position = mark;
        mark = NO_MARK;
    }

    /** Consumes and returns this many bytes from the mark on. */
    public byte[] takeMarked(int length) {
        rewind();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    /** Given the index of a carriage return or line feed, the index after the line end, or {@link #INCOMPLETE}. */
    public int afterLineEnd(int at) {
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

    public byte[] lineEnd() {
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
        byte[] next = supply.next(needed);
        if (next.length < needed) {
            throw new IllegalStateException("asked the host for " + needed + " bytes and got " + next.length);
        }
        System.arraycopy(bytes, from, next, 0, kept);
        bytes = next;
        position -= from;
        limit = kept;
        mark = mark == NO_MARK ? NO_MARK : 0;
    }
}
