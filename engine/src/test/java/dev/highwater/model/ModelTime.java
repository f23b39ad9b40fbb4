package dev.highwater.model;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The model's clock, partitions and watermark, in unbounded integers and recomputed from scratch each time. */
final class ModelTime {
    /** Also stands for no time at all. */
    static final BigInteger BEGINNING = BigInteger.valueOf(Long.MIN_VALUE);

    static final BigInteger END = BigInteger.valueOf(Long.MAX_VALUE);

    BigInteger clock;
    BigInteger watermark;

    private final Spec spec;
    private final Map<Integer, Partition> partitions = new HashMap<>();

    private final class Partition {
        BigInteger own = BEGINNING;
        BigInteger quietSince;
        boolean spoken;
        boolean idle;

        // What its policy remembers.
        BigInteger top;
        BigInteger lastRow;

        void askPolicy() {
            if (spoken) {
                own = own.max(byPolicy()).min(END);
            }
        }

        void followClock() {
            quietSince = quietSince == null ? clock : quietSince;
            lastRow = lastRow == null ? clock : lastRow;
            idle |= spec.idle != null && clock.subtract(quietSince).compareTo(BigInteger.valueOf(spec.idle)) >= 0;
            askPolicy();
        }

        private BigInteger byPolicy() {
            BigInteger lag = BigInteger.valueOf(spec.lag);
            return switch (spec.policy) {
                case LAG -> top == null ? BEGINNING : top.subtract(lag);
                case LULL ->
                    top == null
                            ? BEGINNING
                            : top.subtract(lag)
                                    .add(clock.subtract(lastRow)
                                            .subtract(BigInteger.valueOf(spec.lull))
                                            .max(ZERO));
                case REAL_TIME -> clock.subtract(lag);
                case EXTERNAL -> BEGINNING;
            };
        }
    }

    ModelTime(Spec spec) {
        this.spec = spec;
        reset();
    }

    /** The time of a filter that starts from what another saved, perhaps under another rule. */
    ModelTime resumedUnder(Spec next) {
        var resumed = new ModelTime(next);
        boolean clockContinues = spec.clockInRows && next.clockInRows;
        resumed.watermark = watermark;
        resumed.clock = clockContinues ? clock : BEGINNING;
        if ((spec.partitions == null) == (next.partitions == null)) {
            resumed.takePartitionsOf(this, clockContinues);
        }
        resumed.recompute();
        return resumed;
    }

    void reset() {
        clock = BEGINNING;
        watermark = BEGINNING;
        partitions.clear();
        if (spec.partitions != null) {
            spec.partitions.forEach(this::declare);
        }
    }

    void read(long reading) {
        clock = clock.max(BigInteger.valueOf(reading));
        partitions.values().forEach(Partition::followClock);
        recompute();
    }

    void report(int id, BigInteger eventTime) {
        Partition partition = wake(id);
        partition.top = partition.top == null ? eventTime : partition.top.max(eventTime);
        partition.lastRow = clock;
        partition.spoken = true;
        partition.askPolicy();
        recompute();
    }

    void announce(int id, long announced) {
        Partition partition = wake(id);
        partition.own = partition.own.max(BigInteger.valueOf(announced));
        if (spec.clockInRows) {
            // The command carries no reading, so its silence counts from the next one.
            partition.quietSince = null;
        }
        recompute();
    }

    Partition declare(int id) {
        return partitions.computeIfAbsent(id, unused -> new Partition());
    }

    void markIdle(int id) {
        if (partitions.containsKey(id)) {
            partitions.get(id).idle = true;
        }
        recompute();
    }

    void remove(int id) {
        partitions.remove(id);
        recompute();
    }

    void raise(BigInteger candidate) {
        watermark = watermark.max(candidate);
    }

    long partitions() {
        return partitions.size();
    }

    long idlePartitions() {
        return partitions.values().stream().filter(partition -> partition.idle).count();
    }

    private void takePartitionsOf(ModelTime saved, boolean clockContinues) {
        boolean samePolicy =
                saved.spec.policy == spec.policy && (saved.spec.beforeEvent == null) == (spec.beforeEvent == null);
        List<Integer> wereDeclared = saved.spec.partitions == null ? List.of() : saved.spec.partitions;
        partitions.keySet().removeAll(wereDeclared);
        saved.partitions.forEach((id, old) -> {
            boolean unheard = !old.spoken && old.own.equals(BEGINNING);
            if (unheard && wereDeclared.contains(id) && !spec.partitions.contains(id)) {
                return;
            }
            Partition partition = declare(id);
            partition.own = old.own;
            partition.spoken = old.spoken;
            partition.idle = old.idle;
            partition.quietSince = clockContinues ? old.quietSince : null;
            partition.top = samePolicy ? old.top : null;
            partition.lastRow = samePolicy && clockContinues ? old.lastRow : null;
        });
    }

    private Partition wake(int id) {
        Partition partition = declare(id);
        partition.idle = false;
        partition.quietSince = spec.usesClock() ? clock : null;
        return partition;
    }

    private void recompute() {
        BigInteger lowestActive = null;
        BigInteger highest = BEGINNING;
        for (Partition partition : partitions.values()) {
            BigInteger own = partition.own;
            highest = highest.max(own);
            if (!partition.idle) {
                lowestActive = lowestActive == null ? own : lowestActive.min(own);
            }
        }
        raise(lowestActive == null ? highest : lowestActive);
    }
}
