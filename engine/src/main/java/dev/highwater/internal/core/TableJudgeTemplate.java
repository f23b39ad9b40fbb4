package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.rule.Numbering;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.table.Directory;
import dev.highwater.internal.table.KeyHash;
import dev.highwater.internal.table.KeyTable;
import dev.highwater.internal.table.Prefetcher;
import dev.highwater.internal.table.SlotFormat;
import java.lang.invoke.MethodHandles;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Steps 5 to 8 over the table, for every rule. The {@link Stamper} copies this class for each shape of rule. */
final class TableJudgeTemplate extends TableJudge {
    // A row's speed is set by its count of instructions, which explains three habits here.
    //
    // The first word of the key and of the order travel as arguments, and the event time too. Rows that come as longs
    // are not even written to an entry until something needs one.
    //
    // The steps for a live key with inline values make no call, so the compiler keeps their values in registers. For
    // any other row they note where they stopped and return UNDECIDED, and finish() goes on from there.
    //
    // What every row needs of the other parts is copied to fields, one load nearer.

    private static final @Nullable Shape STAMPED = Stamper.shapeOf(MethodHandles.lookup());
    private static final @Nullable SlotFormat STAMPED_FORMAT =
            STAMPED == null ? null : SlotFormat.of(STAMPED.keyWords(), STAMPED.orderWords(), STAMPED.noteWords());

    /** The compiler inlines a method into itself just once, so one that calls itself this often stays a real call. */
    private static final int OUT_OF_LINE = 2;

    /** Enough for the compiler to have seen the steps for a live key. */
    private static final int RIPE_ROWS = 1 << 19;

    private final Shape unstamped;
    private final Decision decision;
    private final Intake intake;
    private final KeyTable table;
    private final Sweeper sweeper;
    private final Lives lives;
    private final @Nullable Gaps gaps;
    private final Reporter reporter;
    private final Tally tally;
    private final Sink sink;
    private final Prefetcher prefetcher;
    private final Entry longs;

    /** Has the maximum that the last row met as its order, if anyone will ask. */
    private final Entry compared;

    private final Notes notes = new Notes();
    private final long seed;
    private final long multiplier;
    private final long longestSilence;
    private final long longestFall;
    private final long longestQuiet;

    /** How far ahead of the maximum a sequence can be, and be neither a loss nor a stray. */
    private final long stride;

    private LongBuffer[] segments;

    private int rowsUntilSweep = Watch.INTERVAL;

    /** Whether the table is large, and many rows have found their keys in it. */
    private boolean ripe;

    // Every row leaves these here, so that they need not be kept in registers in case it stops.
    private long lastKey;
    private long lastHash;

    // A row that stopped: its order, when it is seen, and its key's slot or the complement of a free one.
    private long stoppedOrder;
    private long stoppedSeen;
    private int stoppedAt;

    /** Its outcome instead, if it stopped only for a sweep. */
    private int stoppedOutcome = Outcome.UNDECIDED;

    TableJudgeTemplate(
            Setup setup, Intake intake, Sweeper sweeper, @Nullable Gaps gaps, Reporter reporter, Tally tally) {
        this.intake = intake;
        this.gaps = gaps;
        this.sweeper = sweeper;
        this.reporter = reporter;
        this.tally = tally;
        table = sweeper.table;
        lives = new Lives(setup.plan(), table, sweeper, reporter);
        unstamped = setup.shape();
        decision = setup.plan().decision();
        sink = setup.sink();
        prefetcher = Prefetcher.forSearches(table);
        longs = setup.plan().newEntry();
        compared = setup.plan().newEntry();
        seed = table.hasher.seed;
        multiplier = table.hasher.multiplier;
        longestSilence = decision.expiry().longestSilence();
        longestFall = decision.longestFall();
        longestQuiet = decision.silence().longestSilence();
        stride = unstamped.has(Shape.REPORTS_LOSSES) ? 1 : decision.numbering().maxJump();
        segments = table.segments();
    }

    @Override
    public int offer(Entry row) {
        return Encoding.isInline(row.words[Entry.KEY]) ? offer(row, hashInline(row)) : offerSpilled(row);
    }

    @Override
    public int offer(Entry row, long hash) {
        long[] words = row.words;
        return finishIfStopped(row, take(words[Entry.KEY], format().order(row, 0), words[Entry.EVENT_TIME], row, hash));
    }

    @Override
    public int offer(long key, long order, long eventTime) {
        if (!areInline(key, order)) {
            return offerSpilled(key, order, eventTime);
        }
        Entry row = longs;
        if (hasAudience()) {
            format().order(row, 0, flip(order));
            row.words[Entry.KEY] = key;
            row.eventTime(timed(eventTime));
        }
        return finishIfStopped(row, take(key, flip(order), timed(eventTime), row, KeyHash.of(key, seed, multiplier)));
    }

    @Override
    public void offer(long[] keys, long[] orders, long[] eventTimes, boolean[] passed, int from, int to) {
        for (int start = from, end; start < to; start = end) {
            end = start + Math.min(Prefetcher.BLOCK, to - start);
            prefetcher.touch(keys, start, end - start);
            for (int i = start; i < end; i++) {
                int stop = takeRun(keys, orders, eventTimes, passed, start, i, end);
                i = Math.max(stop, ~stop);
                if (i < end) {
                    passed[i] = Outcome.passed(
                            stop < 0 ? finish(longs, OUT_OF_LINE) : offer(keys[i], orders[i], eventTimes[i]));
                }
            }
        }
    }

    @Override
    public void stampLongs(long clock) {
        longs.clock(clock);
    }

    @Override
    int conclude(Entry row, int screened) {
        long key = row.words[Entry.KEY];
        long hash = Encoding.isInline(key) ? hashInline(row) : table.hash(row);
        long seen = Decision.firstSeen(row.eventTime(), tally.watermark());
        return finishIfStopped(
                row,
                screened == Outcome.UNDECIDED
                        ? judge(key, format().order(row, 0), seen, row, hash)
                        : drop(row, hash, screened));
    }

    @Override
    void tableGrew() {
        // Storing a reference costs a collector's barrier.
        if (segments != table.segments()) {
            segments = table.segments();
        }
    }

    private long hashInline(Entry row) {
        return format().keyWords() == 1
                ? KeyHash.of(row.words[Entry.KEY], seed, multiplier)
                : table.hasher.of(row.words, Entry.KEY, format().keyWords());
    }

    private int offerSpilled(Entry row) {
        return offer(row, table.hash(row));
    }

    private int offerSpilled(long key, long order, long eventTime) {
        longs.key.set(key);
        longs.order.set(flip(order));
        longs.eventTime(timed(eventTime));
        return offer(longs);
    }

    /** Takes rows while they need no call. Returns the index of the next, or its complement if it is begun already. */
    private int takeRun(long[] keys, long[] orders, long[] times, boolean[] passed, int blockStart, int from, int to) {
        long[] hashes = prefetcher.hashes;
        Entry row = longs;
        for (int i = from; i < to; i++) {
            long key = keys[i];
            long order = orders[i];
            if (hasAudience() || !areInline(key, order) || (shape().has(Shape.PLAIN) && !intake.isPlain())) {
                return i;
            }
            int outcome = take(key, flip(order), timed(times[i]), row, hashes[i - blockStart]);
            if (outcome == Outcome.UNDECIDED) {
                return ~i;
            }
            passed[i] = Outcome.passed(outcome);
        }
        return to;
    }

    /** The intake's steps, and then those here. Nothing is held between them, so one watermark follows the other. */
    private int take(long key, long order, long eventTime, Entry row, long hash) {
        if (shape().has(Shape.WAITS) && gaps != null && gaps.advance(row.clock())) {
            serveDue(gaps, OUT_OF_LINE);
        }
        int outcome = Outcome.UNDECIDED;
        // Without event time, only the first row has anything to tell the intake.
        if (isTimed() || !shape().has(Shape.PLAIN) || !intake.isPlain()) {
            outcome = intake.screen(shape(), eventTime, row);
            tally.watermark(intake.watermark());
        }
        if (outcome == Outcome.UNDECIDED) {
            return judge(key, order, Decision.firstSeen(eventTime, tally.watermark()), row, hash);
        }
        row.words[Entry.KEY] = key;
        return drop(row, hash, outcome);
    }

    private static void serveDue(Gaps gaps, int depth) {
        if (depth > 0) {
            serveDue(gaps, depth - 1);
        } else {
            gaps.serveDue();
        }
    }

    /** For a row that the intake has dropped. */
    private int drop(Entry row, long hash, int outcome) {
        reporter.storeProgress();
        sweeper.catchUpOn(row, hash);
        return pace(report(row, outcome));
    }

    /** Steps 5 to 8, for a row that makes its key seen at the given time. */
    private int judge(long key, long order, long seen, Entry row, long hash) {
        if (ripe) {
            recompile();
        }
        lastKey = key;
        lastHash = hash;
        LongBuffer words = Directory.wordsOf(segments, hash);
        int slot = format().home(hash);
        if (!Encoding.isInline(key) || !format().holds(words, slot, key, row)) {
            int found =
                    Encoding.isInline(key) ? format().searchPast(words, slot, key, row) : table.find(words, hash, row);
            if (found < 0) {
                return stop(order, seen, found);
            }
            slot = SlotFormat.narrow(found);
        }
        long before = format().seen(words, slot);
        long maximum = format().maximum(words, slot, 0);
        if (mayBeDead(before, seen) || !isUsual(order, maximum, words, slot)) {
            return stop(order, seen, slot);
        }
        int outcome = rank(order, maximum, row, words, slot);
        if (mayHaveJumped(outcome, order, row, words, slot)) {
            return stop(order, seen, slot);
        }
        renew(outcome, before, seen, words, slot);
        return apply(outcome, order, row, words, slot);
    }

    /** Does what follows from a usual row's outcome. */
    private int apply(int outcome, long order, Entry row, LongBuffer words, int slot) {
        if (hasAudience()) {
            format().readMaximum(words, slot, compared);
        }
        if (Outcome.passed(outcome)) {
            format().writeMaximum(words, slot, order, row);
            if (!hasAudience() && !shape().has(Shape.RESTARTS)) {
                // Given the outcome as a constant, the compiler has less to test in counting it.
                return pace(report(row, Outcome.IN_ORDER));
            }
        }
        store(outcome, row, words, slot);
        return pace(report(row, outcome));
    }

    /** Stops a row that has its outcome, if a sweep is due. */
    private int pace(int outcome) {
        if (--rowsUntilSweep > 0) {
            return outcome;
        }
        stoppedOutcome = outcome;
        return Outcome.UNDECIDED;
    }

    /**
     * A large table begins with nothing but new keys, so the compiler may take the steps for a live key as rare, and leave
     * them as calls for good, at half the speed. Reaching a branch that was never taken makes it look again.
     */
    private static void recompile() {}

    private int stop(long order, long seen, int place) {
        stoppedOrder = order;
        stoppedSeen = seen;
        stoppedAt = place;
        return Outcome.UNDECIDED;
    }

    private int finishIfStopped(Entry row, int outcome) {
        return outcome != Outcome.UNDECIDED ? outcome : finish(row, OUT_OF_LINE);
    }

    /** Gives the row its outcome if it has none yet, and sweeps if that is due. */
    private int finish(Entry row, int depth) {
        if (depth > 0) {
            return finish(row, depth - 1);
        }
        int outcome = stoppedOutcome;
        stoppedOutcome = Outcome.UNDECIDED;
        if (outcome == Outcome.UNDECIDED) {
            rowsUntilSweep--;
            row.words[Entry.KEY] = lastKey;
            format().order(row, 0, stoppedOrder);
            LongBuffer words = Directory.wordsOf(segments, lastHash);
            boolean isNew = stoppedAt < 0 || isDead(words, stoppedAt, stoppedSeen);
            if (shape().has(Shape.WAITS) && gaps != null && !(isNew && gaps.mayBegin(row))) {
                outcome = gaps.judge(row, lastHash, stoppedAt, stoppedSeen);
                tableGrew();
            } else if (isNew) {
                outcome = begin(row, words, stoppedAt, stoppedSeen);
            } else {
                outcome = comparePacked(row, words, stoppedAt, stoppedSeen);
            }
        }
        sweepIfDue();
        return outcome;
    }

    private boolean mayBeDead(long before, long seen) {
        return shape().has(Shape.EXPIRES) && Expiry.mayHaveExpired(before, seen, longestSilence);
    }

    /** Step 5, for a row that makes its key seen at the given time. */
    private boolean isDead(LongBuffer words, int slot, long seen) {
        return sweeper.isDead(words, slot, Decision.present(shape(), tally.watermark(), seen));
    }

    /** Whether the row can be ranked by the words of the slot, and the key has nothing to report. */
    private boolean isUsual(long order, long maximum, LongBuffer words, int slot) {
        return Encoding.isInline(order)
                && Encoding.isInline(maximum)
                && !shape().has(Shape.FALLS_AS_DECIMAL)
                && !isSilent(words, slot);
    }

    private boolean mayHaveJumped(int outcome, long order, Entry row, LongBuffer words, int slot) {
        return shape().has(Shape.REPORTS_LOSSES | Shape.LIMITS_JUMPS)
                && Outcome.passed(outcome)
                && !follows(order, row, words, slot);
    }

    /** Whether that has been reported or not. */
    private boolean isSilent(LongBuffer words, int slot) {
        return shape().has(Shape.NOTICES_SILENCE)
                && (format().has(words, slot, Notes.SILENT)
                        || Expiry.hasExpired(format().seen(words, slot), tally.watermark(), longestQuiet));
    }

    /** Whether an inline row that ranks no lower than the maximum can take its place with nothing more to do. */
    private boolean follows(long firstOrder, Entry row, LongBuffer words, int slot) {
        int last = format().orderWords() - 1;
        long sequence = last == 0 ? firstOrder : format().order(row, last);
        return format().flags(words, slot) == 0
                && sharesSession(row, words, slot)
                && Numbering.isWithin(shape().lastSerialBits(), format().maximum(words, slot, last), sequence, stride);
    }

    /** Whether an inline row ties with the maximum in all but the last word. */
    private boolean sharesSession(Entry row, LongBuffer words, int slot) {
        long difference = 0;
        for (int i = 0; i < format().orderWords() - 1; i++) {
            difference |= format().order(row, i) ^ format().maximum(words, slot, i);
        }
        return difference == 0;
    }

    /** Step 6, given the slot of a dead key or the complement of a free one. */
    private int begin(Entry row, LongBuffer words, int place, long seen) {
        if (place >= 0) {
            lives.revive(row, words, place, seen);
        } else if (lives.admit(row, lastHash, ~place, seen)) {
            tableGrew();
        } else {
            return report(row, Outcome.FULL);
        }
        if (shape().has(Shape.REPORTS_LOSSES)) {
            reporter.lost(row, decision.numbering().missingAtStart(row.order.packed(), false), false);
        }
        return report(row, Outcome.FIRST);
    }

    /** Step 7, for inline values. Which word decides varies from row to row, so it is picked without a branch. */
    private int rank(long firstOrder, long firstMaximum, Entry row, LongBuffer words, int slot) {
        if (Decision.counts(shape()) && firstOrder != firstMaximum) {
            return Decision.rankCounter(shape(), firstOrder, firstMaximum, longestFall);
        }
        long order = firstOrder;
        long maximum = firstMaximum;
        for (int i = 1; i < format().orderWords(); i++) {
            long tied = ~((order ^ maximum) | -(order ^ maximum)) >> 63;
            order ^= (order ^ format().order(row, i)) & tied;
            maximum ^= (maximum ^ format().maximum(words, slot, i)) & tied;
        }
        return shape().wrapsWithinSession() && order != maximum && sharesSession(row, words, slot)
                ? Decision.rankSerial(shape(), order, maximum)
                : Decision.rank(shape(), order, maximum);
    }

    /** Steps 7 and 8, for any values and any notes. */
    private int comparePacked(Entry row, LongBuffer words, int slot, long seen) {
        sweeper.noticeSilence(words, slot);
        table.readMaximum(words, slot, compared);
        Words order = row.order.packed();
        Words maximum = compared.order.packed();
        int outcome = decision.rank(shape(), order, maximum, format().readNotes(words, slot, notes));
        format().writeNotes(words, slot, notes);
        if (Outcome.passed(outcome)) {
            table.replaceMaximum(words, slot, row);
        }
        boolean resumed = lives.renew(outcome, words, slot, seen);
        store(outcome, row, words, slot);
        if (resumed) {
            reporter.silenceEnded(row);
        }
        if (shape().has(Shape.REPORTS_LOSSES) && Outcome.passed(outcome)) {
            reporter.lost(row, decision.numbering().missing(maximum, order, false), false);
        }
        return report(row, outcome);
    }

    /** Step 8, for a key that is not silent. */
    private void renew(int outcome, long before, long seen, LongBuffer words, int slot) {
        if (!isTimed()) {
            return;
        }
        long after = Decision.renews(shape(), outcome) ? Decision.renewed(before, seen) : before;
        format().seen(words, slot, after);
        if (shape().has(Shape.REPLACES_DEAD) && after != before) {
            table.ages.renewed(words, slot, before);
        }
    }

    private void store(int outcome, Entry row, LongBuffer words, int slot) {
        if (!shape().has(Shape.STORES)) {
            return;
        }
        if (format().has(words, slot, Notes.STORED)) {
            reporter.store(words, slot);
        } else {
            reporter.store(row, Outcome.passed(outcome) ? row : compared, format().seen(words, slot));
        }
    }

    /** A row is counted just before the listener gets it. */
    private int report(Entry row, int outcome) {
        if (shape().has(Shape.REPORTS) && isTimed()) {
            sink.watermark(tally.watermark());
        }
        tally.countRow(outcome, shape().has(Shape.SORTS) && row.wasHeld());
        if (shape().has(Shape.REPORTS)) {
            sink.row(row, outcome, tally.watermark(), compared);
        }
        return outcome;
    }

    private void sweepIfDue() {
        if (rowsUntilSweep <= 0) {
            rowsUntilSweep += sweeper.sweep(false) > 0 ? Watch.INTERVAL : Watch.QUIET_INTERVAL;
            ripe = table.outgrewCache() && tally.get(Outcome.IN_ORDER) > RIPE_ROWS;
        }
    }

    /** Whether anyone looks at a row's entry, or at the maximum that it met. */
    private boolean hasAudience() {
        return shape().has(Shape.REPORTS | Shape.STORES);
    }

    private boolean isTimed() {
        return shape().has(Shape.USES_EVENT_TIME);
    }

    private boolean areInline(long key, long order) {
        return Encoding.isInline(key) && Encoding.isInline(flip(order));
    }

    private long flip(long order) {
        return shape().has(Shape.DESCENDS) ? ~order : order;
    }

    private long timed(long eventTime) {
        return isTimed() ? eventTime : Times.NONE;
    }

    private Shape shape() {
        return STAMPED == null ? unstamped : STAMPED;
    }

    private SlotFormat format() {
        return STAMPED_FORMAT == null ? table.format : STAMPED_FORMAT;
    }
}
