package dev.highwater.tools.io;

import dev.highwater.codecs.internal.io.BlockStream;
import dev.highwater.tools.io.Members.Codec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The contents of an input that its first bytes show to be zip, bzip2, xz or zstd. Any other is left as it is. */
final class Unpacked extends BlockStream {
    // The libraries are named only in other classes, so that a plain input loads none of them.

    private final Peeked packed;
    private final @Nullable Path file;
    private final IntConsumer onFileBytes;
    private final Runnable beforeWait;
    private @Nullable InputStream contents;
    private boolean isPlain = true;

    /**
     * Reads nothing yet.
     *
     * @param file where the same bytes can be read in any order, unless the input is live
     * @param onFileBytes is told of the bytes that are read from there
     * @param beforeWait runs before a decompressor waits for input
     */
    Unpacked(InputStream packed, @Nullable Path file, IntConsumer onFileBytes, Runnable beforeWait) {
        this.packed = new Peeked(packed);
        this.file = file;
        this.onFileBytes = onFileBytes;
        this.beforeWait = beforeWait;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        try {
            if (contents == null) {
                contents = open();
                isPlain = contents instanceof Peeked;
            }
            return length == 0 ? 0 : contents.read(bytes, offset, length);
        } catch (UnsatisfiedLinkError | ExceptionInInitializerError e) {
            throw new IOException(
                    "zstd's native library did not load. Decompress the input into a pipe, or name a folder from which"
                            + " programs may run, as in JAVA_OPTS=-Djava.io.tmpdir=FOLDER.",
                    e);
        }
    }

    private InputStream open() throws IOException {
        if (packed.startsWith("PK\3\4") || packed.startsWith("PK\5\6")) {
            return file == null ? ZipContents.ofPipe(packed) : ZipContents.of(file, onFileBytes);
        }
        if (packed.startsWith("BZh?1AY&SY") || packed.startsWith("BZh?\u0017rE8P\u0090")) { // A block, or the end.
            return new Members(Codec.BZIP2, packed, beforeWait);
        }
        if (packed.startsWith("\u00FD7zXZ\0")) {
            return new Members(Codec.XZ, packed, beforeWait);
        }
        if (packed.startsWith("(\u00B5/\u00FD") || packed.startsWith("P*M\u0018")) { // A frame, or pzstd's index.
            return new Members(Codec.ZSTD, packed, beforeWait);
        }
        return packed;
    }

    /** A file never keeps its reader waiting, however much of it a decompressor has taken. */
    @Override
    public int available() throws IOException {
        return isPlain || file == null ? packed.available() : 1;
    }

    @Override
    public void close() throws IOException {
        try (packed) {
            if (contents != null && !isPlain) {
                contents.close();
            }
        }
    }
}
