package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.Verdict;
import dev.highwater.model.Transcript.Barrier;
import dev.highwater.model.Transcript.Judged;
import dev.highwater.model.Transcript.Watermark;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** The rule, step by step, with boxed values and plain collections. A key is reported the moment it dies. */
public final class Model {
    public record Life(List<Object> key, List<Object> maximum, BigInteger seen) {}

    private record Due(List<Object> key, BigInteger deadline) {}

    public final Transcript transcript = new Transcript();

    private final Spec spec;
    private final List<Column> orderColumns;
    private final ModelTime time;
    private final Map<List<Object>, Life> alive = new HashMap<>();

    /** When to look at each key again. By then it may have been renewed or forgotten. */
    private final Queue<Due> agenda = new PriorityQueue<>(Comparator.comparing(Due::deadline));

    private BigInteger reported = ModelTime.BEGINNING;

    public Model(Spec spec) {
        this(spec, new ModelTime(spec));
    }

    private Model(Spec spec, ModelTime time) {
        this.spec = spec;
        this.time = time;
        orderColumns = Ranking.columns(spec.orders);
    }

    public static Model after(Spec spec, List<Step> steps) {
        var model = new Model(spec);
        steps.forEach(model::apply);
        return model;
    }

    /**
     * A filter that starts from this one's saved state, under a compatible rule. Its transcript begins with the keys that
     * are dead under that rule. The key limit is not applied to the others.
     */
    public Model resumedUnder(Spec next) {
        var resumed = new Model(next, time.resumedUnder(next));
        resumed.reported = resumed.shownWatermark().max(ModelTime.BEGINNING);
        alive.values().forEach(resumed::put);
        resumed.reportWatermark();
        return resumed;
    }

    public void apply(Step step) {
        if (readsClock(step.kind())) {
            time.read(step.clock());
        }
        switch (step.kind()) {
            case ROW -> judge(step);
            case ANNOUNCE -> time.announce(step.partition(), step.time());
            case DECLARE -> time.declare(step.partition());
            case MARK_IDLE -> time.markIdle(step.partition());
            case REMOVE -> time.remove(step.partition());
            default -> {}
        }
        reportWatermark();
        switch (step.kind()) {
            case FORGET -> end(alive.get(Ranking.canonical(spec.keys, step.key())), true);
            case FORGET_ALL -> forgetAll();
            case RESET -> reset();
            case END_OF_INPUT -> endOfInput();
            case FLUSH, SNAPSHOT -> transcript.stream.add(Barrier.FLUSH);
            default -> {}
        }
    }

    private void judge(Step row) {
        List<Object> key = Ranking.canonical(spec.keys, row.key());
        List<Object> order = Ranking.canonical(orderColumns, row.order());
        BigInteger eventTime = spec.timed ? BigInteger.valueOf(row.time()) : ModelTime.BEGINNING;
        if (spec.maxAhead != null && eventTime.compareTo(time.clock.add(BigInteger.valueOf(spec.maxAhead))) > 0) {
            reportWatermark();
            transcript.stream.add(new Judged(key, order, Verdict.FUTURE, false, false, watermark(), null, null));
            return;
        }
        if (spec.timed) {
            time.report(row.partition(), eventTime);
        }
        reportWatermark();
        boolean late = eventTime.compareTo(time.watermark) < 0;
        if (late && spec.dropLate) {
            transcript.stream.add(new Judged(key, order, Verdict.LATE, true, false, watermark(), null, null));
            return;
        }
        BigInteger seen = eventTime.max(time.watermark);
        Life life = alive.get(key);
        if (life == null) {
            boolean full = spec.maxKeys != null && alive.size() >= spec.maxKeys;
            if (!full) {
                put(new Life(key, order, seen));
            }
            Verdict verdict = full ? Verdict.FULL : Verdict.PASS;
            transcript.stream.add(new Judged(key, order, verdict, late, false, watermark(), null, null));
            return;
        }
        int rank = 0;
        Column deciding = null;
        for (int i = 0; rank == 0 && i < order.size(); i++) {
            rank = Ranking.compare(
                    spec.orders.get(i), order.get(i), life.maximum().get(i));
            deciding = rank == 0 ? null : orderColumns.get(i);
        }
        boolean restart = rank < 0 && fellFar(order.get(0), life.maximum().get(0));
        boolean passes = rank > 0 || restart || (rank == 0 && !spec.dropTies);
        if (passes || !spec.renewOnPassOnly) {
            put(new Life(key, passes ? order : life.maximum(), life.seen().max(seen)));
        }
        Verdict verdict = passes ? Verdict.PASS : rank == 0 ? Verdict.DUPLICATE : Verdict.OUT_OF_ORDER;
        transcript.stream.add(new Judged(key, order, verdict, late, restart, watermark(), life.maximum(), deciding));
    }

    public Map<List<Object>, Life> alive() {
        return alive;
    }

    public long watermark() {
        return time.watermark.longValueExact();
    }

    public long clock() {
        return time.clock.longValueExact();
    }

    public long partitions() {
        return time.partitions();
    }

    public long idlePartitions() {
        return time.idlePartitions();
    }

    private boolean readsClock(Step.Kind kind) {
        if (spec.clockInRows) {
            return spec.usesClock() && (kind == Step.Kind.ROW || kind == Step.Kind.TICK);
        }
        return spec.usesWallClock() && kind != Step.Kind.FLUSH;
    }

    private boolean fellFar(Object row, Object maximum) {
        Long from = Ranking.asLong(row);
        Long to = Ranking.asLong(maximum);
        return spec.resetFall != null
                && from != null
                && to != null
                && Ranking.distance(spec.orders.get(0), from, to).compareTo(BigInteger.valueOf(spec.resetFall)) >= 0;
    }

    /** A row or a command reports only the last of the watermarks that it leads to. */
    private void reportWatermark() {
        BigInteger shown = shownWatermark();
        if (shown.compareTo(reported) > 0) {
            reported = shown;
            transcript.stream.add(new Watermark(shown.longValueExact()));
        }
        expire();
    }

    private BigInteger shownWatermark() {
        return spec.watermarkStep == 1 || time.watermark.equals(ModelTime.END)
                ? time.watermark
                : time.watermark.subtract(BigInteger.valueOf(Math.floorMod(watermark(), spec.watermarkStep)));
    }

    private void expire() {
        while (!agenda.isEmpty() && hasCome(agenda.peek().deadline())) {
            Life life = alive.get(agenda.remove().key());
            if (life == null || hasCome(deadlineOf(life))) {
                end(life, false);
            } else {
                agenda.add(new Due(life.key(), deadlineOf(life)));
            }
        }
    }

    private BigInteger deadlineOf(Life life) {
        return life.seen().add(BigInteger.valueOf(spec.expiry));
    }

    private boolean hasCome(BigInteger deadline) {
        return time.watermark.compareTo(deadline) >= 0;
    }

    private void put(Life life) {
        if (alive.put(life.key(), life) == null && spec.expiry != null) {
            agenda.add(new Due(life.key(), deadlineOf(life)));
        }
    }

    private void end(Life life, boolean forgotten) {
        if (life != null) {
            alive.remove(life.key());
            transcript.end(life.key(), life.maximum(), forgotten);
        }
    }

    private void forgetAll() {
        List.copyOf(alive.values()).forEach(life -> end(life, true));
        agenda.clear();
    }

    private void endOfInput() {
        time.raise(ModelTime.END);
        reportWatermark();
    }

    private void reset() {
        forgetAll();
        time.reset();
        reported = ModelTime.BEGINNING;
        transcript.stream.add(Barrier.RESET);
    }
}
