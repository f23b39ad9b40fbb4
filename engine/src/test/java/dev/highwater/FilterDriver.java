package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.highwater.model.Batches;
import dev.highwater.model.Model;
import dev.highwater.model.Ranking;
import dev.highwater.model.Recorder;
import dev.highwater.model.Rows;
import dev.highwater.model.Spec;
import dev.highwater.model.Step;
import dev.highwater.model.Transcript.Judged;
import java.util.ArrayList;
import java.util.List;

/** Drives an {@link OrderFilter} with rows, longs or arrays. */
final class FilterDriver extends Driver {
    private static final int LARGEST_BATCH = 200;
    private static final int LARGEST_OFFSET = 2;

    private final Row row = rule.newRow();
    private final long[][] columns = new long[3][LARGEST_OFFSET + LARGEST_BATCH];
    private final boolean[] passed = new boolean[LARGEST_OFFSET + LARGEST_BATCH];

    /** For each row its verdict, or from arrays only whether it passed. */
    private final List<Object> returned = new ArrayList<>();

    private OrderFilter filter;
    private long clock;

    FilterDriver(Entrance entrance, Spec spec, long seed, Trap trap, Coverage coverage) {
        super(entrance, spec, seed, trap, coverage);
    }

    @Override
    List<Step> open(Origin origin, long clock) {
        OrderFilter.Builder builder =
                configure(OrderFilter.builder(rule), origin).clock(() -> this.clock);
        filter = (entrance.hasListener() ? builder.listener(listener) : builder).build();
        return List.of();
    }

    @Override
    void send(List<Step> steps) {
        for (int i = 0; i < steps.size(); ) {
            Step step = steps.get(i);
            if (step.kind() == Step.Kind.ROW && isTimeForInvalidRow(random)) {
                clock = Long.MAX_VALUE;
                refusalOf(() -> filter.offer(fillInPart(rule, row, step)), coverage);
            }
            clock = step.clock();
            if (step.kind() == Step.Kind.ROW) {
                i += offer(steps, i);
            } else {
                command(step);
                i++;
            }
        }
    }

    @Override
    Snapshot snapshot(long clock, byte[] position) {
        this.clock = clock;
        return filter.snapshot(position);
    }

    @Override
    Counters counters() {
        return filter.counters();
    }

    @Override
    void audit() {
        Audit.check(filter, false);
    }

    @Override
    void closeAfterFault(RuntimeException thrown) {
        assertThat(thrown).isSameAs(trap.fault);
        assertThatIllegalStateException().isThrownBy(filter::forgetAll).withCause(trap.fault);
        filter.close();
    }

    @Override
    void close() {
        filter.close();
    }

    @Override
    void lookUp(Step step, Model model) {
        Model.Life life = model.alive().get(Ranking.canonical(spec.keys, step.key()));
        assertThat(Recorder.read(Ranking.columns(spec.orders), filter.maximumOf(Rows.key(rule, step))))
                .isEqualTo(life == null ? null : life.maximum());
    }

    @Override
    void assertReturned(Model model, boolean whole) {
        int rows = 0;
        for (Object item : model.transcript.stream) {
            if (item instanceof Judged judged && (whole || rows < returned.size())) {
                Object expected =
                        entrance.isArrays() ? (Object) judged.verdict().passed() : judged.verdict();
                Object actual = returned.get(rows++);
                if (!expected.equals(actual)) {
                    throw new AssertionError("row " + rows + " returned " + actual + ", and was due as " + judged);
                }
            }
        }
        assertThat(returned.size()).as("verdicts returned").isEqualTo(rows);
        returned.clear();
    }

    /** Returns how many rows it took. */
    private int offer(List<Step> steps, int from) {
        if (entrance.isArrays()) {
            int count = Batches.size(spec, steps, from, 1 + random.nextInt(LARGEST_BATCH));
            offerArrays(steps.subList(from, from + count));
            return count;
        }
        Step step = steps.get(from);
        returned.add(
                entrance.takesRows()
                        ? filter.offer(Rows.fill(rule, row, step))
                        : filter.offer(
                                (Long) step.key().get(0), (Long) step.order().get(0), step.time()));
        return 1;
    }

    private void offerArrays(List<Step> batch) {
        int from = random.nextInt(LARGEST_OFFSET + 1);
        int to = from + batch.size();
        for (int i = from; i < to; i++) {
            Step step = batch.get(i - from);
            columns[0][i] = (Long) step.key().get(0);
            columns[1][i] = (Long) step.order().get(0);
            columns[2][i] = step.time();
        }
        int surplus = filter.offer(columns[0], columns[1], columns[2], passed, from, to);
        for (int i = from; i < to; i++) {
            returned.add(passed[i]);
            surplus -= passed[i] ? 1 : 0;
        }
        if (surplus != 0) {
            throw new AssertionError("the count of rows that passed is out by " + surplus);
        }
    }

    private void command(Step step) {
        if (step.kind() == Step.Kind.FLUSH) {
            filter.flush();
            recorder.flushed();
        } else if (step.kind() == Step.Kind.TICK && !spec.clockInRows) {
            filter.poll();
        } else {
            Rows.send(rule, filter, step);
        }
    }
}
