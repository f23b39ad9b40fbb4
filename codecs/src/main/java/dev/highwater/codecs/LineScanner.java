package dev.highwater.codecs;

/** Scans records that are single lines. */
final class LineScanner extends Scanner {
    private int start;
    private int contentEnd;

    LineScanner(Input input) {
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
    boolean isBlank() {
        byte[] bytes = input.bytes();
        int at = start;
        while (Cell.isSpace(bytes[at])) {
            at++;
        }
        return at == contentEnd;
    }

    int contentLength() {
        return contentEnd - start;
    }
}
