package dev.highwater.tools.profile.measure;

import dev.highwater.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The course of a feed, in a few hundred slices of equally many rows. Neighbours merge as the rows grow. */
public final class Trace {
    /** A row that did not pass. */
    public record Drop(long row, long time, long behind) {}

    /** How many keys had been silent for less than each {@linkplain Spans#ROUND round} duration, at one row. */
    public static final class Census {
        public final long row;
        private final long[] keys = new long[Spans.ROUND.length + 1];

        private Census(long row) {
            this.row = row;
        }

        /** Interpolated between round durations. */
        public long silentLessThan(long nanos) {
            int rung = Spans.rung(nanos);
            if (rung == 0 || rung == Spans.ROUND.length) {
                return keys[rung];
            }
            long below = Spans.ROUND[rung - 1];
            double part = (double) (nanos - below) / (double) (Spans.ROUND[rung] - below);
            return keys[rung - 1] + Math.round(part * (double) (keys[rung] - keys[rung - 1]));
        }
    }

    /** Some consecutive rows. */
    public static final class Slice {
        /** For each verdict, the drop that was furthest behind. */
        public final Map<Verdict, Drop> drops = new EnumMap<>(Verdict.class);

        long lastRow;
        long earliest = Long.MAX_VALUE;
        long latest = Long.MIN_VALUE;
        long watermark;
        long behind;
        long alive;

        public long lastRow() {
            return lastRow;
        }

        public long earliest() {
            return earliest;
        }

        public long latest() {
            return latest;
        }

        public long watermark() {
            return watermark;
        }

        public long behind() {
            return behind;
        }

        public long alive() {
            return alive;
        }

        private void absorb(Slice next) {
            next.drops.forEach((verdict, drop) -> addDrop(verdict, drop.row(), drop.time(), drop.behind()));
            lastRow = next.lastRow;
            earliest = Math.min(earliest, next.earliest);
            latest = Math.max(latest, next.latest);
            watermark = next.watermark;
            behind = Math.max(behind, next.behind);
            alive = Math.max(alive, next.alive);
        }

        private void addDrop(Verdict verdict, long row, long time, long behind) {
            Drop worst = drops.get(verdict);
            if (worst == null || behind > worst.behind()) {
                drops.put(verdict, new Drop(row, time, behind));
            }
        }
    }

    private static final int MAX_SLICES = 640;

    /** A census looks at every key, so it waits until that is no more than this many looks for each row. */
    private static final int LOOKS_PER_ROW = 1;

    private final Subject subject;
    private final KeySample keys;
    private final List<Slice> slices = new ArrayList<>();
    private final List<Census> censuses = new ArrayList<>();
    private final Census peaks = new Census(0);
    private long sliceRows = 1;
    private long rows;
    private long rowsAtCensus;

    Trace(Subject subject, KeySample keys) {
        this.subject = subject;
        this.keys = keys;
    }

    /** The verdict is null for a row whose key is not followed. */
    void add(Arrival row, @Nullable Verdict verdict, long alive) {
        if (isBetweenSlices()) {
            startSlice();
        }
        rows++;
        Slice slice = slices.get(slices.size() - 1);
        slice.lastRow = row.number;
        slice.watermark = row.watermark;
        slice.behind = Math.max(slice.behind, row.behind);
        slice.alive = Math.max(slice.alive, alive);
        if (verdict != Verdict.FUTURE && !row.isStray) {
            slice.earliest = Math.min(slice.earliest, row.time);
            slice.latest = Math.max(slice.latest, row.time);
        }
        if (verdict != null && verdict != Verdict.PASS) {
            slice.addDrop(verdict, row.number, row.time, row.behind);
        }
        if (subject.isTimed()
                && isBetweenSlices()
                && (rows - rowsAtCensus) * LOOKS_PER_ROW >= keys.followed().size()) {
            takeCensus(row);
        }
    }

    /** The rows of a slice are a power of two. */
    private boolean isBetweenSlices() {
        return (rows & (sliceRows - 1)) == 0;
    }

    void forgetTimes() {
        for (Slice slice : slices) {
            slice.earliest = Long.MAX_VALUE;
            slice.latest = Long.MIN_VALUE;
            slice.behind = 0;
        }
    }

    private void startSlice() {
        if (slices.size() == MAX_SLICES) {
            for (int i = 0; i < MAX_SLICES / 2; i++) {
                slices.get(i).absorb(slices.remove(i + 1));
            }
            sliceRows *= 2;
        }
        slices.add(new Slice());
    }

    private void takeCensus(Arrival row) {
        rowsAtCensus = rows;
        Census census = new Census(row.number);
        for (History key : keys.followed()) {
            if (key.seen != Arrival.NONE) {
                long silence = Math.min(subject.nanosBetween(key.seen, row.front), Long.MAX_VALUE - 1);
                census.keys[Spans.rung(silence + 1)] += key.weight;
            }
        }
        long sum = 0;
        for (int rung = 0; rung < census.keys.length; rung++) {
            sum += census.keys[rung];
            census.keys[rung] = sum;
            peaks.keys[rung] = Math.max(peaks.keys[rung], sum);
        }
        if (censuses.size() == MAX_SLICES) {
            for (int i = 0; i < MAX_SLICES / 2; i++) {
                censuses.remove(i);
            }
        }
        censuses.add(census);
    }

    public List<Slice> slices() {
        return slices;
    }

    public long sliceRows() {
        return sliceRows;
    }

    public List<Census> censuses() {
        return censuses;
    }

    /** The highest counts of any census. */
    public Census peaks() {
        return peaks;
    }
}
