package dev.highwater.tools.feed;

import dev.highwater.Snapshot;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Outputs;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state that a run starts from, and where it goes afterwards. */
public final class StateFile implements AutoCloseable {
    private final Path name;
    private final @Nullable Outputs outputs;
    private final @Nullable FileChannel lock;

    private StateFile(Path name, @Nullable Outputs outputs, @Nullable FileChannel lock) {
        this.name = name;
        this.outputs = outputs;
        this.lock = lock;
    }

    /** A state that must exist and is never saved. */
    public static StateFile readOnly(Path name, Outputs outputs) {
        outputs.reserve("--from-state", name);
        return new StateFile(name, null, null);
    }

    /** A state for this run alone, which need not exist yet. It is saved with the outputs, after all of them. */
    public static StateFile lock(Path name, Outputs outputs) {
        // Saving replaces the file, so the lock is on a neighbour. That stays: deleting it would let two runs in.
        Path neighbour = Path.of(outputs.reserveToReplace("--state", name) + ".lock");
        try {
            FileChannel lock = FileChannel.open(neighbour, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!acquire(lock)) {
                lock.close();
                throw Failure.of(name + " is in use by another run. Wait for it to end, or name another state file.");
            }
            return new StateFile(name, outputs, lock);
        } catch (IOException e) {
            throw Failure.io(neighbour, "lock", e);
        }
    }

    private static boolean acquire(FileChannel lock) throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    /** Reads a snapshot, whoever wrote it. */
    public static Snapshot read(Path name) {
        try {
            return Snapshot.read(name);
        } catch (IOException e) {
            throw Failure.io(name, "read", e);
        }
    }

    Path name() {
        return name;
    }

    /** Returns null on the first run. */
    @Nullable
    Snapshot load() {
        return outputs != null && Files.notExists(name) ? null : read(name);
    }

    Memo memoOf(Snapshot snapshot) {
        Memo memo = Memo.decode(name, snapshot.position());
        if (memo == null) {
            throw Failure.of(name + " was saved by another program, whose position it holds. Name another state file.");
        }
        return memo;
    }

    void save(Memo memo, Function<byte[], Snapshot> snapshots) {
        if (outputs != null) {
            try {
                snapshots.apply(memo.encode()).writeTo(outputs.draftDurably(name));
            } catch (IOException e) {
                throw Failure.io(name, "write", e);
            }
        }
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw Failure.io(name, "unlock", e);
        }
    }
}
