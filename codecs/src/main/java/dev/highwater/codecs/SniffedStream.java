package dev.highwater.codecs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Recognises a stream by its first bytes and then delivers them too. It waits for two bytes at most. */
final class SniffedStream extends BulkInputStream {
    private final byte[] head = new byte[8];
    private int headLength;
    private int delivered;
    private boolean ended;

    SniffedStream(InputStream in) throws IOException {
        super(in);
        while (headLength < 2 && !ended) {
            int count = in.read(head, headLength, head.length - headLength);
            ended = count < 0;
            headLength += Math.max(count, 0);
        }
    }

    boolean isGzip() {
        return startsWith("\u001F\u008B");
    }

    /** The byte order if this is UTF-16: it has a byte order mark, or its first character has a zero byte. */
    @Nullable
    ByteOrder utf16Order() {
        if (startsWith("\u00FF\u00FE") || (headLength >= 2 && head[0] != 0 && head[1] == 0)) {
            return ByteOrder.LITTLE_ENDIAN;
        }
        if (startsWith("\u00FE\u00FF") || (headLength >= 2 && head[0] == 0 && head[1] != 0)) {
            return ByteOrder.BIG_ENDIAN;
        }
        return null;
    }

    /** What to tell the user if this is a known kind of file that cannot be read. */
    @Nullable
    String refusal() {
        if (startsWith("PK\3\4") || startsWith("\u00D0\u00CF\u0011\u00E0")) {
            return "this is a workbook or a zip archive. Save it as CSV, or unpack it.";
        }
        if (startsWith("(\u00B5/\u00FD") || startsWith("\u00FD7zXZ") || (startsWith("BZh") && holds(4, "1AY&"))) {
            return "this is compressed with zstd, xz or bzip2, and only gzip is read. Decompress it into a pipe.";
        }
        if (startsWith("PAR1\u0015")) {
            return "this is a Parquet file. Export it as CSV or JSON Lines.";
        }
        if (startsWith("\u00FF\u00FE\0\0") || startsWith("\0\0\u00FE\u00FF")) {
            return "this is UTF-32. Save it as UTF-8.";
        }
        return null;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (delivered == headLength) {
            return ended ? -1 : in.read(target, offset, length);
        }
        int count = Math.min(length, headLength - delivered);
        System.arraycopy(head, delivered, target, offset, count);
        delivered += count;
        return count;
    }

    @Override
    public int available() throws IOException {
        return delivered < headLength ? headLength - delivered : in.available();
    }

    private boolean startsWith(String signature) {
        return holds(0, signature);
    }

    private boolean holds(int at, String signature) {
        for (int i = 0; i < signature.length(); i++) {
            if (at + i >= headLength || head[at + i] != (byte) signature.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
