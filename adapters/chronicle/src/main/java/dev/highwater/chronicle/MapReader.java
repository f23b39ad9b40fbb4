package dev.highwater.chronicle;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import net.openhft.chronicle.algo.hashing.LongHashFunction;

/** Reads the entries of a file that {@link KeyMap} wrote, however its writer stopped. It never writes. */
final class MapReader implements Closeable {
    // Chronicle cannot read a killed writer's file until it has repaired it in place. That repair takes each entry out
    // of its index before putting it back, so a second kill can lose a key. Reading the index directly needs no repair:
    // it heeds no lock or counter, an entry is indexed only once it is written, and a removal that was cut short
    // leaves a neighbour indexed twice but none missing.
    //
    // Chronicle's layout, little-endian:
    //
    //   file     | xxHash 8 | length 4 | header text | to 64 n | global state | segment headers | segments |
    //   segment  | index | counters 64 | free list | chunks |
    //   index    slots of (first chunk << key bits | hash), or 0 for none
    //   entry    | key size | key | value size | value |, with sizes in groups of 7 bits

    private static final int HEADER_LENGTH_AT = 8;
    private static final int HEADER_AT = 12;
    private static final int MAX_HEADER_BYTES = 16 * 1024;
    private static final int LINE_BYTES = 64;

    /** Where the global state keeps the offset of the segment headers. */
    private static final int SEGMENT_HEADERS_POINTER_AT = 21;

    private final String name;
    private final RandomAccessFile file;
    private final CRC32C crc = new CRC32C();

    private long unreadable;

    interface EntryVisitor {
        /** Returns whether to go on. The buffers are valid during the call. */
        boolean visit(ByteBuffer key, ByteBuffer value);
    }

    MapReader(Path path) throws IOException {
        name = path.getFileName().toString();
        if (!Files.exists(path)) {
            throw Refusal.damaged(name + " is missing");
        }
        file = new RandomAccessFile(path.toFile(), "r");
    }

    /** Visits each whole entry, one of them perhaps twice. Returns false if the visitor stopped it. */
    boolean forEach(EntryVisitor visitor) throws IOException {
        Geometry geometry = readGeometry();
        byte[] bytes = new byte[geometry.segmentBytes];
        ByteBuffer key = ByteBuffer.wrap(bytes);
        ByteBuffer value = ByteBuffer.wrap(bytes);
        for (int i = 0; i < geometry.segments; i++) {
            ByteBuffer segment = read(geometry.segmentsAt + (long) i * geometry.segmentBytes, bytes);
            for (int at = 0; at < geometry.indexBytes; at += geometry.slotBytes) {
                long slot = geometry.slotBytes == Long.BYTES
                        ? segment.getLong(at)
                        : Integer.toUnsignedLong(segment.getInt(at));
                if (slot == 0) {
                    continue;
                }
                if (!frameEntry(bytes, geometry.entryAt(slot), key, value)) {
                    unreadable++;
                } else if (!visitor.visit(key, value)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** How many entries have been passed over as torn. */
    long unreadable() {
        return unreadable;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private Geometry readGeometry() throws IOException {
        int length = read(0, new byte[HEADER_AT]).getInt(HEADER_LENGTH_AT);
        if (length <= 0 || length > MAX_HEADER_BYTES) {
            throw Refusal.damaged(name + " is not a Chronicle Map");
        }
        byte[] header = new byte[HEADER_AT + length];
        long expected = read(0, header).getLong(0);
        long hash = LongHashFunction.xx_r39().hashBytes(header, HEADER_LENGTH_AT, Integer.BYTES + length);
        if (hash != expected) {
            throw Refusal.damaged("the header of " + name + " fails its checksum");
        }
        String text = new String(header, HEADER_AT, length, StandardCharsets.UTF_8);
        int globalStateAt = (header.length + LINE_BYTES - 1) / LINE_BYTES * LINE_BYTES;
        long segmentHeadersAt =
                Integer.toUnsignedLong(read(globalStateAt + SEGMENT_HEADERS_POINTER_AT, new byte[Integer.BYTES])
                        .getInt(0));
        int segments = field(text, "actualSegments");
        return new Geometry(
                segments,
                segmentHeadersAt + (long) segments * field(text, "segmentHeaderSize"),
                field(text, "tierSize"),
                field(text, "tierHashLookupInnerSize"),
                field(text, "tierHashLookupSlotSize"),
                field(text, "tierHashLookupKeyBits"),
                field(text, "tierHashLookupOuterSize")
                        + LINE_BYTES
                        + field(text, "tierFreeListOuterSize")
                        + field(text, "tierEntrySpaceInnerOffset"),
                field(text, "chunkSize"));
    }

    private int field(String header, String field) throws Refusal {
        Matcher matcher = Pattern.compile("\\b" + field + ": (\\d{1,10})\\b").matcher(header);
        if (!matcher.find() || Long.parseLong(matcher.group(1)) > Integer.MAX_VALUE) {
            throw Refusal.damaged("the header of " + name + " has no usable " + field);
        }
        return Integer.parseInt(matcher.group(1));
    }

    /** Points the two views of a segment at an entry, and returns whether it is whole. */
    private boolean frameEntry(byte[] segment, long at, ByteBuffer key, ByteBuffer value) {
        if (!frame(segment, at, key) || !frame(segment, key.limit(), value) || value.remaining() < Integer.BYTES) {
            return false;
        }
        int end = value.limit() - Integer.BYTES;
        int expected = value.getInt(end);
        value.limit(end);
        crc.reset();
        crc.update(segment, key.position(), key.remaining());
        crc.update(segment, value.position(), value.remaining());
        return expected == (int) crc.getValue();
    }

    /** Points a view at the bytes that follow a size, and returns whether they lie within the segment. */
    private static boolean frame(byte[] segment, long sizeAt, ByteBuffer view) {
        long size = 0;
        for (int i = 0; i < Integer.BYTES && sizeAt >= 0 && sizeAt < segment.length - i; i++) {
            int at = (int) sizeAt + i;
            size |= (segment[at] & 0x7FL) << (7 * i);
            if (segment[at] >= 0) {
                long end = at + 1L + size;
                if (end > segment.length) {
                    return false;
                }
                view.limit((int) end).position(at + 1);
                return true;
            }
        }
        return false;
    }

    private ByteBuffer read(long at, byte[] into) throws IOException {
        if (at + into.length > file.length()) {
            throw Refusal.damaged(name + " is truncated");
        }
        file.seek(at);
        file.readFully(into);
        return ByteBuffer.wrap(into).order(ByteOrder.LITTLE_ENDIAN);
    }

    private record Geometry(
            int segments,
            long segmentsAt,
            int segmentBytes,
            int indexBytes,
            int slotBytes,
            int keyBits,
            int chunksAt,
            int chunkBytes) {
        long entryAt(long slot) {
            return chunksAt + (slot >>> keyBits) * chunkBytes;
        }
    }
}
