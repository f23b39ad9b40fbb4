package dev.highwater;

import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.format.Format;
import dev.highwater.internal.format.SavedRule;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Numbering;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rule's decision alone, for a host such as a stream processor that has its own watermark, keyed state and timers.
 * Most code wants an {@link OrderFilter} instead, and most hosts a {@link Keeper}, which also reports silences and losses.
 *
 * <p>Keys and states are opaque words, the same in every JVM and every later release. The rule's watermark policy
 * and partitions are the host's business, and a key limit applies only through a keeper. One thread only.
 */
public final class Judge {
    private final Rule rule;
    private final Shape shape;
    private final Decision decision;
    private final ColumnList orderColumns;
    private final Words maximum = new Words();

    private final Notes notes = new Notes();

    /** That of the last view, whose columns need no second check. */
    private @Nullable Plan viewed;

    private final Words viewedKey = new Words();
    private final Words viewedOrder = new Words();

    private @Nullable Words key;
    private Words order = maximum;
    private long eventTime;
    private int outcome = Outcome.UNDECIDED;
    private boolean late;
    private boolean resumed;
    private long lost;
    private long lastLost;

    /**
     * Makes a judge for the rule.
     *
     * @throws IllegalArgumentException if the rule {@linkplain Rule#holdsRows holds rows}
     */
    public Judge(Rule rule) {
        rule.requireHoldsNone("a Judge answers at once. Use a Resequencer, or an Engine.");
        this.rule = rule;
        shape = rule.plan().shape();
        decision = rule.plan().decision();
        orderColumns = rule.plan().order();
    }

    /**
     * Checks that the row is whole, and empties it. What it held is the current row until it is filled again.
     *
     * @throws InvalidRowException if it is not whole; there is then no current row
     */
    public void read(Row row) {
        Entry entry;
        try {
            entry = row.take(rule);
        } catch (RuntimeException e) {
            dropRow();
            throw e;
        }
        accept(entry.key.packed(), entry.order.packed(), entry.eventTime());
    }

    /**
     * Makes a copy of a listener's row the current row, to see what another rule would make of it.
     *
     * @throws InvalidRowException unless the two rules have the same key, order and event time; there is then no current row
     */
    @SuppressWarnings("ReferenceEquality")
    public void read(RowView row) {
        if (viewed != row.plan) {
            admit(row.plan);
        }
        Entry entry = row.entry();
        accept(copy(entry.key.packed(), viewedKey), copy(entry.order.packed(), viewedOrder), entry.eventTime());
    }

    private static Words copy(Words source, Words target) {
        target.set(source.array(), 0, source.length());
        return target;
    }

    private void admit(Plan other) {
        Plan own = rule.plan();
        if (!other.key().orders().equals(own.key().orders())
                || !other.order().orders().equals(own.order().orders())
                || other.timing().usesEventTime() != own.timing().usesEventTime()
                || other.timing().unit() != own.timing().unit()) {
            dropRow();
            throw new InvalidRowException(
                    "the row's rule differs in its key, its order or its event time. Fill a Row of this one: " + rule);
        }
        viewed = other;
    }

    private void dropRow() {
        key = null;
        outcome = Outcome.UNDECIDED;
    }

    private void accept(Words packedKey, Words packedOrder, long time) {
        eventTime = time;
        // A host reuses its row, and storing a reference costs a collector's barrier.
        if (key != packedKey) {
            key = packedKey;
            order = packedOrder;
        }
    }

    /** The number of words in the current row's key, at least one. */
    public int keyLength() {
        return key().length();
    }

    /** A word of the current row's key. */
    public long keyWord(int index) {
        return key().get(Objects.checkIndex(index, keyLength()));
    }

    /** The number of words in the current row's order values, at least one. */
    public int orderLength() {
        key();
        return order.length();
    }

    /** A word of the current row's order values. Two rows tie if all their words are equal. */
    public long orderWord(int index) {
        return order.get(Objects.checkIndex(index, orderLength()));
    }

    /** The current row's event time. */
    public long eventTime() {
        key();
        return eventTime;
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
     * @throws StateException if the state is not one that a judge of a compatible rule returned
     */
    public long @Nullable [] judge(long @Nullable [] stored, long watermark, long clock) {
        return judge(stored, watermark, clock, 0);
    }

    /**
     * The same under the rule's key limit, for a host that counts its keys.
     *
     * @param liveKeys how many are alive at this watermark
     */
    long @Nullable [] judge(long @Nullable [] stored, long watermark, long clock, long liveKeys) {
        outcome = Outcome.UNDECIDED;
        resumed = false;
        long present = Decision.present(shape, watermark, Decision.firstSeen(eventTime, watermark));
        long[] live = stored == null || hasExpired(stored, present) ? null : stored;
        long[] updated = null;
        if (isFuture(clock)) {
            outcome = Outcome.FUTURE;
        } else if (Decision.dropsAsLate(shape, eventTime, watermark)) {
            outcome = Outcome.LATE;
        } else if (live != null) {
            updated = compare(live, watermark);
        } else if (decision.isFull(liveKeys)) {
            outcome = Outcome.FULL;
        } else {
            outcome = Outcome.FIRST;
            updated = state(stored, Decision.firstSeen(eventTime, watermark), order);
        }
        if (shape.has(Shape.REPORTS_LOSSES)) {
            countLost();
        }
        late = Outcome.isLate(outcome, eventTime, watermark);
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

    /** Whether the last row began a life of its key. */
    public boolean wasFirst() {
        return outcome == Outcome.FIRST;
    }

    /** Whether the last row began its key's life or renewed it. */
    public boolean wasRenewal() {
        return wasFirst() || (Outcome.wasCompared(outcome) && Decision.renews(shape, outcome));
    }

    /** Whether the last row renewed a key that had {@linkplain #fallSilent fallen silent}. */
    boolean endedSilence() {
        return resumed;
    }

    /** Whether the last row passed after {@linkplain Rule.Builder#reportLosses skipping} sequence numbers. */
    boolean wasAfterLoss() {
        return lost != 0;
    }

    /** The first of those numbers. */
    long firstLost() {
        return decision.numbering().firstOf(lost, lastLost);
    }

    /** The last of them. */
    long lastLost() {
        return lastLost;
    }

    /**
     * Marks a key as {@linkplain Rule.Builder#silentAfter silent}, if it is so at this watermark and has not been marked.
     * Call it before judging a row of the key, and before the key expires.
     *
     * @return the state to store, which is a new array, or null if there is nothing to report
     */
    long @Nullable [] fallSilent(long[] state, long watermark) {
        if (!decision.silence().hasExpired(seen(state), watermark)
                || open(state).has(Notes.SILENT)) {
            return null;
        }
        notes.flags |= Notes.SILENT;
        return state(null, state[0], notes.after(maximum));
    }

    /** The lowest watermark at which a key with this state is silent, or {@link Long#MAX_VALUE} if none is lower. */
    public long silentFrom(long[] state) {
        return decision.silence().deadline(seen(state));
    }

    /** Whether a key with this state is dead at this watermark. */
    public boolean hasExpired(long[] state, long watermark) {
        return decision.expiry().hasExpired(seen(state), watermark);
    }

    /** The lowest watermark at which a key with this state is dead, or {@link Long#MAX_VALUE} if none is lower. */
    public long deadline(long[] state) {
        return decision.expiry().deadline(seen(state));
    }

    /** Describes the rule, to be stored beside its states and given to {@link #requireCompatible} later. */
    public byte[] header() {
        return SavedRule.of(rule.plan()).encode();
    }

    /**
     * Checks that states stored with this header mean the same under this rule.
     *
     * @throws StateException with the reason, if they do not
     */
    public void requireCompatible(byte[] header) {
        SavedRule.decode(header, Format.HOST_STATE).requireCompatible(rule.plan());
    }

    /** Whether a key with this state has been marked as silent. */
    boolean isSilent(long[] state) {
        return open(state).has(Notes.SILENT);
    }

    /** Takes a whole state apart into {@link #maximum} and those of its notes that mean something under this rule. */
    private Notes open(long[] state) {
        maximum.set(state, 1, state.length - 1);
        notes.takeFrom(maximum, orderColumns);
        notes.flags &= shape.noteFlags();
        return notes;
    }

    private void countLost() {
        Numbering numbering = decision.numbering();
        lost = !Outcome.passed(outcome)
                ? 0
                : outcome == Outcome.FIRST
                        ? numbering.missingAtStart(order, false)
                        : numbering.missing(maximum, order, false);
        lastLost = lost == 0 ? 0 : numbering.lastBefore(order, false);
    }

    private Words key() {
        if (key == null) {
            throw new IllegalStateException("there is no current row. Pass one to read first.");
        }
        return key;
    }

    private long seen(long[] state) {
        if (!orderColumns.isWhole(state, 1)) {
            throw new StateException("a key's state of " + state.length + " words is damaged, or is another rule's."
                    + " Store each state whole, as judge returned it.");
        }
        return state[0];
    }

    private long[] compare(long[] stored, long watermark) {
        outcome = decision.rank(shape, order, maximum, open(stored));
        long seen = stored[0];
        if (Decision.renews(shape, outcome)) {
            seen = Decision.renewed(seen, Decision.firstSeen(eventTime, watermark));
            resumed = notes.has(Notes.SILENT);
            notes.flags &= ~Notes.SILENT;
        }
        return state(stored, seen, notes.after(Outcome.passed(outcome) ? order : maximum));
    }

    /** A state is the time its key was seen, then its maximum, packed, with its notes if it has any. */
    private static long[] state(long @Nullable [] reusable, long seen, Words maximum) {
        int length = 1 + maximum.length();
        long[] state = reusable != null && reusable.length == length ? reusable : new long[length];
        state[0] = seen;
        maximum.copyTo(state, 1);
        return state;
    }
}
