package dev.highwater.chronicle;

import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a filter's state in a persisted Chronicle Map, for a process that cannot replay its feed:
 *
 * <pre>{@code
 * OrderFilter.builder(rule).store(ChronicleStore.at(directory)).build()
 * }</pre>
 *
 * <p>State is stored before a row is delivered. After {@code kill -9} the store reopens by itself as it was after some
 * prefix of the rows that includes every delivered row. Rows still in an engine's ring, and the one being delivered,
 * can be lost. Only opening, growing and closing wait for the disk, so a power cut can lose any change made since.
 *
 * <p>The rule must have a {@linkplain Rule.Builder#maxKeys key limit}, which sizes the file. One filter at a time can
 * have a directory open, and only that filter should call the methods of {@link Store}. A row allocates nothing, unless
 * unusually long values make the file grow. Opening names any JVM flag that Chronicle lacks, and turns Chronicle's
 * usage reporting off for the whole JVM.
 */
public final class ChronicleStore implements Store {
    private final Path directory;

    private @Nullable OpenStore open;

    private ChronicleStore(Path directory) {
        this.directory = directory;
    }

    /** The store in a directory of its own on a local disk. Building the filter opens it, and creates it if need be. */
    public static ChronicleStore at(Path directory) {
        return new ChronicleStore(Objects.requireNonNull(directory, "directory"));
    }

    @Override
    public void open(Rule rule) {
        ChronicleRuntime.prepare();
        onDisk("open", () -> open = OpenStore.open(directory, MapSize.of(rule)));
    }

    @Override
    public byte @Nullable [] header() {
        return store().header();
    }

    @Override
    public byte[] progress() {
        onDisk("open", store()::load);
        return store().progress();
    }

    @Override
    public void forEach(BiConsumer<ByteBuffer, ByteBuffer> visitor) {
        onDisk("open", () -> {
            store().load();
            store().forEach(visitor);
        });
    }

    @Override
    public void begin(byte[] header, ByteBuffer progress) {
        onDisk("open", () -> {
            store().load();
            store().commit(ByteBuffer.wrap(header), progress);
        });
    }

    @Override
    public void advance(ByteBuffer progress) {
        store().advance(progress);
    }

    @Override
    public void put(ByteBuffer progress, ByteBuffer key, ByteBuffer value) {
        if (!store().put(progress, key, value)) {
            onDisk("grow", store()::grow);
        }
    }

    @Override
    public void remove(ByteBuffer key) {
        store().remove(key);
    }

    @Override
    public void clear(ByteBuffer progress) {
        store().clear(progress);
    }

    @Override
    public void close() {
        OpenStore closing = open;
        open = null;
        if (closing != null) {
            onDisk("close", closing::close);
        }
    }

    @Override
    public String toString() {
        return "the Chronicle store at " + directory;
    }

    private OpenStore store() {
        if (open == null) {
            throw new IllegalStateException(this + " is not open");
        }
        return open;
    }

    /** Sets a pending interrupt aside meanwhile, since it would close any channel that the work touched. */
    private void onDisk(String verb, DiskWork work) {
        boolean interrupted = Thread.interrupted();
        try {
            work.run();
        } catch (Refusal e) {
            throw new StateException("cannot " + verb + " " + this + ": " + e.getMessage(), e);
        } catch (IOException | UncheckedIOException e) {
            throw new StateException(
                    "cannot " + verb + " " + this + ": " + e + ". Check its permissions and the free disk space.", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private interface DiskWork {
        void run() throws IOException;
    }
}
