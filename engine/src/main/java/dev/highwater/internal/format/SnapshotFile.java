package dev.highwater.internal.format;

import dev.highwater.StateException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/** Reads and writes the snapshot format, which docs/durability.md specifies. */
public final class SnapshotFile {
    // Big-endian. A section is a 4-byte length and that many bytes; a block is a 4-byte count and that many words.
    //
    //   | magic (8) | version (4) | rule | timeline | position | keys | held rows, from version 2 | CRC-32C (4) |
    //
    //   keys, and held rows:  | count (8) | block ... | 0 (4) |

    private static final byte[] MAGIC = "HIGHWTR\n".getBytes(StandardCharsets.US_ASCII);

    private SnapshotFile() {}

    public static void write(SavedState state, Path file) throws IOException {
        Path target = Disk.resolve(file);
        removeLeftovers(target);
        String suffix = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        try (var replacement = Replacement.begin(target, target.getFileName() + "." + suffix + ".tmp")) {
            try (var out = Files.newOutputStream(replacement.temporary(), StandardOpenOption.WRITE)) {
                write(state, out);
            }
            replacement.sync();
            replacement.commit();
            replacement.syncName();
        }
    }

    public static SavedState read(Path file) throws IOException {
        try (var in = new BufferedInputStream(Files.newInputStream(file))) {
            return read(in, file.toString(), /* endsThere= */ true);
        }
    }

    /** Takes no byte past the snapshot's last. */
    public static SavedState read(InputStream in) throws IOException {
        return read(in, "the stream", /* endsThere= */ false);
    }

    private static SavedState read(InputStream source, String name, boolean endsThere) throws IOException {
        var checksum = new CRC32C();
        var in = new DataInputStream(new CheckedInputStream(source, checksum));
        try {
            int version = readPreamble(in);
            byte[] rule = readSection(in);
            byte[] timeline = readSection(in);
            byte[] position = readSection(in);
            SavedKeys keys = readBlocks(in, SavedKeys::new);
            SavedRows rows = version > 1 ? readBlocks(in, SavedRows::new) : SavedRows.NONE;
            int expected = (int) checksum.getValue();
            if (in.readInt() != expected || (endsThere && in.read() >= 0)) {
                throw corrupt();
            }
            return new SavedState(SavedRule.decode(rule, Format.SNAPSHOT), timeline, position, keys, rows);
        } catch (EOFException e) {
            throw new StateException(name + ": it is truncated or corrupt. Restore a backup, or start afresh.", e);
        } catch (StateException e) {
            throw new StateException(name + ": " + e.getMessage(), e);
        }
    }

    /** A process that is killed while writing leaves its temporary file, and one that keeps dying would fill the disk. */
    private static void removeLeftovers(Path target) throws IOException {
        var leftover = Pattern.compile(Pattern.quote(target.getFileName().toString()) + "\\.[0-9a-f]{16}\\.tmp");
        try (var files = Files.newDirectoryStream(
                target.getParent(),
                file -> leftover.matcher(file.getFileName().toString()).matches())) {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
        }
    }

    public static void write(SavedState state, OutputStream stream) throws IOException {
        var checksum = new CRC32C();
        var out = new DataOutputStream(new CheckedOutputStream(new BufferedOutputStream(stream), checksum));
        out.write(MAGIC);
        out.writeInt(state.rule().version());
        for (byte[] section : List.of(state.rule().encode(), state.timeline(), state.position())) {
            out.writeInt(section.length);
            out.write(section);
        }
        writeBlocks(out, state.keys().blocks, state.keys().count);
        if (state.rule().version() > 1) {
            writeBlocks(out, state.rows().blocks, state.rows().count);
        }
        out.writeInt((int) checksum.getValue());
        out.flush();
    }

    private static void writeBlocks(DataOutputStream out, List<long[]> blocks, long count) throws IOException {
        out.writeLong(count);
        ByteBuffer bytes = ByteBuffer.allocate(0);
        for (long[] block : blocks) {
            bytes = withRoomFor(block.length, bytes);
            bytes.asLongBuffer().put(block);
            out.writeInt(block.length);
            out.write(bytes.array(), 0, block.length * Long.BYTES);
        }
        out.writeInt(0);
    }

    /** Returns the version. */
    private static int readPreamble(DataInputStream in) throws IOException {
        byte[] magic = in.readNBytes(MAGIC.length);
        if (!Arrays.equals(magic, 0, magic.length, MAGIC, 0, magic.length)) {
            throw new StateException("it is not a Highwater snapshot. Check the path.");
        }
        return Format.SNAPSHOT.requireReadable(in.readInt());
    }

    /** Memory is taken as the bytes arrive, so a corrupt length costs no more than the file's size. */
    private static byte[] readSection(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0) {
            throw corrupt();
        }
        return in.readNBytes(length);
    }

    private static <T> T readBlocks(DataInputStream in, BiFunction<List<long[]>, Long, T> holder) throws IOException {
        long count = in.readLong();
        List<long[]> blocks = new ArrayList<>();
        ByteBuffer bytes = ByteBuffer.allocate(0);
        for (int words = in.readInt(); words != 0; words = in.readInt()) {
            if (words < 0 || words > SavedKeys.MAX_BLOCK_WORDS) {
                throw corrupt();
            }
            bytes = withRoomFor(words, bytes);
            in.readFully(bytes.array(), 0, words * Long.BYTES);
            long[] block = new long[words];
            bytes.asLongBuffer().get(block);
            blocks.add(block);
        }
        return holder.apply(blocks, count);
    }

    private static ByteBuffer withRoomFor(int words, ByteBuffer bytes) {
        return words * Long.BYTES <= bytes.capacity() ? bytes : ByteBuffer.allocate(words * Long.BYTES);
    }

    private static StateException corrupt() {
        return new StateException("it is corrupt. Restore a backup, or start afresh.");
    }
}
