package dev.highwater;

import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.encoding.Draft;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.rule.Timing;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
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

    private final WatermarkPolicy.Factory policy;
    private final boolean policyGiven;
    private final TimeUnit unit;
    private final boolean usesEventTime;
    private final boolean partitioned;
    private final boolean clockInRows;

    /** Made on demand, since it is not serialized. Threads that race to make it make equal ones. */
    private transient @Nullable Plan plan;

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
        usesEventTime = builder.usesEventTime;
        partitioned = builder.partitioned;
        clockInRows = builder.clockInRows;
    }

    /** Starts a rule. Only {@link Builder#orderBy} is required. */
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
        return List.copyOf(names);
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

    /** Collects a rule's options. Any option that involves time makes event time a required part of every row. */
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
            return timed();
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

        /** Drops a row that equals its key's maximum as a {@link Verdict#DUPLICATE}. By default it passes. */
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
            return timed();
        }

        /**
         * Checks the options against one another and makes the rule.
         *
         * @throws IllegalArgumentException if they do not fit together
         */
        public Rule build() {
            checkColumns();
            checkResetFall();
            Rule rule = new Rule(this);
            // This refuses a duration that the unit cannot hold, now rather than when a filter is made.
            rule.plan();
            return rule;
        }

        private void checkColumns() {
            if (orders.isEmpty()) {
                throw new IllegalArgumentException("a rule needs at least one order column. Call orderBy.");
            }
            List<Column> ranked = orders.stream().map(Order::column).toList();
            requireDistinct("key", keys);
            requireDistinct("order", ranked);
            requireNoSerial(keys);
            requireNoSerial(ranked.subList(1, ranked.size()));
            var distinct = new HashSet<>(keys);
            distinct.addAll(ranked);
            if (distinct.size() > Draft.MAX_COLUMNS) {
                throw new IllegalArgumentException(
                        "a rule has at most " + Draft.MAX_COLUMNS + " columns, not " + distinct.size());
            }
        }

        private void checkResetFall() {
            Column first = orders.get(0).column();
            if (resetFall == 0 || first instanceof Column.OfDecimal) {
                return;
            }
            if (!(first instanceof Column.OfLong)) {
                throw new IllegalArgumentException(
                        "the reset fall needs a whole number or a decimal as the first order column, not " + first);
            }
            long furthest = first.serialBits() > 0
                    ? 1L << (first.serialBits() - 1)
                    : Encoding.highest(first) - Encoding.lowest(first);
            if (Long.compareUnsigned(resetFall, furthest) > 0) {
                throw new IllegalArgumentException("column " + first + " can fall by at most " + furthest
                        + ", so the reset fall would never apply: " + resetFall);
            }
        }

        private Builder timed() {
            usesEventTime = true;
            return this;
        }

        private static void requireDistinct(String role, List<Column> columns) {
            var names = new HashSet<String>();
            for (Column column : columns) {
                if (!names.add(column.name())) {
                    throw new IllegalArgumentException("the " + role + " names a column twice: " + column);
                }
            }
        }

        private static void requireNoSerial(List<Column> columns) {
            for (Column column : columns) {
                if (column.type() == Column.Type.SERIAL) {
                    throw new IllegalArgumentException("only the first order column can be serial, not " + column);
                }
            }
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
