package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.internal.bytes.EightBytes;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.io.Window;

/** Scans records that are single lines. */
public final class LineScanner extends Scanner {
    private final boolean skipsByteOrderMarks;
    private int start;
    private int contentEnd;

    public LineScanner(Window input) {
        this(input, false);
    }

    private LineScanner(Window input, boolean skipsByteOrderMarks) {
        super(input);
        this.skipsByteOrderMarks = skipsByteOrderMarks;
    }

    /** Leaves out of a line's content the marks at its start, which files that were joined have. */
    public static LineScanner skippingByteOrderMarks(Window input) {
        return new LineScanner(input, true);
    }

    /** Makes a message the only line of the input. Its own line ends become tabs. */
    public void loadAsOneLine(byte[] message, int offset, int length) {
        input.load(message, offset, length);
        byte[] bytes = input.bytes();
        for (int at = lineEnd(bytes, 0); at < length; at = lineEnd(bytes, at)) {
            bytes[at] = '\t';
        }
    }

    @Override
    int scan() {
        byte[] bytes = input.bytes();
        start = input.position();
        while (skipsByteOrderMarks && Window.afterByteOrderMark(bytes, start) != start) {
            start = Window.afterByteOrderMark(bytes, start);
        }
        contentEnd = lineEnd(bytes, start);
        return input.afterLineEnd(contentEnd);
    }

    @Override
    public boolean isBlank() {
        byte[] bytes = input.bytes();
        int at = start;
        while (Slice.isSpace(bytes[at])) {
            at++;
        }
        return at == contentEnd;
    }

    public int contentStart() {
        return start;
    }

    public int contentEnd() {
        return contentEnd;
    }

    private static int lineEnd(byte[] bytes, int from) {
        for (int word = from; ; word += Long.BYTES) {
            for (long hits = EightBytes.below(EightBytes.read(bytes, word), '\r' + 1); hits != 0; hits &= hits - 1) {
                int at = word + EightBytes.first(hits);
                if (bytes[at] == '\n' || bytes[at] == '\r') {
                    return at;
                }
            }
        }
    }
}
