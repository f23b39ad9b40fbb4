package dev.highwater.tools.feed;

import dev.highwater.tools.io.Failure;
import java.io.OutputStream;
import java.util.List;
import java.util.function.UnaryOperator;

/** How an input is written, which is what an output needs in order to look like it. */
public final class InputStyle {
    private final String source;
    private final List<String> header;
    private final char delimiter;
    private final byte[] preamble;
    private final byte[] lineEnd;
    private final UnaryOperator<OutputStream> encoder;

    InputStyle(Reading reading) {
        source = reading.input().name();
        header = reading.reader().header();
        delimiter = reading.reader().delimiter();
        preamble = reading.reader().preamble();
        lineEnd = reading.reader().lineEnd();
        encoder = reading.input()::inOriginalEncoding;
    }

    /** The CSV column names. JSON Lines has none. */
    public List<String> header() {
        return header;
    }

    /** Every byte before the first record. */
    public byte[] preamble() {
        return preamble;
    }

    public byte[] lineEnd() {
        return lineEnd;
    }

    /** Wraps an output so that records reach it in the input's encoding. */
    public UnaryOperator<OutputStream> encoder() {
        return encoder;
    }

    /** Refuses an input whose records would not make sense under this one's header. */
    void requireSame(InputStyle next) {
        if (!header.equals(next.header) || delimiter != next.delimiter) {
            throw Failure.of(next.source + ": the header differs from that of " + source + ": " + next.describe()
                    + " against " + describe() + ". Make them match, or run each file on its own.");
        }
    }

    private String describe() {
        String names = String.join(String.valueOf(delimiter), header);
        if (header.isEmpty()) {
            return "none";
        }
        return '"' + (names.length() > 500 ? names.substring(0, 500) + "..." : names) + '"';
    }
}
