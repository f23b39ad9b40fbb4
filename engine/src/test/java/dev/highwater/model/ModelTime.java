package dev.highwater.model;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.HashMap;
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
        BigInteger top;
        BigInteger lastRow;
        BigInteger quietSince;
        boolean markedIdle;

        BigInteger watermark() {
            if (top != null) {
                own = own.max(byPolicy()).min(END);
            }
            return own;
        }

        boolean isIdle() {
            return markedIdle
                    || (spec.idle != null
                            && quietSince != null
                            && clock.subtract(quietSince).compareTo(BigInteger.valueOf(spec.idle)) >= 0);
        }

        private BigInteger byPolicy() {
            BigInteger lag = BigInteger.valueOf(spec.lag);
            return switch (spec.policy) {
                case LAG -> top.subtract(lag);
                case LULL ->
                    top.subtract(lag)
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
        for (Partition partition : partitions.values()) {
            if (partition.quietSince == null) {
                partition.quietSince = clock;
            }
        }
        recompute();
    }

    void report(int id, BigInteger eventTime) {
        Partition partition = wake(id);
        partition.top = partition.top == null ? eventTime : partition.top.max(eventTime);
        partition.lastRow = clock;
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
            partitions.get(id).markedIdle = true;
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
        return partitions.values().stream().filter(Partition::isIdle).count();
    }

    private Partition wake(int id) {
        Partition partition = declare(id);
        partition.markedIdle = false;
        partition.quietSince = clock;
        return partition;
    }

    private void recompute() {
        BigInteger lowestActive = null;
        BigInteger highest = BEGINNING;
        for (Partition partition : partitions.values()) {
            BigInteger own = partition.watermark();
            highest = highest.max(own);
            if (!partition.isIdle()) {
                lowestActive = lowestActive == null ? own : lowestActive.min(own);
            }
        }
        raise(lowestActive == null ? highest : lowestActive);
    }
}
