package dev.highwater.model;

import dev.highwater.model.Transcript.Barrier;
import dev.highwater.model.Transcript.Ending;
import dev.highwater.model.Transcript.Judged;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds a filter's reports of ended lives against the model's. A report comes no sooner than its cause, and no later than
 * the key's next row or the next barrier.
 */
final class Reports {
    private final Transcript expected;
    private final Transcript actual;

    // Positions in the stream, in ascending order. Only keys that are due a report have their rows listed.
    private final Map<List<Object>, List<Integer>> rowsOfKey = new HashMap<>();
    private final List<Integer> barriers = new ArrayList<>();

    Reports(Transcript expected, Transcript actual) {
        this.expected = expected;
        this.actual = actual;
        expected.endings.keySet().forEach(key -> rowsOfKey.put(key, new ArrayList<>()));
        for (int i = 0; i < expected.stream.size(); i++) {
            Object item = expected.stream.get(i);
            List<Integer> positions =
                    item instanceof Judged row ? rowsOfKey.get(row.key()) : item instanceof Barrier ? barriers : null;
            if (positions != null) {
                positions.add(i);
            }
        }
    }

    void assertAllInTime() {
        assertInTime(true);
    }

    /** Lets a report be missing if the filter's stream ends before it is overdue. */
    void assertInTimeSoFar() {
        assertInTime(false);
    }

    private void assertInTime(boolean whole) {
        actual.endings.forEach((key, got) -> {
            if (!expected.endings.containsKey(key)) {
                throw mismatch(key, got, List.of());
            }
        });
        expected.endings.forEach((key, due) -> {
            List<Ending> got = actual.endings.getOrDefault(key, List.of());
            List<Integer> rows = rowsOfKey.get(key);
            boolean same = got.size() == due.size()
                    || (!whole && got.size() < due.size() && actual.stream.size() <= latest(due.get(got.size()), rows));
            for (int i = 0; same && i < got.size(); i++) {
                same = agrees(got.get(i), due.get(i), rows);
            }
            if (!same) {
                throw mismatch(key, got, due);
            }
        });
    }

    private boolean agrees(Ending got, Ending due, List<Integer> rows) {
        return got.forgotten() == due.forgotten()
                && got.maximum().equals(due.maximum())
                && got.position() >= due.position()
                && got.position() <= latest(due, rows);
    }

    private int latest(Ending due, List<Integer> rows) {
        int first = due.position();
        return due.forgotten() ? first : Math.min(nextOf(barriers, first), nextOf(rows, first));
    }

    private int nextOf(List<Integer> positions, int from) {
        int found = Collections.binarySearch(positions, from);
        int index = found < 0 ? ~found : found;
        return index < positions.size() ? positions.get(index) : expected.stream.size();
    }

    private static AssertionError mismatch(List<Object> key, List<Ending> got, List<Ending> due) {
        return new AssertionError("key " + key + " was reported as " + got + ", and was due as " + due);
    }
}
