package dev.highwater.chronicle;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.highwater.internal.format.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.agrona.BufferUtil;

/** The file that makes a write atomic: each change is whole here before the map is touched. Allocates nothing. */
final class RedoLog implements AutoCloseable {
    // Big-endian. A field is a 4-byte length and that many bytes. A CRC-32C covers the rest of its part.
    //
    //   preamble   | magic 8 | version 4 | crc 4 | generation 8 | header field | progress field | zeros to 4 KiB n |
    //   two slots  | sequence 8 | crc 4 | length 4 | kind 4 | progress field | key field | value field | unused |
    //
    // Changes take the slots in turn, so the last whole one is never overwritten. The preamble is synced once and not
    // written again: its progress is the fallback if a power cut tears both slots.

    /** Holds the progress of 1,024 partitions with full policy states, and a key and a value of 64 KiB each. */
    static final int SLOT_BYTES = 512 * 1024;

    static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private static final byte[] MAGIC = "HWCHRON\n".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 1;
    private static final int PAGE_BYTES = 4096;

    private static final int VERSION_AT = 8;
    private static final int PREAMBLE_CRC_AT = 12;
    private static final int GENERATION_AT = 16;

    private static final int CRC_AT = 8;
    private static final int LENGTH_AT = 12;
    private static final int KIND_AT = 16;
    private static final int PROGRESS_AT = 20;

    private final MappedByteBuffer slots;
    private final ByteBuffer draft = ByteBuffer.allocate(SLOT_BYTES);
    private final CRC32C crc = new CRC32C();

    private int progressEnd;
    private long sequence;

    /** What a log says: which map goes with it, the filter's header, the last change, and the progress before that. */
    record Contents(long generation, ByteBuffer header, Change last, ByteBuffer earlierProgress) {
        Contents withoutLast() {
            return new Contents(generation, header, Change.advanceTo(earlierProgress), earlierProgress);
        }
    }

    /** Maps a file that {@link #create} made with this progress. */
    RedoLog(Path file, ByteBuffer progress) throws IOException {
        try (var channel = FileChannel.open(file, READ, WRITE)) {
            slots = channel.map(FileChannel.MapMode.READ_WRITE, channel.size() - 2 * SLOT_BYTES, 2 * SLOT_BYTES);
        }
        setProgress(progress);
    }

    /** Writes every byte and syncs, so that a full disk shows now and not as a fault in the mapping. */
    static void create(Path file, long generation, ByteBuffer header, ByteBuffer progress) throws IOException {
        int used = GENERATION_AT + Long.BYTES + 2 * Integer.BYTES + header.remaining() + progress.remaining();
        int preambleBytes = (used + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
        ByteBuffer out = ByteBuffer.allocate(preambleBytes + 2 * SLOT_BYTES);
        out.put(MAGIC).putInt(VERSION).putInt(0).putLong(generation);
        putField(out, header);
        putField(out, progress);
        out.putInt(PREAMBLE_CRC_AT, checksum(new CRC32C(), out, GENERATION_AT, preambleBytes));
        Disk.sync(Files.write(file, out.array()));
    }

    static Contents read(Path file) throws IOException {
        ByteBuffer in = readKnownVersion(file);
        int preambleBytes = in.limit() - 2 * SLOT_BYTES;
        if (preambleBytes < PAGE_BYTES
                || in.getInt(PREAMBLE_CRC_AT) != checksum(new CRC32C(), in, GENERATION_AT, preambleBytes)) {
            throw Refusal.damaged(file.getFileName() + " is truncated or fails its checksum");
        }
        long generation = in.position(GENERATION_AT).getLong();
        ByteBuffer header = getField(in);
        Change last = Change.advanceTo(getField(in));
        ByteBuffer earlierProgress = last.progress();
        List<ByteBuffer> changes = Stream.of(
                        in.slice(preambleBytes, SLOT_BYTES), in.slice(preambleBytes + SLOT_BYTES, SLOT_BYTES))
                .filter(slot -> slot.getLong(0) > 0 && isWhole(slot))
                .sorted(Comparator.comparingLong(slot -> slot.getLong(0)))
                .toList();
        for (ByteBuffer slot : changes) {
            earlierProgress = last.progress();
            last = new Change(slot.position(KIND_AT).getInt(), getField(slot), getField(slot), getField(slot));
        }
        return new Contents(generation, header, last, earlierProgress);
    }

    /** Sets the progress that changes carry from now on. */
    void setProgress(ByteBuffer progress) {
        putField(draft.position(PROGRESS_AT), progress);
        progressEnd = draft.position();
    }

    /** The change counts from the moment its sequence number is stored, which is one aligned write. */
    void append(int kind, ByteBuffer key, ByteBuffer value) {
        putField(draft.position(progressEnd), key);
        putField(draft, value);
        int length = draft.position();
        draft.putLong(0, ++sequence).putInt(LENGTH_AT, length).putInt(KIND_AT, kind);
        draft.putInt(CRC_AT, slotChecksum(crc, draft, length));

        int slot = (int) (sequence & 1) * SLOT_BYTES;
        VarHandle.storeStoreFence();
        slots.put(slot + CRC_AT, draft.array(), CRC_AT, length - CRC_AT);
        VarHandle.storeStoreFence();
        slots.putLong(slot, sequence);
        VarHandle.storeStoreFence();
    }

    void sync() {
        slots.force();
    }

    @Override
    public void close() {
        BufferUtil.free(slots);
    }

    private static ByteBuffer readKnownVersion(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(PREAMBLE_CRC_AT);
            if (start.length < PREAMBLE_CRC_AT || !Arrays.equals(start, 0, VERSION_AT, MAGIC, 0, VERSION_AT)) {
                throw Refusal.damaged(file.getFileName() + " is not a Highwater redo log");
            }
            int version = ByteBuffer.wrap(start).getInt(VERSION_AT);
            if (version != VERSION) {
                throw new Refusal("it has format version " + version + ", and this release reads version " + VERSION
                        + ". Open it with the release that wrote it, or a later one.");
            }
        }
        return ByteBuffer.wrap(Files.readAllBytes(file));
    }

    private static boolean isWhole(ByteBuffer slot) {
        int length = slot.getInt(LENGTH_AT);
        return length > PROGRESS_AT
                && length <= SLOT_BYTES
                && slot.getInt(CRC_AT) == slotChecksum(new CRC32C(), slot, length);
    }

    private static int slotChecksum(CRC32C crc, ByteBuffer slot, int length) {
        crc.reset();
        crc.update(slot.array(), slot.arrayOffset(), CRC_AT);
        return checksum(crc, slot, LENGTH_AT, length);
    }

    private static int checksum(CRC32C crc, ByteBuffer bytes, int from, int to) {
        crc.update(bytes.array(), bytes.arrayOffset() + from, to - from);
        return (int) crc.getValue();
    }

    private static void putField(ByteBuffer out, ByteBuffer field) {
        int length = field.remaining();
        out.putInt(length).put(out.position(), field, field.position(), length);
        out.position(out.position() + length);
    }

    private static ByteBuffer getField(ByteBuffer in) {
        int length = in.getInt();
        ByteBuffer field = in.slice(in.position(), length);
        in.position(in.position() + length);
        return field;
    }
}
