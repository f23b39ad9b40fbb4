package dev.highwater.tools.profile.measure;

import static java.util.Objects.requireNonNull;

import dev.highwater.Judge;
import dev.highwater.Keeper;
import dev.highwater.RowView;
import dev.highwater.Verdict;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes every measurement of a profile, row by row. Nothing in it grows with the rows, or past a budget with the keys. */
public final class Profiler {
    /** Rows are measured this many at a time, since most of a row's cost is waiting for its key's history. */
    static final int BATCH = 32;

    public final Subject subject;
    public final Distribution lateness = new Distribution();
    public final Distribution silence = new Distribution();
    public final FollowedLives lives;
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
    private final boolean expiresByKey;
    private final VerdictCounts verdicts = new VerdictCounts();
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
        lives = new FollowedLives(new Keeper(subject.rule()));
        keys = new KeySample(keyBytes, lives);
        trace = new Trace(subject, keys);
        footprint = new Footprint(subject.rule());
        counters = new CounterWatch(subject);
        sequences = new SequenceWatch(subject, keys);
        directions = new DirectionWatch(subject);
        strays = new Strays(subject);
        clocks = new ClockWatch(subject);
        expiresByKey = subject.flags().is("--expiry-by", "key");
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
            verdicts.addScreened(verdict);
        } else {
            verdicts.addJudged();
            verdict = key == null ? null : judge(row, key);
        }
        if (key != null) {
            directions.see(row, key);
            keys.remember(key, row, verdict == Verdict.PASS);
            key.rows++;
            key.dropped += verdict == Verdict.PASS ? 0 : 1;
        }
        if (row.screened != Verdict.FUTURE) {
            lateKept += row.isLate && row.screened == null ? 1 : 0;
            if (verdict != Verdict.FUTURE) {
                counters.see(row, key);
            }
            measureTimes(row, key);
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
        boolean isTie = TieWatch.isTie(row, key);
        Verdict verdict = lives.judge(row, key);
        verdicts.weigh(verdict, key.weight);
        if (verdict == Verdict.FULL) {
            return verdict;
        }
        Judge judge = row.keeper.judge();
        if (judge.wasFirst()) {
            footprint.add(judge, requireNonNull(key.state));
            comebacks += key.seen == Arrival.NONE ? 0 : key.weight;
        } else if (isTie) {
            ties.add(row, key);
        }
        if (verdict != Verdict.FUTURE) {
            sequences.see(row, key, verdict.passed(), judge.wasFirst() || judge.wasRestart());
        }
        if (subject.isTimed() && !row.isStray) {
            measureSilence(row, key, judge.wasRenewal());
        }
        return verdict;
    }

    // Silence is measured as if there were no lateness. Lateness only ever delays an expiry, so an expiry that is
    // longer than a silence outlasts it whatever lateness is chosen.
    private void measureSilence(Arrival row, History key, boolean ends) {
        long latest = Math.max(row.time, row.front);
        if (key.seen != Arrival.NONE) {
            long nanos = subject.nanosBetween(key.seen, expiresByKey ? latest : row.front);
            silence.add(nanos, key.weight);
            key.longestSilence = Math.max(key.longestSilence, nanos);
        }
        if (ends || key.seen == Arrival.NONE) {
            key.seen = Math.max(key.seen, latest);
        }
    }

    private void measureTimes(Arrival row, @Nullable History key) {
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

    public long rows(Verdict verdict) {
        return verdicts.rows(verdict);
    }

    public boolean isEstimate(Verdict verdict) {
        return !keys.isComplete() && verdicts.dependsOnKeys(verdict);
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
