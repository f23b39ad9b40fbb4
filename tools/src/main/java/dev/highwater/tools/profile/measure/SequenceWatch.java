package dev.highwater.tools.profile.measure;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.rule.Numbering;

/** Looks for gaps and stray jumps in a last order column of rising whole numbers. */
public final class SequenceWatch {
    // A long step is a stray if the key then carries on from where it was. The watch goes back with it, as the rule
    // would under a max jump, so one stray hides neither the next nor the gaps after it.

    /** A shorter step is a gap, and is watched for rows that fill it. */
    private static final int MIN_STRAY = 1000;

    private static final int ROWS_TO_CONFIRM = 3;

    /** A row carries on from before a step if it is no further on than this part of the step. */
    private static final int NEAR_SHARE = 100;

    /** Gaps are watched in a feed's first rows, before it is known whether it is numbered by ones. */
    private static final int GAPS_ON_TRUST = 16;

    private final Subject subject;
    private final KeySample keys;
    private final ColumnList orders;
    private final Column column;
    private final Words sequence = new Words();
    private final MissingNumbers missing = new MissingNumbers();
    private final Sightings gaps = new Sightings();
    private final Sightings strays = new Sightings();
    private boolean isSequence;
    private long stepsOfOne;
    private long longerSteps;
    private long widestStep;
    private double skipped;
    private long filled;
    private long longestWait;

    SequenceWatch(Subject subject, KeySample keys) {
        this.subject = subject;
        this.keys = keys;
        orders = ColumnList.ofOrder(subject.rule().orders());
        Order last = subject.rule().orders().get(orders.size() - 1);
        column = last.column();
        isSequence = !last.isDescending()
                && !subject.isTime(column)
                && (column instanceof Column.OfLong || isGuessedNumber());
    }

    /** The flags that need a sequence read such a column as whole numbers. */
    private boolean isGuessedNumber() {
        return column instanceof Column.OfDecimal
                && subject.flags().values("--type").stream().noneMatch((column.name() + "=decimal")::equalsIgnoreCase);
    }

    /** Takes a row that was compared with its key's maximum, or that begins a life or a restarted count. */
    void see(Arrival row, History key, boolean passed, boolean begins) {
        int at = isSequence ? orders.offsetOf(orders.size() - 1, row.order) : -1;
        if (at < 0 || Encoding.isNull(row.order.array(), at)) {
            return;
        }
        sequence.set(row.order.array(), at, row.order.length() - at);
        long value = CounterWatch.counterOf(column, sequence, 0);
        isSequence = value >= 0;
        long session = key.hash;
        for (int i = 0; i < at; i++) {
            session = KeySample.mix(session, row.order.get(i));
        }
        Count count = key.count;
        if (!begins && count.top != Count.NONE && session == count.session) {
            follow(row, key, value);
        } else if (passed) {
            believeStep(key);
            count.session = session;
            count.moveTo(value, 0, row.number);
        }
    }

    private void follow(Arrival row, History key, long value) {
        Count count = key.count;
        long step = ahead(count.top, value);
        if (step > 0) {
            believeStep(key);
            watchGap(row, count, step);
            count.moveTo(value, step, row.number);
            return;
        }
        long since = missing.remove(KeySample.mix(count.session, value));
        if (since != MissingNumbers.UNKNOWN) {
            filled += key.weight;
            longestWait = Math.max(longestWait, subject.nanosBetween(since, row.clock));
        } else if (count.step >= MIN_STRAY) {
            carryOn(row, key, value);
        }
    }

    private void watchGap(Arrival row, Count count, long step) {
        if (step == 1) {
            stepsOfOne++;
        } else if (++longerSteps <= stepsOfOne + GAPS_ON_TRUST && step < MIN_STRAY) {
            long mask = -1L >>> -column.serialBits();
            for (int i = 1; i < step; i++) {
                missing.add(KeySample.mix(count.session, (count.top + i) & mask), row.clock);
            }
        }
    }

    private void carryOn(Arrival row, History key, long value) {
        Count count = key.count;
        long step = ahead(count.carriedTo, value);
        if (step == 0 || step > count.step / NEAR_SHARE) {
            return;
        }
        widestStep = Math.max(widestStep, step);
        count.carriedTo = value;
        if (++count.carried == ROWS_TO_CONFIRM) {
            strays.add(count.stepRow, key, count.step);
            count.moveTo(value, 0, row.number);
            key.counter.forget(); // Or the way back from the stray would look like a restart.
        }
    }

    private void believeStep(History key) {
        long step = key.count.step;
        widestStep = Math.max(widestStep, step);
        if (step > 1) {
            gaps.add(key.count.stepRow, key, step - 1);
            skipped += (double) (step - 1) * (double) key.weight;
        }
        key.count.step = 0;
    }

    /** Believes each key's last step, as no row will come to refute it. */
    void end() {
        keys.followed().forEach(this::believeStep);
    }

    private long ahead(long from, long to) {
        return Numbering.ahead(column.serialBits(), from, to);
    }

    public Column column() {
        return column;
    }

    /** Whether there are gaps in what is otherwise numbered by ones. */
    public boolean hasGaps() {
        return isSequence && gaps.count > 0 && stepsOfOne > longerSteps;
    }

    public Sightings gaps() {
        return gaps;
    }

    /** How many numbers the gaps hold. */
    public long skipped() {
        return (long) skipped;
    }

    /** How many of those came later. */
    public long filled() {
        return filled;
    }

    /** The longest that one took to come, in nanoseconds on the rows' clock. */
    public long longestWait() {
        return longestWait;
    }

    public boolean hasStrays() {
        return isSequence && strays.count > 0;
    }

    public Sightings strays() {
        return strays;
    }

    /** The longest step that was no stray. */
    public long widestStep() {
        return widestStep;
    }
}
