package dev.highwater;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.format.SavedRows;
import dev.highwater.internal.format.SavedState;
import dev.highwater.internal.format.SnapshotFile;
import dev.highwater.internal.time.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A filter's state at one point in its stream, with your position in the input. {@linkplain FilterBuilder#restore
 * Restore} it and replay from that position to get the verdicts of an unbroken run.
 *
 * <p>Immutable, so any thread may write it out while the filter goes on. It lives on the heap: 32 bytes for each key
 * with a one-word key and maximum, and a copy of each held row.
 */
public final class Snapshot {
    final SavedState state;

    /** Receives the keys of a snapshot. */
    @FunctionalInterface
    public interface Visitor {
        /** Takes a key, its maximum, and the event time its silence counts from. The views are valid during the call. */
        void visit(Values key, Values maximum, long seen);
    }

    Snapshot(SavedState state) {
        this.state = state;
    }

    /**
     * Reads a file that {@link #writeTo(Path)} wrote, in this or any earlier release.
     *
     * @throws StateException if it is truncated, corrupt, newer than this release, or not a snapshot
     * @throws IOException if it cannot be read
     */
    public static Snapshot read(Path file) throws IOException {
        return new Snapshot(SnapshotFile.read(file));
    }

    /**
     * Reads the same bytes from a stream, which is left open, just past the snapshot.
     *
     * @throws StateException if they are truncated, corrupt, newer than this release, or not a snapshot
     * @throws IOException if they cannot be read
     */
    public static Snapshot read(InputStream in) throws IOException {
        return new Snapshot(SnapshotFile.read(in));
    }

    /**
     * Replaces the file atomically, and syncs it to disk. After a crash it holds the old snapshot or this one. A
     * file should have one writer at a time.
     *
     * <p>A symbolic link is written through. The file keeps its POSIX permissions, and its owner and group as far as
     * this process may give them.
     *
     * @throws IOException if it cannot be written or synced; the file is then the old one, or this snapshot whole
     */
    public void writeTo(Path file) throws IOException {
        SnapshotFile.write(state, file);
    }

    /** Writes the bytes of that file to a stream, which is flushed and left open. */
    public void writeTo(OutputStream out) throws IOException {
        SnapshotFile.write(state, out);
    }

    /** A copy of the bytes given to {@link Commands#snapshot}. */
    public byte[] position() {
        return state.position().clone();
    }

    /** The rule that made the snapshot, in words. */
    public String description() {
        return state.rule().description();
    }

    /** That rule's key columns. */
    public List<Column> keyColumns() {
        return state.rule().key().columns();
    }

    /** That rule's order columns. */
    public List<Order> orders() {
        return state.rule().order().orders();
    }

    /** The unit of the watermark and of the times that keys were seen. */
    public TimeUnit timeUnit() {
        return state.rule().timing().unit();
    }

    /** The watermark, or {@link WatermarkPolicy#NONE}. */
    public long watermark() {
        return Timeline.savedWatermark(state.timeline());
    }

    /** The number of keys, all of them alive. */
    public long keyCount() {
        return state.keys().count;
    }

    /** The number of rows that were held back, which the filter that starts from this snapshot will deliver. */
    public long rowsHeld() {
        return state.rows().count;
    }

    /** The same state without those rows, for a source that will send them again. They are then judged as new. */
    public Snapshot withoutHeldRows() {
        return new Snapshot(
                new SavedState(state.rule(), state.timeline(), state.position(), state.keys(), SavedRows.NONE));
    }

    /** Visits every key, in no set order. One that has passed no row yet has nulls as its maximum. */
    public void forEachKey(Visitor visitor) {
        var life = new Entry(state.rule().key(), state.rule().order());
        var notes = new Notes();
        var keyView = new Values(life.key);
        var maximumView = new Values(life.order);
        state.keys().forEach((key, maximum, seen) -> {
            life.key.set(key);
            life.order.set(notes.takeFrom(maximum, life.order.tuple));
            visitor.visit(keyView, maximumView, seen);
        });
    }
}
