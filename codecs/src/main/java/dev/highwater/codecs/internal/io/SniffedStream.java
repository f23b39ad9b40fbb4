package dev.highwater.codecs.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recognises a stream by its first bytes and then delivers them too. It waits only while they leave doubt. */
final class SniffedStream extends BulkInputStream {
    private static final String ARCHIVE = "this is a workbook or a zip archive. Save it as CSV, or unpack it.";
    private static final String COMPRESSED =
            "this is compressed with zstd, xz or bzip2, and only gzip is read. Decompress it into a pipe.";
    private static final String UTF_32 = "this is UTF-32. Save it as UTF-8.";
    private static final Map<String, String> REFUSALS = Map.of(
            "PK\3\4", ARCHIVE,
            "\u00D0\u00CF\u0011\u00E0", ARCHIVE,
            "(\u00B5/\u00FD", COMPRESSED,
            "\u00FD7zXZ", COMPRESSED,
            "BZh91AY&", COMPRESSED,
            "PAR1\u0015", "this is a Parquet file. Export it as CSV or JSON Lines.",
            "\u00FF\u00FE\0\0", UTF_32,
            "\0\0\u00FE\u00FF", UTF_32);

    private final byte[] head = new byte[8];
    private int headLength;
    private int delivered;
    private boolean ended;

    SniffedStream(InputStream in) throws IOException {
        super(in);
        while (!ended && (headLength < 2 || isPartOfASignature())) {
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
        for (Map.Entry<String, String> known : REFUSALS.entrySet()) {
            if (startsWith(known.getKey())) {
                return known.getValue();
            }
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

    private boolean isPartOfASignature() {
        for (String signature : REFUSALS.keySet()) {
            if (headLength < signature.length() && startsWith(signature.substring(0, headLength))) {
                return true;
            }
        }
        return false;
    }

    private boolean startsWith(String signature) {
        return new String(head, 0, headLength, StandardCharsets.ISO_8859_1).startsWith(signature);
    }
}
