package dev.highwater.kafka;

import dev.highwater.Judge;
import dev.highwater.Verdict;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.MeasurableStat;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.streams.StreamsMetrics;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/** One task's counters, in the metric group {@code stream-highwater-metrics}. */
final class TaskMetrics {
    final Count unreadable;
    final Count tombstones;
    final Count replayed;
    final Count keysExpired;
    final Count silences;
    final Count losses;

    private final StreamsMetrics registry;
    private final Sensor sensor;
    private final Map<String, String> tags;
    private final Map<Verdict, Count> verdicts = new EnumMap<>(Verdict.class);
    private final Count lateKept;
    private final Count restarts;

    TaskMetrics(ProcessingContext task, String filter) {
        String thread = Thread.currentThread().getName();
        tags = Map.of("thread-id", thread, "task-id", task.taskId().toString(), "filter", filter);
        registry = task.metrics();
        sensor = registry.addSensor(
                "highwater." + thread + "." + task.taskId() + "." + filter, Sensor.RecordingLevel.INFO);
        for (Verdict verdict : EnumSet.complementOf(EnumSet.of(Verdict.FULL))) {
            verdicts.put(verdict, counter(verdict.name().toLowerCase(Locale.ROOT), "Rows with this verdict"));
        }
        unreadable = counter("unreadable", "Records that could not be read");
        tombstones = counter("tombstones", "Records with no value");
        replayed = counter("replayed", "Rows passed unjudged, as they were read again after a crash");
        lateKept = counter("late_kept", "Rows behind the watermark that were judged all the same");
        restarts = counter("restarts", "Rows that passed as a restarted counter");
        keysExpired = counter("keys_expired", "Keys reported as expired");
        silences = counter("silences", "Times that a key fell silent");
        losses = counter("losses", "Runs of sequence numbers that were skipped");
    }

    /** Counts the row that the judge has just judged. */
    void count(Verdict verdict, Judge judge) {
        Objects.requireNonNull(verdicts.get(verdict)).increment();
        if (judge.wasLate() && verdict != Verdict.LATE) {
            lateKept.increment();
        }
        if (judge.wasRestart()) {
            restarts.increment();
        }
    }

    void close() {
        registry.removeSensor(sensor);
    }

    private Count counter(String name, String description) {
        var count = new Count();
        sensor.add(new MetricName(name, "stream-highwater-metrics", description, tags), count);
        return count;
    }

    /** Has one writer, which goes past the sensor, since that takes a lock for each recording. */
    static final class Count implements MeasurableStat {
        private final AtomicLong total = new AtomicLong();

        void increment() {
            total.setRelease(total.getPlain() + 1);
        }

        @Override
        public void record(MetricConfig config, double value, long now) {
            total.addAndGet((long) value);
        }

        @Override
        public double measure(MetricConfig config, long now) {
            return (double) total.get();
        }
    }
}
