package dev.highwater;

import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.rule.Timing;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What makes a key, what ranks its rows, and when it is forgotten. Immutable, and safe to share between filters. */
public final class Rule implements Serializable {
    /** Partitions are numbered from 0 up to, but not including, this. */
    public static final int MAX_PARTITIONS = Timing.MAX_PARTITIONS;

    private static final long serialVersionUID = 1;

    final Layout layout;
    final @Nullable Duration expiry;
    final @Nullable Duration idle;
    final @Nullable Duration maxAhead;
    final boolean dropsLate;
    final boolean dropsTies;
    final boolean renewsOnPassOnly;
    final long resetFall;
    final long maxKeys;
    final int[] declaredPartitions;

    // Each of these is zero or null in a rule that an earlier release serialized.
    final boolean expiresOnKeyTime;
    final long maxJump;
    final @Nullable Duration silence;
    final boolean reportsLosses;
    final @Nullable Long firstSequence;
    final boolean sorts;
    final boolean waits;
    final @Nullable Duration patience;
    final @Nullable Duration askAfter;
    final @Nullable Duration askEvery;
    final boolean stalls;
    final boolean awaitsResume;
    final long maxHeldRows;
    final long maxHeldBytes;

    private final WatermarkPolicy.Factory policy;
    private final boolean policyGiven;
    private final TimeUnit unit;
    private final boolean usesEventTime;
    private final boolean partitioned;
    private final boolean clockInRows;

    /** Made on demand, since it is not serialized. Threads that race to make it make equal ones. */
    private transient @Nullable Plan plan;

    /** Likewise. Every snapshot has it. */
    private transient @Nullable String description;

    private Rule(Builder builder) {
        layout = new Layout(builder.keys, builder.orders);
        expiry = builder.expiry;
        idle = builder.idle;
        maxAhead = builder.maxAhead;
        dropsLate = builder.dropsLate;
        dropsTies = builder.dropsTies;
        renewsOnPassOnly = builder.renewsOnPassOnly;
        resetFall = builder.resetFall;
        maxKeys = builder.maxKeys;
        declaredPartitions = builder.declaredPartitions;
        policy = builder.policy;
        policyGiven = builder.policyGiven;
        unit = builder.unit;
        usesEventTime = builder.usesEventTime || (!builder.waits && (builder.unitGiven || builder.clockInRows));
        partitioned = builder.partitioned;
        clockInRows = builder.clockInRows;
        expiresOnKeyTime = builder.expiresOnKeyTime;
        maxJump = builder.maxJump;
        silence = builder.silence;
        reportsLosses = builder.reportsLosses;
        firstSequence = builder.firstSequence;
        sorts = builder.sorts;
        waits = builder.waits;
        patience = builder.patience;
        askAfter = builder.askAfter;
        askEvery = builder.askEvery;
        stalls = builder.stalls;
        awaitsResume = builder.awaitsResume;
        maxHeldRows = builder.maxHeldRows;
        maxHeldBytes = builder.maxHeldBytes;
    }

    /** Starts a rule. Only {@link Builder#orderBy} is required, or else a key and {@link Builder#dropTies}. */
    public static Builder builder() {
        AgronaAccess.check();
        return new Builder();
    }

    /** Allocates a row to fill and reuse. Each thread needs its own. */
    public Row newRow() {
        return new Row(this);
    }

    /** The key columns; empty if the whole stream is one key. */
    public List<Column> keyColumns() {
        return plan().key().columns();
    }

    /** The order columns, most significant first. */
    public List<Order> orders() {
        return plan().order().orders();
    }

    /** The unit of event times, watermarks and clock readings. */
    public TimeUnit timeUnit() {
        return unit;
    }

    /** Whether every row needs an {@linkplain Row#eventTime event time}. */
    public boolean usesEventTime() {
        return usesEventTime;
    }

    /** Whether every row needs a {@linkplain Row#partition partition}. */
    public boolean isPartitioned() {
        return partitioned;
    }

    /** Whether every row needs a {@linkplain Row#clock clock reading}. */
    public boolean hasClockInRows() {
        return clockInRows;
    }

    /** The factory of each partition's watermark policy. */
    public WatermarkPolicy.Factory watermarkPolicy() {
        return policy;
    }

    /** Whether the policy was given to {@link Builder#watermark}, rather than left at its default. */
    public boolean hasWatermarkPolicy() {
        return policyGiven;
    }

    /** How far past the clock a row may be dated; empty for any distance. */
    public Optional<Duration> maxAhead() {
        return Optional.ofNullable(maxAhead);
    }

    /** The silence after which a key is forgotten; empty for never. */
    public Optional<Duration> expiry() {
        return Optional.ofNullable(expiry);
    }

    /** The silence after which a partition stops holding the watermark; empty for never. */
    public Optional<Duration> idleTimeout() {
        return Optional.ofNullable(idle);
    }

    /** The most keys that may be alive at once; empty for no limit. */
    public OptionalLong maxKeys() {
        return maxKeys == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(maxKeys);
    }

    /** Whether the rule sorts or waits for gaps, and so needs a {@link Resequencer} or an {@link Engine}. */
    public boolean holdsRows() {
        return sorts || waits;
    }

    /**
     * The options that are set, each by the name of its {@link Builder} method. A host can refuse by name all but those
     * that it supports, the options of later releases included.
     */
    public List<String> options() {
        List<String> names = new ArrayList<>();
        addIf(names, !keyColumns().isEmpty(), "keyBy");
        addIf(names, !orders().isEmpty(), "orderBy");
        addIf(names, unit != TimeUnit.MILLISECONDS, "timeUnit");
        addIf(names, expiry != null, "expireAfter");
        addIf(names, policyGiven, "watermark");
        addIf(names, dropsLate, "dropLateRows");
        addIf(names, dropsTies, "dropTies");
        addIf(names, renewsOnPassOnly, "renewOnPassOnly");
        addIf(names, resetFall != 0, "resetFall");
        addIf(names, maxKeys().isPresent(), "maxKeys");
        addIf(names, partitioned, "partitions");
        addIf(names, idle != null, "idleAfter");
        addIf(names, maxAhead != null, "maxAhead");
        addIf(names, clockInRows, "clockInRows");
        addIf(names, expiresOnKeyTime, "expireOnKeyTime");
        addIf(names, maxJump != 0, "maxJump");
        addIf(names, silence != null, "silentAfter");
        addIf(names, reportsLosses, "reportLosses");
        addIf(names, sorts, "sortByEventTime");
        addIf(names, waits, "waitForGaps");
        addIf(names, firstSequence != null, "firstSequence");
        addIf(names, askAfter != null, "askForGaps");
        addIf(names, stalls, "stallOnLoss");
        addIf(names, awaitsResume, "awaitResume");
        addIf(names, maxHeldRows != 0, "maxHeld");
        return List.copyOf(names);
    }

    /** Refuses a rule that holds rows, for something that cannot. */
    void requireHoldsNone(String reason) {
        if (holdsRows()) {
            throw new IllegalArgumentException(
                    (sorts ? "sortByEventTime" : "waitForGaps") + " holds rows back, and " + reason);
        }
    }

    Plan plan() {
        Plan compiled = plan;
        if (compiled == null) {
            compiled = Planner.compile(this);
            plan = compiled;
        }
        return compiled;
    }

    /** The rule in words, for people. The wording may change. */
    @Override
    public String toString() {
        String text = description;
        if (text == null) {
            text = describe();
            description = text;
        }
        return text;
    }

    private String describe() {
        List<String> parts = new ArrayList<>(List.of(ColumnList.describe(plan().key(), plan().order())));
        addIf(parts, usesEventTime, "event time in " + Times.name(unit) + "; " + Policies.describe(policy));
        addIfSet(parts, "expiry ", expiry);
        addIf(parts, dropsLate, "late rows dropped");
        addIf(parts, dropsTies, "ties dropped");
        addIf(parts, renewsOnPassOnly, "only passed rows renew");
        addIf(parts, resetFall != 0, "restart on a fall of " + resetFall);
        addIf(parts, maxKeys().isPresent(), "at most " + maxKeys + " keys");
        addIf(parts, partitioned, "partitions " + Arrays.toString(declaredPartitions));
        addIfSet(parts, "idle after ", idle);
        addIfSet(parts, "max ahead ", maxAhead);
        addIf(parts, clockInRows, "clock in rows");
        addIf(parts, expiresOnKeyTime, "expiry on the key's own time");
        if (maxJump != 0) {
            parts.add("max jump " + maxJump);
        }
        addIfSet(parts, "silent after ", silence);
        addIf(parts, reportsLosses, "losses reported");
        addIf(parts, sorts, "sorted by event time");
        if (firstSequence != null) {
            parts.add("sequences start at " + firstSequence);
        }
        addIf(parts, waits, "waits for gaps");
        addIfSet(parts, "gives up after ", patience);
        addIfSet(parts, "asks after ", askAfter);
        addIfSet(parts, "asks again every ", askEvery);
        addIf(parts, stalls, "stalls on loss");
        addIf(parts, awaitsResume, "new keys await a resumption");
        if (maxHeldRows != 0) {
            parts.add("holds at most " + maxHeldRows + " rows and " + maxHeldBytes + " bytes");
        }
        return String.join("; ", parts);
    }

    private static void addIf(List<String> parts, boolean condition, String part) {
        if (condition) {
            parts.add(part);
        }
    }

    private static void addIfSet(List<String> parts, String label, @Nullable Duration duration) {
        if (duration != null) {
            parts.add(label + Times.format(duration));
        }
    }

    /**
     * Collects a rule's options. Any option that involves time makes event time a required part of every row, except that
     * a rule can wait for gaps, with a unit and a clock, and have none.
     *
     * <p>The <i>sequence</i> is the last order column, if that is an ascending whole number or serial. The order columns
     * before it are the <i>session</i>.
     */
    public static final class Builder {
        private final List<Column> keys = new ArrayList<>();
        private final List<Order> orders = new ArrayList<>();
        private WatermarkPolicy.Factory policy = WatermarkPolicy.limitingLag(Duration.ZERO);
        private TimeUnit unit = TimeUnit.MILLISECONDS;
        private @Nullable Duration expiry;
        private @Nullable Duration idle;
        private @Nullable Duration maxAhead;
        private boolean policyGiven;
        private boolean usesEventTime;
        private boolean dropsLate;
        private boolean dropsTies;
        private boolean renewsOnPassOnly;
        private boolean partitioned;
        private boolean clockInRows;
        private long resetFall;
        private long maxKeys = Long.MAX_VALUE;
        private int[] declaredPartitions = {};
        private boolean unitGiven;
        private boolean expiresOnKeyTime;
        private long maxJump;
        private @Nullable Duration silence;
        private boolean reportsLosses;
        private @Nullable Long firstSequence;
        private boolean sorts;
        private boolean waits;
        private @Nullable Duration patience;
        private @Nullable Duration askAfter;
        private @Nullable Duration askEvery;
        private boolean stalls;
        private boolean awaitsResume;
        private long maxHeldRows;
        private long maxHeldBytes;

        private Builder() {}

        /** Adds key columns. With none, the whole stream is one key. A rule has at most 60 columns in all. */
        public Builder keyBy(Column... columns) {
            keys.addAll(List.of(columns));
            return this;
        }

        /** Adds order columns. Each is consulted only when those before it tie. */
        public Builder orderBy(Order... columns) {
            orders.addAll(List.of(columns));
            return this;
        }

        /** Sets the unit of event time, from seconds to nanoseconds. The default is milliseconds. */
        public Builder timeUnit(TimeUnit unit) {
            if (unit.compareTo(TimeUnit.SECONDS) > 0) {
                throw new IllegalArgumentException("the time unit must be seconds or finer, not " + Times.name(unit));
            }
            this.unit = unit;
            unitGiven = true;
            return this;
        }

        /** Forgets a key once the watermark is this far, or further, past its last row. The default is never. */
        public Builder expireAfter(Duration silence) {
            expiry = Times.requirePositive("expiry", silence);
            return timed();
        }

        /** Sets how the watermark follows the rows. By default it is the highest event time so far. */
        public Builder watermark(WatermarkPolicy.Factory policy) {
            this.policy = Objects.requireNonNull(policy, "policy");
            policyGiven = true;
            return timed();
        }

        /** Drops rows behind the watermark as {@link Verdict#LATE}. By default they are judged like any other. */
        public Builder dropLateRows() {
            dropsLate = true;
            return timed();
        }

        /**
         * Drops a row that equals its key's maximum as a {@link Verdict#DUPLICATE}. By default it passes. With no order
         * columns all rows of a key tie, so only the first of each life passes.
         */
        public Builder dropTies() {
            dropsTies = true;
            return this;
        }

        /** Lets a key expire while its rows are being dropped. By default a dropped row renews its key too. */
        public Builder renewOnPassOnly() {
            renewsOnPassOnly = true;
            return timed();
        }

        /**
         * Passes a row whose first order column, a whole number, is this far or further behind the maximum, as a
         * restarted counter. Choose more than the worst real disorder. In a decimal column, both values must be whole
         * and fit a long.
         *
         * <p>Not for redundant lines: the slower line's copies restart the key again, and rows pass twice. There, order
         * by a session column and then the sequence.
         */
        public Builder resetFall(long fall) {
            resetFall = requirePositive("the reset fall", fall);
            return this;
        }

        /** Answers {@link Verdict#FULL} to a new key while this many are alive. By default there is no limit. */
        public Builder maxKeys(long limit) {
            maxKeys = requirePositive("the key limit", limit);
            return this;
        }

        /**
         * Gives each partition its own watermark policy; the stream's watermark is the lowest of them. A declared
         * partition holds it back until it speaks. Any other joins with its first row, so the list may be empty.
         */
        public Builder partitions(int... declared) {
            for (int partition : declared) {
                requirePartition(partition);
            }
            declaredPartitions = declared.clone();
            partitioned = true;
            return timed();
        }

        /** Stops a partition from holding the watermark back once it has been silent this long on the clock. */
        public Builder idleAfter(Duration silence) {
            idle = Times.requirePositive("idle time", silence);
            return timed();
        }

        /** Drops a row dated more than this past the clock as {@link Verdict#FUTURE}, before it can move anything. */
        public Builder maxAhead(Duration limit) {
            maxAhead = Times.requireNotNegative("max ahead", limit);
            return timed();
        }

        /** Takes the clock from {@link Row#clock} instead of the wall, so that a capture replays as it ran live. */
        public Builder clockInRows() {
            clockInRows = true;
            return this;
        }

        /** Lets a row's own event time expire its key, so that neither lateness nor a lagging partition hides its silence. */
        public Builder expireOnKeyTime() {
            expiresOnKeyTime = true;
            return this;
        }

        /**
         * Drops a row as {@link Verdict#FUTURE} if its sequence is more than this far ahead of the highest that its key has
         * passed or holds in that session. The jump is believed once another row lands 1 to this far ahead of that one.
         */
        public Builder maxJump(long limit) {
            maxJump = requirePositive("the max jump", limit);
            return this;
        }

        /**
         * Reports a key to {@link Listener#onSilent} once the watermark is this far, or further, past its last row. It keeps
         * its maximum. The silence must be shorter than any expiry.
         */
        public Builder silentAfter(Duration silence) {
            this.silence = Times.requirePositive("silence", silence);
            return timed();
        }

        /** Reports the sequence numbers that a passing row skips to {@link Listener#onLoss}, without waiting for them. */
        public Builder reportLosses() {
            reportsLosses = true;
            return this;
        }

        /** Says which number each session starts from, so that its first rows can be missed too. By default any will do. */
        public Builder firstSequence(long first) {
            if (first < 0) {
                throw new IllegalArgumentException("the first sequence must be zero or more, not " + first);
            }
            firstSequence = first;
            return this;
        }

        /**
         * Holds each row until the watermark reaches it, and judges the rows in order of event time and then of arrival. A
         * late row that is kept leaves at once.
         */
        public Builder sortByEventTime() {
            sorts = true;
            return timed();
        }

        /**
         * Holds a row that skips sequence numbers until they have come, or until it has waited this long on the clock. Then
         * they are reported to {@link Listener#onLoss}, and it passes. Ties are dropped.
         */
        public Builder waitForGaps(Duration giveUpAfter) {
            patience = Times.requirePositive("the wait", giveUpAfter);
            waits = true;
            return this;
        }

        /** The same with no limit in time: a row waits until its gap fills, {@link #maxHeld} is passed or the input ends. */
        public Builder waitForGaps() {
            patience = null;
            waits = true;
            return this;
        }

        /** Reports what is missing of a hole to {@link Listener#onGap} once it is this old, and again at the interval. */
        public Builder askForGaps(Duration after, Duration every) {
            askAfter = Times.requireNotNegative("the time before asking", after);
            askEvery = Times.requirePositive("the interval of asking", every);
            return this;
        }

        /**
         * Lets no row pass across a hole. Where a key would give up, the loss is reported once, and it goes on holding until
         * the hole fills or {@link Commands#resumeAt}. Past {@link #maxHeld} the oldest row is {@link Verdict#FULL}, and its
         * number is missing again. Should that leave only rows of later sessions after it, nothing but a resumption releases
         * them. Rows that are still held at the end go to {@link Listener#onUndelivered}.
         */
        public Builder stallOnLoss() {
            stalls = true;
            return this;
        }

        /**
         * For joining late: a new key, or one that has expired, holds every row until {@link Commands#resumeAt}. Until then
         * it reports no gap and no loss, so ask for its snapshot yourself.
         */
        public Builder awaitResume() {
            awaitsResume = true;
            return this;
        }

        /**
         * Limits what is held, off the heap. Past either figure, the first row in line is released as if it were due. The
         * default is a million rows and 256 MiB. A row counts as 160 bytes, its values, and four thirds of its payload.
         */
        public Builder maxHeld(long rows, long bytes) {
            maxHeldRows = requirePositive("the limit on held rows", rows);
            maxHeldBytes = requirePositive("the limit on held bytes", bytes);
            return this;
        }

        /**
         * Checks the options against one another and makes the rule.
         *
         * @throws IllegalArgumentException if they do not fit together
         */
        public Rule build() {
            Rule rule = new Rule(this);
            RuleChecks.check(rule);
            // This refuses a duration that the unit cannot hold, now rather than when a filter is made.
            rule.plan();
            return rule;
        }

        private Builder timed() {
            usesEventTime = true;
            return this;
        }

        private static long requirePositive(String what, long value) {
            if (value <= 0) {
                throw new IllegalArgumentException(what + " must be positive, not " + value);
            }
            return value;
        }
    }

    static boolean isPartition(int partition) {
        return partition >= 0 && partition < MAX_PARTITIONS;
    }

    static int requirePartition(int partition) {
        if (!isPartition(partition)) {
            throw new IllegalArgumentException(notAPartition(partition));
        }
        return partition;
    }

    static String notAPartition(int partition) {
        return "partitions are numbered from 0 to " + (MAX_PARTITIONS - 1) + ", not " + partition;
    }
}
