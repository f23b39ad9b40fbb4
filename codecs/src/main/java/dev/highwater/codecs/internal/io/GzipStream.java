package dev.highwater.codecs.internal.io;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.internal.bytes.Messages;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** Decompresses every member of a gzip stream (RFC 1952). */
final class GzipStream extends BulkInputStream {
    // GZIPInputStream ends without a word at a damaged member after the first, and at a pause between
    // members on a pipe. Either would lose rows silently, so the framing around Inflater is done here.

    private static final int MAGIC_AND_DEFLATE = 0x088B1F;
    private static final int HAS_HEADER_CRC = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;
    private static final int RESERVED = 0xE0;

    private final String name;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 checksum = new CRC32();
    private final byte[] compressed = new byte[64 << 10];
    private int position;
    private int limit;
    private boolean inMember;

    GzipStream(String name, InputStream in) {
        super(in);
        this.name = name;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        try {
            int count = 0;
            while (count == 0 && length > 0) {
                if (!inMember && !startMember()) {
                    return -1;
                }
                count = inflate(target, offset, length);
            }
            return count;
        } catch (EOFException | ZipException | DataFormatException e) {
            throw new InputException(
                    Messages.escape(name) + ": the gzip data is damaged (" + e.getMessage() + "). Fetch it again.", e);
        }
    }

    @Override
    public int available() throws IOException {
        return inMember && position < limit && !inflater.finished() ? 1 : in.available();
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        super.close();
    }

    private int inflate(byte[] target, int offset, int length) throws IOException, DataFormatException {
        if (inflater.finished()) {
            if (number(4) != (int) checksum.getValue() || number(4) != (int) inflater.getBytesWritten()) {
                throw new ZipException("the checksum is wrong");
            }
            inMember = false;
            return 0;
        }
        inflater.setInput(compressed, position, limit - position);
        int count = inflater.inflate(target, offset, length);
        position = limit - inflater.getRemaining();
        checksum.update(target, offset, count);
        if (count == 0 && !inflater.finished()) {
            require();
        }
        return count;
    }

    private boolean startMember() throws IOException {
        while (hasByte() && compressed[position] == 0) {
            position++; // Tapes and some archivers pad with zeros.
        }
        if (position == limit) {
            return false;
        }
        if (number(3) != MAGIC_AND_DEFLATE) {
            throw new ZipException("a member does not start with a gzip header");
        }
        int flags = number(1);
        if ((flags & RESERVED) != 0) {
            throw new ZipException("a member's header has reserved flags set");
        }
        discard(6);
        discard((flags & HAS_EXTRA) == 0 ? 0 : number(2));
        discardText((flags & HAS_NAME) != 0);
        discardText((flags & HAS_COMMENT) != 0);
        discard((flags & HAS_HEADER_CRC) == 0 ? 0 : 2);
        inflater.reset();
        checksum.reset();
        inMember = true;
        return true;
    }

    private void discard(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            number(1);
        }
    }

    private void discardText(boolean isPresent) throws IOException {
        boolean more = isPresent;
        while (more) {
            more = number(1) != 0;
        }
    }

    private int number(int width) throws IOException {
        int value = 0;
        for (int i = 0; i < width; i++) {
            require();
            value |= (compressed[position++] & 0xFF) << (Byte.SIZE * i);
        }
        return value;
    }

    private void require() throws IOException {
        if (!hasByte()) {
            throw new EOFException("it is cut short");
        }
    }

    private boolean hasByte() throws IOException {
        if (position == limit && limit >= 0) {
            limit = in.read(compressed, 0, compressed.length);
            position = Math.min(limit, 0);
        }
        return position < limit;
    }
}
