package dev.highwater.tools.feed;

import dev.highwater.Snapshot;
import dev.highwater.StateException;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Outputs;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state that a run starts from, and where it goes afterwards. */
public final class StateFile implements AutoCloseable {
    private final Path name;
    private final @Nullable Path from;
    private final @Nullable Duration interval;
    private final @Nullable Outputs outputs;
    private final @Nullable FileChannel lock;

    private StateFile(
            Path name,
            @Nullable Path from,
            @Nullable Duration interval,
            @Nullable Outputs outputs,
            @Nullable FileChannel lock) {
        this.name = name;
        this.from = from;
        this.interval = interval;
        this.outputs = outputs;
        this.lock = lock;
    }

    /** A state that must exist and is never saved. */
    public static StateFile readOnly(Path name, Outputs outputs) {
        outputs.reserve("--from-state", name);
        return new StateFile(name, name, null, null, null);
    }

    /**
     * A state for this run alone, which need not exist yet. It is saved with the outputs, after all of them.
     *
     * @param from a state to start from instead, which must exist
     * @param interval the time between checkpoints, if there are to be any
     */
    static StateFile lock(Path name, @Nullable Path from, @Nullable Duration interval, Outputs outputs) {
        if (from != null) {
            outputs.reserve("--from-state", from);
        }
        // Saving replaces the file, so the lock is on a neighbour. That stays: deleting it would let two runs in.
        Path neighbour = Path.of(outputs.reserveToReplace("--state", name) + ".lock");
        try {
            FileChannel lock = FileChannel.open(neighbour, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!acquire(lock)) {
                lock.close();
                throw Failure.of(name + " is in use by another run. Wait for it to end, or name another state file.");
            }
            return new StateFile(name, from, interval, outputs, lock);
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

    /** The file that the run starts from. */
    Path origin() {
        return from == null ? name : from;
    }

    @Nullable
    Duration checkpointInterval() {
        return interval;
    }

    /** Returns null on the first run. */
    @Nullable
    Snapshot load() {
        return from == null && Files.notExists(name) ? null : read(origin());
    }

    Memo memoOf(Snapshot snapshot) {
        Memo memo = Memo.decode(origin(), snapshot.position());
        if (memo == null) {
            throw Failure.of(
                    origin() + " was saved by another program, whose position it holds. Name another state file.");
        }
        return memo;
    }

    /** Writes the state that is to replace the file when the outputs are committed. */
    void save(Memo memo, Function<byte[], Snapshot> snapshots) {
        write(memo, snapshots, Outputs::draftDurably);
    }

    /** Replaces the file now. Every row so far must have been delivered. */
    void checkpoint(Memo memo, Function<byte[], Snapshot> snapshots) {
        write(memo, snapshots, Outputs::checkpoint);
    }

    private void write(Memo memo, Function<byte[], Snapshot> snapshots, Place place) {
        if (outputs != null) {
            try {
                snapshots.apply(memo.encode()).writeTo(place.find(outputs, name));
            } catch (IOException e) {
                throw Failure.io(name, "write", e);
            } catch (StateException e) {
                throw Failure.of(name + ": " + e.getMessage());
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

    private interface Place {
        Path find(Outputs outputs, Path name) throws IOException;
    }
}
