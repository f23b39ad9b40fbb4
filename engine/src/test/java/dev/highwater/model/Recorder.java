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
import dev.highwater.model.Transcript.Judged;
import dev.highwater.model.Transcript.Watermark;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes down what a real filter reports, and holds it against the model. */
public final class Recorder implements Listener {
    private final Transcript transcript = new Transcript();
    private final List<Column> keyColumns;
    private final List<Column> orderColumns;
    private final List<Step> delivered = new ArrayList<>();
    private List<Step> withPayloads;

    /** Given steps, it also checks that each row carries what its step did. */
    public Recorder(Spec spec, List<Step> withPayloads) {
        keyColumns = spec.keys;
        orderColumns = Ranking.columns(spec.orders);
        this.withPayloads = withPayloads;
    }

    public static List<Object> read(List<Column> columns, Values values) {
        if (values == null) {
            return null;
        }
        List<Object> result = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            result.add(Ranking.canonical(columns.get(i), values.getObject(columns.get(i))));
        }
        return result;
    }

    public static void assertHolds(Snapshot snapshot, Model model) {
        Map<List<Object>, Model.Life> unmet = new HashMap<>(model.alive());
        List<Column> keys = snapshot.keyColumns();
        List<Column> orders = Ranking.columns(snapshot.orders());
        snapshot.forEachKey((key, maximum, seen) -> {
            Model.Life life = unmet.remove(read(keys, key));
            if (life == null
                    || !life.maximum().equals(read(orders, maximum))
                    || !life.seen().equals(BigInteger.valueOf(seen))) {
                throw new AssertionError(key + " was saved with " + maximum + ", seen at " + seen + ", not as " + life);
            }
        });
        assertThat(unmet).as("live keys that were not saved").isEmpty();
        assertThat(snapshot.keyCount()).isEqualTo(model.alive().size());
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

    /** Replaces the steps that rows are checked against. */
    public void expect(List<Step> steps) {
        withPayloads = steps;
    }

    /** Forgets what has been checked, so that a long stream can be checked a stretch at a time. */
    public void clear() {
        transcript.clear();
        delivered.clear();
    }

    public void assertMatches(Model model) {
        assertBegins(model.transcript);
        assertThat(transcript.stream.size()).as("items").isEqualTo(model.transcript.stream.size());
        new Reports(model.transcript, transcript).assertAllInTime();
    }

    /** For a filter that a fault has stopped somewhere on the model's way. */
    public void assertMatchesSoFar(Model model) {
        assertBegins(model.transcript);
        assertThat(transcript.stream.size()).as("items").isLessThanOrEqualTo(model.transcript.stream.size());
        new Reports(model.transcript, transcript).assertInTimeSoFar();
    }

    /** For a filter that has run from the start, and is flushed. */
    public static void assertCounts(Counters counters, Model model) {
        var counts = new Counts();
        counts.add(model.transcript);
        counts.assertMatch(counters, model);
    }

    private void assertBegins(Transcript expected) {
        for (int i = 0; i < Math.min(expected.stream.size(), transcript.stream.size()); i++) {
            if (!expected.stream.get(i).equals(transcript.stream.get(i))) {
                assertThat(transcript.stream.get(i)).as("item %d", i).isEqualTo(expected.stream.get(i));
            }
        }
    }
}
