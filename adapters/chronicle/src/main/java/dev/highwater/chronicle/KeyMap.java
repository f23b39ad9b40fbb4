package dev.highwater.chronicle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.CRC32C;
import net.openhft.chronicle.bytes.BytesStore;
import net.openhft.chronicle.bytes.RandomDataInput;
import net.openhft.chronicle.hash.AbstractData;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ExternalMapQueryContext;
import net.openhft.chronicle.map.MapEntry;
import net.openhft.chronicle.map.VanillaChronicleMap;
import org.jspecify.annotations.Nullable;

/** A new persisted Chronicle Map, for writing. Each value ends in a CRC-32C of its key and itself. */
final class KeyMap implements AutoCloseable {
    final MapSize size;

    private final Path file;
    private final ChronicleMap<byte[], byte[]> map;
    private final ByteBuffer entry = ByteBuffer.allocate(RedoLog.SLOT_BYTES);
    private final Span keySpan = new Span(entry.array());
    private final Span valueSpan = new Span(entry.array());
    private final CRC32C crc = new CRC32C();

    /** Replaces the file. */
    KeyMap(Path file, MapSize size) throws IOException {
        this.file = file;
        this.size = size;
        Files.deleteIfExists(file);
        map = ChronicleMap.of(byte[].class, byte[].class)
                .name("highwater")
                .entries(size.segments() * size.entriesPerSegment())
                .actualSegments(size.segments())
                .entriesPerSegment(size.entriesPerSegment())
                .actualChunkSize(MapSize.CHUNK_BYTES)
                .actualChunksPerSegmentTier(size.chunksPerSegment())
                .averageKeySize(Long.BYTES)
                .averageValueSize(Long.BYTES)
                .allowSegmentTiering(false)
                .checksumEntries(false)
                .sparseFile(false)
                // The application's own shutdown hook may still be draining an engine into this map.
                .skipCloseOnExitHook(true)
                .createPersistedTo(file.toFile());
    }

    /** Returns false if there is no room, after which the map is good only to be read and closed. */
    boolean put(ByteBuffer key, ByteBuffer value) {
        setKey(key);
        int end = key.remaining() + value.remaining();
        entry.put(key.remaining(), value, value.position(), value.remaining());
        crc.reset();
        crc.update(entry.array(), 0, end);
        entry.putInt(end, (int) crc.getValue());
        valueSpan.cover(key.remaining(), value.remaining() + Integer.BYTES);
        try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(keySpan)) {
            query.writeLock().lock();
            MapEntry<byte[], byte[]> present = query.entry();
            if (present == null) {
                query.absentEntry().doInsert(valueSpan);
            } else {
                present.doReplaceValue(valueSpan);
            }
            return true;
        } catch (IllegalStateException | IllegalArgumentException e) {
            if (meansNoRoom(e)) {
                return false;
            }
            throw e;
        }
    }

    void remove(ByteBuffer key) {
        setKey(key);
        try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(keySpan)) {
            query.writeLock().lock();
            MapEntry<byte[], byte[]> present = query.entry();
            if (present != null) {
                present.doRemove();
            }
        }
    }

    void clear() {
        map.clear();
    }

    /** Waits for the disk. Syncing a file promises nothing for its mapped pages, so those go first. */
    void sync() throws IOException {
        // Chronicle ignores a failed msync, and Linux then reports the failure only to channels that were already open.
        try (var channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            ((VanillaChronicleMap<?, ?, ?>) map).msync();
            channel.force(true);
        }
    }

    long count() {
        return map.longSize();
    }

    @Override
    public void close() {
        map.close();
    }

    private void setKey(ByteBuffer key) {
        entry.put(0, key, key.position(), key.remaining());
        keySpan.cover(0, key.remaining());
    }

    /** Chronicle has no exception type for a full segment, or for an entry that is larger than one. */
    private static boolean meansNoRoom(RuntimeException e) {
        String message = String.valueOf(e.getMessage());
        return message.contains("extra segment tier") || message.contains("too large");
    }

    /** Part of an array. Chronicle's own views of arrays and buffers allocate on every use. */
    private static final class Span extends AbstractData<byte[]> {
        private final byte[] array;
        private final BytesStore<?, byte[]> bytes;

        private int offset;
        private int length;

        Span(byte[] array) {
            this.array = array;
            bytes = BytesStore.wrap(array);
        }

        void cover(int offset, int length) {
            this.offset = offset;
            this.length = length;
        }

        @Override
        public RandomDataInput bytes() {
            return bytes;
        }

        @Override
        public long offset() {
            return offset;
        }

        @Override
        public long size() {
            return length;
        }

        @Override
        public byte[] get() {
            return Arrays.copyOfRange(array, offset, offset + length);
        }

        @Override
        public byte[] getUsing(byte @Nullable [] using) {
            return get();
        }
    }
}
