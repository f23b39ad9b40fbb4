package dev.highwater.codecs;

import dev.highwater.codecs.internal.scan.LineScanner;
import java.io.IOException;

/**
 * The base of a format that has one record on each line. It supplies line ends, encodings, limits and look-ahead; a
 * subclass implements {@link #find}, {@link #parse} and {@link #read}. One thread only.
 */
public abstract class LineReader extends RecordReader {
    private final LineScanner scanner;
    private final byte[] byteOrderMark;

    /** Takes over the input, and reads its byte order mark if it has one. */
    protected LineReader(Input input) throws IOException {
        this(new LineScanner(input.window));
    }

    LineReader(LineScanner scanner) throws IOException {
        super(scanner, 1);
        this.scanner = scanner;
        scanner.input.mark();
        this.byteOrderMark = scanner.input.takeMarked(scanner.input.byteOrderMarkLength());
    }

    /**
     * Takes in a line, without its line end, before the first of its cells is read. The bytes stay valid until the
     * next line. Throw {@link #unreadable(String)} to refuse it.
     */
    protected abstract void parse(byte[] bytes, int offset, int length);

    @Override
    public final byte[] preamble() {
        return byteOrderMark.clone();
    }

    @Override
    final void prepare() {
        int start = scanner.contentStart();
        parse(buffer(), start, scanner.contentEnd() - start);
    }
}
