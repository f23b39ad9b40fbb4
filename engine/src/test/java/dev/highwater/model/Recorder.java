package dev.highwater.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.Counters;
import dev.highwater.Listener;
import dev.highwater.RowView;
import dev.highwater.Snapshot;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.model.Transcript.Barrier;
import dev.highwater.model.Transcript.Ending;
import dev.highwater.model.Transcript.Judged;
import dev.highwater.model.Transcript.Watermark;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Writes down what a real filter reports, and holds it against the model. */
public final class Recorder implements Listener {
    private final Transcript transcript = new Transcript();
    private final List<Column> keyColumns;
    private final List<Column> orderColumns;
    private final List<Step> withPayloads;
    private final List<Step> delivered = new ArrayList<>();

    /** Given steps, it also checks that each row carries what its step did. */
    public Recorder(Spec spec, List<Step> withPayloads) {
        keyColumns = spec.keys;
        orderColumns = Ranking.columns(spec.orders);
        this.withPayloads = withPayloads;
    }

    public static List<Object> read(List<Column> columns, Values values) {
        return values == null
                ? null
                : Ranking.canonical(
                        columns, columns.stream().map(values::getObject).toList());
    }

    public static void assertHolds(Snapshot snapshot, Model model) {
        Map<List<Object>, List<Object>> saved = new HashMap<>();
        snapshot.forEachKey((key, maximum, seen) -> saved.put(
                read(snapshot.keyColumns(), key),
                List.of(read(Ranking.columns(snapshot.orders()), maximum), BigInteger.valueOf(seen))));
        Map<List<Object>, List<Object>> alive = new HashMap<>();
        model.alive().forEach((key, life) -> alive.put(key, List.of(life.maximum(), life.seen())));
        assertThat(saved).isEqualTo(alive);
        assertThat(snapshot.keyCount()).isEqualTo(alive.size());
        assertThat(snapshot.watermark()).isEqualTo(model.watermark());
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        transcript.stream.add(new Judged(
                read(keyColumns, row),
                read(orderColumns, row),
                verdict,
                row.isLate(),
                row.isRestart(),
                row.watermark(),
                read(orderColumns, row.maximum()),
                row.decidingColumn()));
        if (!withPayloads.isEmpty()) {
            Step step = withPayloads.get((int) row.handle());
            byte[] payload = new byte[row.payload().capacity()];
            row.payload().getBytes(0, payload);
            if (!Arrays.equals(payload, step.payload()) || row.partition() != step.partition()) {
                throw new AssertionError("the payload or partition changed on the way: " + step);
            }
            delivered.add(step);
        }
    }

    @Override
    public void onWatermark(long watermark) {
        transcript.stream.add(new Watermark(watermark));
    }

    @Override
    public void onExpired(Values key, Values maximum) {
        transcript.end(read(keyColumns, key), read(orderColumns, maximum), false);
    }

    @Override
    public void onForgotten(Values key, Values maximum) {
        transcript.end(read(keyColumns, key), read(orderColumns, maximum), true);
    }

    @Override
    public void onReset() {
        transcript.stream.add(Barrier.RESET);
    }

    /** Notes that a flush, a snapshot or a close has returned. */
    public void flushed() {
        transcript.stream.add(Barrier.FLUSH);
    }

    /** The steps of the rows, in the order that they came. */
    public List<Step> delivered() {
        return delivered;
    }

    public void assertMatches(Model model) {
        List<Object> expected = model.transcript.stream;
        for (int i = 0; i < Math.min(expected.size(), transcript.stream.size()); i++) {
            if (!expected.get(i).equals(transcript.stream.get(i))) {
                assertThat(transcript.stream.get(i)).as("item %d", i).isEqualTo(expected.get(i));
            }
        }
        assertThat(transcript.stream).hasSameSizeAs(expected);
        assertThat(transcript.endings.keySet().equals(model.transcript.endings.keySet()))
                .as("the same keys are reported")
                .isTrue();
        assertReportsAreInTime(model.transcript);
    }

    /** For a filter that has run from the start, and is flushed. */
    public static void assertCounts(Counters counters, Model model) {
        List<Judged> rows = model.transcript.rows();
        for (Verdict verdict : Verdict.values()) {
            assertThat(counters.rows(verdict))
                    .as("%s", verdict)
                    .isEqualTo(count(rows, row -> row.verdict() == verdict));
        }
        List<Ending> endings =
                model.transcript.endings.values().stream().flatMap(List::stream).toList();
        assertThat(counters.rows()).isEqualTo(rows.size());
        assertThat(counters.lateKept()).isEqualTo(count(rows, row -> row.late() && row.verdict() != Verdict.LATE));
        assertThat(counters.restarts()).isEqualTo(count(rows, Judged::restart));
        assertThat(counters.keysForgotten()).isEqualTo(count(endings, Ending::forgotten));
        assertThat(counters.keysExpired()).isEqualTo(count(endings, ending -> !ending.forgotten()));
        assertThat(counters.resets()).isEqualTo(count(model.transcript.stream, Barrier.RESET::equals));
        assertThat(counters.keysHeld()).isEqualTo(model.alive().size());
        assertThat(counters.watermark()).isEqualTo(model.watermark());
    }

    /** A report comes no sooner than its cause, and no later than the key's next row or the next barrier. */
    private void assertReportsAreInTime(Transcript expected) {
        Map<List<Object>, TreeSet<Integer>> rowsOfKey = new HashMap<>();
        var barriers = new TreeSet<Integer>(List.of(expected.stream.size()));
        for (int i = 0; i < expected.stream.size(); i++) {
            if (expected.stream.get(i) instanceof Judged row) {
                rowsOfKey
                        .computeIfAbsent(row.key(), unused -> new TreeSet<>(List.of(Integer.MAX_VALUE)))
                        .add(i);
            } else if (expected.stream.get(i) instanceof Barrier) {
                barriers.add(i);
            }
        }
        expected.endings.forEach((key, due) -> {
            List<Ending> got = transcript.endings.get(key);
            boolean same = got.size() == due.size();
            for (int i = 0; same && i < due.size(); i++) {
                int first = due.get(i).position();
                int last = due.get(i).forgotten()
                        ? first
                        : Math.min(barriers.ceiling(first), rowsOfKey.get(key).ceiling(first));
                int allowed = Math.max(first, Math.min(last, got.get(i).position()));
                same = got.get(i)
                        .equals(new Ending(due.get(i).forgotten(), due.get(i).maximum(), allowed));
            }
            if (!same) {
                throw new AssertionError("key " + key + " was reported as " + got + ", and was due as " + due);
            }
        });
    }

    private static <T> long count(List<T> items, Predicate<T> condition) {
        return items.stream().filter(condition).count();
    }
}
