package dev.highwater;

import dev.highwater.internal.KeyTable;
import dev.highwater.internal.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A filter's state at one point in its stream, with your position in the input. {@linkplain FilterBuilder#restore
 * Restore} it and replay from that position to get the verdicts of an unbroken run.
 *
 * <p>Immutable, so any thread may write it out while the filter goes on. It lives on the heap: 32 bytes for each key
 * with a one-word key and maximum.
 */
public final class Snapshot {
    final SavedRule rule;
    final byte[] timeline;
    final byte[] position;
    final SavedKeys keys;

    /** Receives the keys of a snapshot. */
    @FunctionalInterface
    public interface Visitor {
        /** Takes a key, its maximum, and the event time its silence counts from. The views are valid during the call. */
        void visit(Values key, Values maximum, long seen);
    }

    Snapshot(SavedRule rule, byte[] timeline, byte[] position, SavedKeys keys) {
        this.rule = rule;
        this.timeline = timeline;
        this.position = position;
        this.keys = keys;
    }

    /**
     * Reads a file that {@link #writeTo} wrote, in this or any earlier release.
     *
     * @throws StateException if it is truncated, corrupt, newer than this release, or not a snapshot
     * @throws IOException if it cannot be read
     */
    public static Snapshot read(Path file) throws IOException {
        return SnapshotFile.read(file);
    }

    /** Every key in the table must be alive. */
    static Snapshot capture(Rule rule, Timeline timeline, KeyTable table, byte[] position) {
        var saved = timeline.save(Timeline.newBuffer(rule));
        byte[] timelineBytes = new byte[saved.remaining()];
        saved.get(timelineBytes);

        var packer = new SavedKeys.Packer();
        var key = new Words();
        var maximum = new Words();
        table.forEach((segment, slot) -> {
            table.keys().read(segment, slot, key);
            table.maxima().read(segment, slot, maximum);
            rule.layout.key.trim(key);
            rule.layout.order.trim(maximum);
            packer.add(key, maximum, KeyTable.seen(segment, slot));
        });
        return new Snapshot(SavedRule.of(rule), timelineBytes, position, packer.finish());
    }

    /**
     * Replaces the file atomically, and syncs it to disk. After a crash it holds the old snapshot or this one. A
     * file should have one writer at a time.
     *
     * @throws IOException if it cannot be written; the old file is then untouched
     */
    public void writeTo(Path file) throws IOException {
        SnapshotFile.write(this, file);
    }

    /** A copy of the bytes given to {@link Commands#snapshot}. */
    public byte[] position() {
        return position.clone();
    }

    /** The rule that made the snapshot, in words. */
    public String description() {
        return rule.description();
    }

    /** That rule's key columns. */
    public List<Column> keyColumns() {
        return rule.layout().keyColumns();
    }

    /** That rule's order columns. */
    public List<Order> orders() {
        return rule.layout().orders();
    }

    /** The unit of the watermark and of the times that keys were seen. */
    public TimeUnit timeUnit() {
        return rule.unit();
    }

    /** The watermark, or {@link WatermarkPolicy#NONE}. */
    public long watermark() {
        return Timeline.savedWatermark(timeline);
    }

    /** The number of keys, all of them alive. */
    public long keyCount() {
        return keys.count;
    }

    /** Visits every key, in no set order. */
    public void forEachKey(Visitor visitor) {
        var key = new Words();
        var maximum = new Words();
        var keyView = new Values(rule.layout().key, key);
        var maximumView = new Values(rule.layout().order, maximum);
        keys.forEach(key, maximum, (unusedKey, unusedMaximum, seen) -> visitor.visit(keyView, maximumView, seen));
    }

    void restore(Rule into, Timeline intoTimeline, Keys intoKeys) {
        rule.requireCompatible(into);
        intoTimeline.restore(timeline, rule);
        keys.forEach(new Words(), new Words(), intoKeys::restore);
    }
}
