package dev.highwater.chronicle;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A store between its opening and its closing. */
final class OpenStore implements Closeable {
    // A generation is a map and the redo log that names it. A write goes to the log and then to the map, so whenever
    // the process dies, the map with the log's last change laid over it is the state after some call.
    //
    // A generation is never reopened. Creating, recovering, resizing and growing are one procedure: build the next
    // generation beside this one, sync it, and rename its log over the old. A kill before the rename changes nothing.

    private final StoreDirectory directory;
    private final MapSize size;

    /** The committed generation as it was when last read, or null for a new store. */
    private RedoLog.@Nullable Contents saved;

    private @Nullable KeyMap keys;

    /** Null until the generation of {@link #keys} is committed. */
    private @Nullable RedoLog log;

    /** Whether the map has all that the log has. */
    private boolean settled;

    private OpenStore(StoreDirectory directory, MapSize size, RedoLog.@Nullable Contents saved) {
        this.directory = directory;
        this.size = size;
        this.saved = saved;
    }

    static OpenStore open(Path path, MapSize size) throws IOException {
        StoreDirectory directory = StoreDirectory.acquire(path);
        try {
            return new OpenStore(
                    directory, size, Files.notExists(directory.log()) ? null : RedoLog.read(directory.log()));
        } catch (IOException | RuntimeException | Error e) {
            directory.close();
            throw e;
        }
    }

    byte @Nullable [] header() {
        return saved == null ? null : bytesOf(saved.header());
    }

    /** Final only after {@link #load}, which may leave out the last change. */
    byte[] progress() {
        return bytesOf(Objects.requireNonNull(saved).last().progress());
    }

    /** Builds the next generation's map, unless that is done. Opening leaves it until the rule is accepted. */
    void load() throws IOException {
        if (keys != null) {
            return;
        }
        try {
            build(size);
        } catch (IOException noRoom) {
            // The change that the map could not grow for may still not fit. Its row was never delivered, so it can go.
            if (saved == null || !Recovery.missedTheMap(directory.map(saved.generation()), saved.last())) {
                throw noRoom;
            }
            saved = saved.withoutLast();
            build(size);
        }
    }

    void forEach(BiConsumer<ByteBuffer, ByteBuffer> visitor) throws IOException {
        try (var reader = new MapReader(directory.map(generation()))) {
            reader.forEach((key, value) -> {
                visitor.accept(key, value);
                return true;
            });
        }
    }

    void commit(ByteBuffer header, ByteBuffer progress) throws IOException {
        keys().sync();
        RedoLog.create(directory.nextLog(), generation(), header, progress);
        directory.commitGeneration(generation());
        log = new RedoLog(directory.log(), progress);
        settled = true;
    }

    void advance(ByteBuffer progress) {
        log().setProgress(progress);
        log().append(Change.ADVANCE, RedoLog.NOTHING, RedoLog.NOTHING);
    }

    /** Returns false if the change is in the log only, and the store must {@link #grow}. */
    boolean put(ByteBuffer progress, ByteBuffer key, ByteBuffer value) {
        settled = false;
        log().setProgress(progress);
        log().append(Change.PUT, key, value);
        settled = keys().put(key, value);
        return settled;
    }

    void remove(ByteBuffer key) {
        settled = false;
        if (log != null) {
            log.append(Change.REMOVE, key, RedoLog.NOTHING);
        }
        keys().remove(key);
        settled = true;
    }

    void clear(ByteBuffer progress) {
        settled = false;
        log().setProgress(progress);
        log().append(Change.CLEAR, RedoLog.NOTHING, RedoLog.NOTHING);
        keys().clear();
        settled = true;
    }

    /** Recovers, as if from a crash, into a map of twice the size. */
    void grow() throws IOException {
        MapSize larger = keys().size.doubled();
        unmap();
        RedoLog.Contents current = RedoLog.read(directory.log());
        saved = current;
        build(larger);
        commit(current.header(), current.last().progress());
    }

    @Override
    public void close() throws IOException {
        try (directory) {
            try {
                if (log != null && settled) {
                    seal(log);
                }
            } finally {
                unmap();
            }
            directory.abandonGeneration(generation());
        }
    }

    private void build(MapSize wanted) throws IOException {
        directory.startGeneration();
        Path file = directory.map(generation());
        keys = saved == null
                ? new KeyMap(file, wanted)
                : Recovery.rebuild(directory.map(saved.generation()), saved.last(), file, wanted);
    }

    /** The map reaches the disk before the log says that it has. */
    private void seal(RedoLog open) throws IOException {
        keys().sync();
        open.append(
                Change.CLOSE, RedoLog.NOTHING, ByteBuffer.allocate(Long.BYTES).putLong(0, keys().count()));
        open.sync();
    }

    private void unmap() {
        RedoLog oldLog = log;
        KeyMap oldKeys = keys;
        log = null;
        keys = null;
        if (oldLog != null) {
            oldLog.close();
        }
        if (oldKeys != null) {
            oldKeys.close();
        }
    }

    private static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }

    /** The generation being built or written. */
    private long generation() {
        return saved == null ? 1 : saved.generation() + 1;
    }

    private KeyMap keys() {
        return Objects.requireNonNull(keys, "the store is not loaded");
    }

    private RedoLog log() {
        return Objects.requireNonNull(log, "the store has not begun");
    }
}
