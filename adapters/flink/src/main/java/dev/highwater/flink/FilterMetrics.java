package dev.highwater.flink;

import dev.highwater.Judge;
import dev.highwater.Verdict;
import java.util.EnumSet;
import java.util.Locale;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** One subtask's counters, in the metric group {@code highwater}. */
final class FilterMetrics {
    final Counter unreadable;
    final Counter keysExpired;
    final Counter silences;
    final Counter losses;

    private final Counter[] verdicts = new Counter[Verdict.values().length];
    private final Counter lateKept;
    private final Counter restarts;

    FilterMetrics(MetricGroup operator) {
        MetricGroup group = operator.addGroup("highwater");
        for (Verdict verdict : EnumSet.complementOf(EnumSet.of(Verdict.FULL))) {
            verdicts[indexOf(verdict)] = group.counter(verdict.name().toLowerCase(Locale.ROOT));
        }
        unreadable = group.counter("unreadable");
        lateKept = group.counter("late_kept");
        restarts = group.counter("restarts");
        keysExpired = group.counter("keys_expired");
        silences = group.counter("silences");
        losses = group.counter("losses");
    }

    /** Counts the row that the judge has just judged. */
    void count(Verdict verdict, Judge judge) {
        verdicts[indexOf(verdict)].inc();
        if (judge.wasLate() && verdict != Verdict.LATE) {
            lateKept.inc();
        }
        if (judge.wasRestart()) {
            restarts.inc();
        }
    }

    @SuppressWarnings("EnumOrdinal")
    private static int indexOf(Verdict verdict) {
        return verdict.ordinal();
    }
}
