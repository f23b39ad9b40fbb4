package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.internal.bytes.EightBytes;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.io.Window;

/** Scans records that are single lines. */
public final class LineScanner extends Scanner {
    private int start;
    private int contentEnd;

    public LineScanner(Window input) {
        super(input);
    }

    @Override
    int scan() {
        byte[] bytes = input.bytes();
        start = input.position();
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

    public int contentLength() {
        return contentEnd - start;
    }
}
