package dev.highwater.tools.profile.measure;

import static java.util.Objects.requireNonNull;

import dev.highwater.Keeper;
import dev.highwater.RowView;
import dev.highwater.Verdict;
import dev.highwater.internal.rule.Decision;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.agrona.collections.MutableLong;
import org.jspecify.annotations.Nullable;

/** Takes every measurement of a profile, row by row. Nothing in it grows with the rows, or past a budget with the keys. */
public final class Profiler {
    /** Rows are measured this many at a time, since most of a row's cost is waiting for its key's history. */
    static final int BATCH = 32;

    public final Subject subject;
    public final Distribution lateness = new Distribution();
    public final Distribution silence = new Distribution();
    public final Lives lives;
    public final KeySample keys;
    public final Trace trace;
    public final Footprint footprint;
    public final CounterWatch counters;
    public final SequenceWatch sequences;
    public final DirectionWatch directions;
    public final Strays strays;
    public final ClockWatch clocks;
    public final TieWatch ties = new TieWatch();

    private final Arrival[] batch = new Arrival[BATCH];
    private final boolean onlyPassesRenew;
    private final Map<Verdict, MutableLong> verdicts = new EnumMap<>(Verdict.class);
    private int batched;
    private long rows;
    private long invalid;
    private long missing;
    private String firstInvalid = "";
    private long lateKept;
    private long comebacks;

    public Profiler(Subject subject, long keyBytes) {
        this.subject = subject;
        Arrays.setAll(batch, i -> new Arrival(subject));
        lives = new Lives(new Keeper(subject.rule()));
        keys = new KeySample(keyBytes, lives);
        trace = new Trace(subject, keys);
        footprint = new Footprint(subject.rule());
        counters = new CounterWatch(subject);
        sequences = new SequenceWatch(subject, keys);
        directions = new DirectionWatch(subject);
        strays = new Strays(subject);
        clocks = new ClockWatch(subject);
        onlyPassesRenew = subject.flags().is("--renew", "passed");
    }

    /** Takes a row of a survey, whose verdict stands only if it is {@code LATE} or {@code FUTURE}. */
    public void add(RowView view, Verdict surveyed, byte[] record, int offset, int length) {
        Arrival row = batch[batched];
        row.read(++rows, view, surveyed);
        row.sum(record, offset, length);
        if (++batched == BATCH) {
            catchUp();
        }
    }

    /** Completes the figures, after the last row. */
    public void end() {
        catchUp();
        sequences.end();
    }

    private void catchUp() {
        keys.prefetch(batch, batched);
        for (int i = 0; i < batched; i++) {
            take(batch[i]);
        }
        batched = 0;
    }

    private void take(Arrival row) {
        if (subject.isTimed()) {
            place(row);
        }
        History key = keys.find(row);
        lives.advance(row.watermark);
        Verdict verdict = row.screened;
        if (verdict != null) {
            tallyOf(verdict).increment();
        } else if (key != null) {
            verdict = judge(row, key);
            tallyOf(verdict).addAndGet(key.weight);
        }
        if (key != null) {
            directions.see(row, key);
            keys.remember(key, row, verdict == Verdict.PASS);
            key.rows++;
            key.dropped += verdict == Verdict.PASS ? 0 : 1;
        }
        if (row.screened != Verdict.FUTURE) {
            lateKept += row.isLate && row.screened == null ? 1 : 0;
            measure(row, key);
        }
        trace.add(row, verdict, lives.alive());
    }

    public void addUnreadable(String why) {
        rows++;
        if (invalid++ == 0) {
            firstInvalid = why;
        }
    }

    public void addMissing() {
        rows++;
        missing++;
    }

    /** Forgets a key whose restart is announced, so that its fall is no sign of anything. */
    public void restart(byte[] keyBytes) {
        catchUp();
        History key = keys.get(Keeper.toWords(keyBytes, 0, keyBytes.length));
        if (key != null) {
            lives.forget(key);
            key.restart();
        }
    }

    private MutableLong tallyOf(Verdict verdict) {
        return verdicts.computeIfAbsent(verdict, first -> new MutableLong());
    }

    /** Finds how far the row is behind the rows whose dates can be believed. */
    private void place(Arrival row) {
        if (row.screened != Verdict.FUTURE && strays.see(row)) {
            lateness.clear();
            silence.clear();
            trace.forgetTimes();
            keys.followed().forEach(History::forgetTimes);
        }
        row.front = strays.limit(row.front);
        row.behind = subject.nanosBetween(row.time, row.front);
    }

    private Verdict judge(Arrival row, History key) {
        boolean wasAlive = key.state != null;
        if (wasAlive) {
            ties.see(row, key);
        }
        Verdict verdict = lives.judge(row, key);
        if (verdict == Verdict.FULL) {
            return verdict;
        }
        if (!wasAlive) {
            footprint.add(row.keeper.judge(), requireNonNull(key.state));
            comebacks += key.seen == Arrival.NONE ? 0 : key.weight;
        }
        if (subject.isTimed() && !row.isStray) {
            endSilence(row, key, verdict.passed());
        }
        return verdict;
    }

    // Silence is measured as if there were no lateness. Lateness only ever delays an expiry, so an expiry that is
    // longer than a silence outlasts it whatever lateness is chosen.
    private void endSilence(Arrival row, History key, boolean passed) {
        if (key.seen != Arrival.NONE) {
            long nanos = subject.nanosBetween(key.seen, row.front);
            silence.add(nanos, key.weight);
            key.longestSilence = Math.max(key.longestSilence, nanos);
        }
        if (passed || !onlyPassesRenew) {
            key.seen = Decision.renewed(key.seen, Decision.firstSeen(row.time, row.front));
        }
    }

    private void measure(Arrival row, @Nullable History key) {
        counters.see(row, key);
        if (subject.isTimed() && !row.isStray) {
            lateness.add(row.behind, 1);
            clocks.see(row, key);
            if (key != null) {
                key.addLateness(row.behind);
            }
        }
    }

    /** Every data row, judged or not. */
    public long rows() {
        return rows;
    }

    /** With a sample of the keys, the verdicts that depend on a key share out the exact number of such rows. */
    public long rows(Verdict verdict) {
        long counted = tallyOf(verdict).get();
        if (!isEstimate(verdict)) {
            return counted;
        }
        long early = rows(Verdict.LATE) + rows(Verdict.FUTURE);
        long judged = rows() - invalid - missing - early;
        if (verdict == Verdict.PASS) {
            return Math.max(0, judged - rows(Verdict.OUT_OF_ORDER) - rows(Verdict.DUPLICATE) - rows(Verdict.FULL));
        }
        long weighed = verdicts.values().stream().mapToLong(MutableLong::get).sum() - early;
        return Math.round((double) counted * (double) judged / (double) weighed);
    }

    public boolean isEstimate(Verdict verdict) {
        return !keys.isComplete() && verdict != Verdict.LATE && verdict != Verdict.FUTURE;
    }

    public long invalid() {
        return invalid;
    }

    /** The rows that {@code --missing} passed or dropped unjudged. */
    public long missing() {
        return missing;
    }

    public String firstInvalid() {
        return firstInvalid;
    }

    public long lateKept() {
        return lateKept;
    }

    /** How often a key came back after it had expired. */
    public long comebacks() {
        return comebacks;
    }
}
