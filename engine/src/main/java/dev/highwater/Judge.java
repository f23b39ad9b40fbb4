package dev.highwater;

import dev.highwater.internal.Words;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rule's decision alone, for a host such as a stream processor that has its own watermark, keyed state and timers.
 * Most code wants an {@link OrderFilter} instead.
 *
 * <p>Keys and states are opaque words, the same in every JVM and every later release. The rule's watermark policy,
 * partitions and key limit are the host's business. One thread only.
 */
public final class Judge {
    private final Rule rule;
    private final Decision decision;
    private final Words maximum = new Words();

    private @Nullable Entry current;
    private int outcome = Outcome.UNDECIDED;
    private boolean late;

    /** Makes a judge for the rule. */
    public Judge(Rule rule) {
        this.rule = rule;
        decision = new Decision(rule);
    }

    /**
     * Checks that the row is whole, and empties it. What it held is the current row until it is filled again.
     *
     * @throws InvalidRowException if it is not whole
     */
    public void read(Row row) {
        Entry entry = row.encode(rule);
        row.clear();
        // A host reuses its row, and storing a reference costs a collector's barrier.
        if (current != entry) {
            current = entry;
        }
    }

    /** The number of words in the current row's key, at least one. */
    public int keyLength() {
        return current().key.length();
    }

    /** A word of the current row's key. */
    public long keyWord(int index) {
        return current().key.get(Objects.checkIndex(index, keyLength()));
    }

    /** The current row's event time. */
    public long eventTime() {
        return current().eventTime;
    }

    /** Whether the current row is {@link Verdict#FUTURE} at this clock reading, and so must not move the watermark. */
    public boolean isFuture(long clock) {
        return decision.isFuture(eventTime(), clock);
    }

    /**
     * Judges the current row. Ask for its {@link #verdict()} afterwards.
     *
     * @param stored the state of the row's key, which this call may overwrite, or null for none
     * @param watermark the watermark before this row, or {@link WatermarkPolicy#NONE}
     * @param clock the highest clock reading so far, used only by a rule with {@link Rule.Builder#maxAhead}
     * @return the key's state to store, or null if the row was dropped before it could change anything
     */
    public long @Nullable [] judge(long @Nullable [] stored, long watermark, long clock) {
        Entry entry = current();
        long[] updated = null;
        if (isFuture(clock)) {
            outcome = Outcome.FUTURE;
        } else if (decision.dropsAsLate(entry.eventTime, watermark)) {
            outcome = Outcome.LATE;
        } else {
            updated = update(entry, stored, watermark);
        }
        late = Outcome.isLate(outcome, entry.eventTime, watermark);
        return updated;
    }

    /** The verdict on the last row judged. */
    public Verdict verdict() {
        if (outcome == Outcome.UNDECIDED) {
            throw new IllegalStateException("no row has been judged yet");
        }
        return Outcome.verdict(outcome);
    }

    /** Whether the last row was behind the watermark. */
    public boolean wasLate() {
        return late;
    }

    /** Whether the last row passed as a restarted counter. */
    public boolean wasRestart() {
        return outcome == Outcome.RESTART;
    }

    /** Whether a key with this state is dead at this watermark. */
    public boolean hasExpired(long[] state, long watermark) {
        return decision.hasExpired(state[0], watermark);
    }

    /** The lowest watermark at which a key with this state is dead, or {@link Long#MAX_VALUE} if none is lower. */
    public long deadline(long[] state) {
        return decision.expires() ? Times.plus(state[0], decision.expiry()) : Long.MAX_VALUE;
    }

    /** Describes the rule, to be stored beside its states and given to {@link #requireCompatible} later. */
    public byte[] header() {
        return SavedRule.of(rule).encode();
    }

    /**
     * Checks that states stored with this header mean the same under this rule.
     *
     * @throws StateException with the reason, if they do not
     */
    public void requireCompatible(byte[] header) {
        SavedRule.decode(header).requireCompatible(rule);
    }

    private Entry current() {
        if (current == null) {
            throw new IllegalStateException("there is no current row. Pass one to read first.");
        }
        return current;
    }

    /** A state is the time its key was seen, then the encoding of its maximum. */
    private long[] update(Entry row, long @Nullable [] stored, long watermark) {
        if (stored == null || stored.length != 2 || row.order.length() != 1 || hasExpired(stored, watermark)) {
            return updateAny(row, stored, watermark);
        }
        outcome = decision.rank(row.order.first(), stored[1]);
        stored[0] = decision.seenAfter(outcome, stored[0], row.eventTime, watermark);
        if (Outcome.passed(outcome)) {
            stored[1] = row.order.first();
        }
        return stored;
    }

    /** The same without the shortcut for a live key whose maximum, like the row's order, is one word. */
    private long[] updateAny(Entry row, long @Nullable [] stored, long watermark) {
        long seen = Times.NONE;
        outcome = Outcome.FIRST;
        if (stored != null && !hasExpired(stored, watermark)) {
            seen = stored[0];
            maximum.set(stored, 1, stored.length - 1);
            outcome = decision.rank(row.order, maximum);
        }
        Words kept = Outcome.passed(outcome) ? row.order : maximum;
        long[] updated = stored != null && stored.length == 1 + kept.length() ? stored : new long[1 + kept.length()];
        updated[0] = decision.seenAfter(outcome, seen, row.eventTime, watermark);
        kept.copyTo(updated, 1);
        return updated;
    }
}
