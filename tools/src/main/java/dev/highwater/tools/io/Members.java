package dev.highwater.tools.io;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.highwater.codecs.internal.io.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.SingleXZInputStream;

/** Decompresses one member after another. Closing it leaves the compressed stream open. */
final class Members extends BlockStream {
    // Left to join members themselves, the bzip2 and xz libraries hold back the end of one while they wait for the
    // next.

    enum Codec {
        BZIP2,
        XZ,
        ZSTD
    }

    /** What {@code zstd --long=31} needs. A frame takes only as much memory as it states. */
    private static final int MAX_ZSTD_WINDOW_BITS = 31;

    private final Codec codec;
    private final Supply supply;
    private @Nullable InputStream member;

    Members(Codec codec, InputStream packed, Runnable beforeWait) {
        this.codec = codec;
        supply = new Supply(packed, beforeWait);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        try {
            while (member != null || supply.skipPadding()) {
                if (member == null) {
                    member = openMember();
                }
                int count = member.read(bytes, offset, length);
                if (count >= 0) {
                    return count;
                }
                close();
            }
        } catch (IOException e) {
            if (supply.isBrokenOff) {
                throw new BrokenOffException(true);
            }
            throw damaged(
                    codec.name().toLowerCase(Locale.ROOT), supply.hasEnded ? "it is cut short" : e.getMessage(), e);
        }
        if (supply.isBrokenOff) {
            throw new BrokenOffException(false);
        }
        return -1;
    }

    private InputStream openMember() throws IOException {
        return switch (codec) {
            case BZIP2 -> new BZip2CompressorInputStream(supply);
            case XZ -> new SingleXZInputStream(supply);
            case ZSTD -> new ZstdInputStreamNoFinalizer(supply).setLongMax(MAX_ZSTD_WINDOW_BITS);
        };
    }

    static IOException damaged(String format, @Nullable String why, @Nullable IOException cause) {
        return new IOException(
                "the " + format + " data is damaged (" + Objects.requireNonNullElse(why, "it is cut short")
                        + "). Fetch it again.",
                cause);
    }

    @Override
    public void close() throws IOException {
        if (member != null) {
            member.close();
            member = null;
        }
    }

    /** The compressed bytes. A signal looks like their end, so that a decompressor first gives up all that it has. */
    private static final class Supply extends InputStream {
        private final InputStream packed;
        private final Runnable beforeWait;
        private final byte[] buffer = new byte[64 << 10];
        private int position;
        private int limit;
        private boolean hasEnded;
        private boolean isBrokenOff;

        Supply(InputStream packed, Runnable beforeWait) {
            this.packed = packed;
            this.beforeWait = beforeWait;
        }

        /** Skips the zeros that may stand between members, and returns whether anything follows. */
        boolean skipPadding() throws IOException {
            while (hasByte() && buffer[position] == 0) {
                position++;
            }
            return position < limit;
        }

        @Override
        public int read() throws IOException {
            return hasByte() ? buffer[position++] & 0xff : -1;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (length > 0 && !hasByte()) {
                return -1;
            }
            int count = Math.min(length, limit - position);
            System.arraycopy(buffer, position, bytes, offset, count);
            position += count;
            return count;
        }

        private boolean hasByte() throws IOException {
            while (position == limit && !hasEnded) {
                refill();
            }
            return position < limit;
        }

        private void refill() throws IOException {
            if (packed.available() == 0) {
                beforeWait.run();
            }
            try {
                int count = packed.read(buffer);
                hasEnded = count < 0;
                position = 0;
                limit = Math.max(count, 0);
            } catch (BrokenOffException e) {
                hasEnded = true;
                isBrokenOff = true;
            }
        }
    }
}
