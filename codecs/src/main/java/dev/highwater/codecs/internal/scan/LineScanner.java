package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.internal.bytes.EightBytes;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.bytes.Utf8;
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

    @Override
    int scan() {
        byte[] bytes = input.bytes();
        start = input.position();
        while (skipsByteOrderMarks && Utf8.isByteOrderMark(bytes, start)) {
            start += Utf8.BYTE_ORDER_MARK_LENGTH;
        }
        for (int word = start; ; word += Long.BYTES) {
            for (long hits = EightBytes.below(EightBytes.read(bytes, word), '\r' + 1); hits != 0; hits &= hits - 1) {
                int at = word + EightBytes.first(hits);
                if (bytes[at] == '\n' || bytes[at] == '\r') {
                    contentEnd = at;
                    return input.afterLineEnd(at);
                }
            }
        }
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
}
