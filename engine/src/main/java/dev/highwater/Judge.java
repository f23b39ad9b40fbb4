package dev.highwater;

import dev.highwater.internal.Words;
import java.util.Arrays;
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
    private long @Nullable [] state;
    private int outcome = Outcome.UNDECIDED;
    private boolean late;

    /** Makes a judge for the rule. */
    public Judge(Rule rule) {
        this.rule = rule;
        decision = new Decision(rule);
    }

    /**
     * Checks that the row is whole, and returns its key in a new array. The row is emptied, and is the current row until
     * it is filled again.
     *
     * @throws InvalidRowException if it is not
     */
    public long[] keyOf(Row row) {
        Words key = read(row).key;
        return Arrays.copyOf(key.array(), key.length());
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
     * Judges a row, and empties it. Store {@link #state()} afterwards.
     *
     * @param stored the state of the row's key, which this call may overwrite, or null for none
     * @param watermark the watermark before this row, or {@link WatermarkPolicy#NONE}
     * @param clock the highest clock reading so far, used only by a rule with {@link Rule.Builder#maxAhead}
     * @throws InvalidRowException if the row is not whole
     */
    public Verdict judge(Row row, long @Nullable [] stored, long watermark, long clock) {
        read(row);
        return judge(stored, watermark, clock);
    }

    /** The same for the current row, so that a host can ask for its key first. */
    public Verdict judge(long @Nullable [] stored, long watermark, long clock) {
        Entry entry = current();
        state = null;
        if (isFuture(clock)) {
            outcome = Outcome.FUTURE;
        } else if (decision.dropsAsLate(entry.eventTime, watermark)) {
            outcome = Outcome.LATE;
        } else {
            state = update(entry, stored, watermark);
        }
        late = Outcome.isLate(outcome, entry.eventTime, watermark);
        return Outcome.verdict(outcome);
    }

    /** The key's state after the last row, or null if that row was dropped before it could change anything. */
    public long @Nullable [] state() {
        return state;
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

    private Entry read(Row row) {
        current = null;
        Entry entry = row.encode(rule);
        row.clear();
        current = entry;
        return entry;
    }

    private Entry current() {
        if (current == null) {
            throw new IllegalStateException("there is no current row. Pass one to keyOf first.");
        }
        return current;
    }

    /** A state is the time its key was seen, then the encoding of its maximum. */
    private long[] update(Entry row, long @Nullable [] stored, long watermark) {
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
