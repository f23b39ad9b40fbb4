package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A filter's output: the part whose order is fixed, and each key's reports, which may trail it. */
public final class Transcript {
    public record Judged(
            List<Object> key,
            List<Object> order,
            Verdict verdict,
            boolean late,
            boolean restart,
            long watermark,
            List<Object> maximum,
            Column decidingColumn) {}

    public record Watermark(long value) {}

    /** A point by which every report that is due must have come. */
    public enum Barrier {
        FLUSH,
        RESET
    }

    /** The end of a key's life, reported when this many items of the stream had come. */
    public record Ending(boolean forgotten, List<Object> maximum, int position) {}

    public final List<Object> stream = new ArrayList<>();
    public final Map<List<Object>, List<Ending>> endings = new HashMap<>();

    public List<Judged> rows() {
        return stream.stream()
                .filter(Judged.class::isInstance)
                .map(Judged.class::cast)
                .toList();
    }

    public void clear() {
        stream.clear();
        endings.clear();
    }

    public void end(List<Object> key, List<Object> maximum, boolean forgotten) {
        endings.computeIfAbsent(key, unused -> new ArrayList<>()).add(new Ending(forgotten, maximum, stream.size()));
    }
}
