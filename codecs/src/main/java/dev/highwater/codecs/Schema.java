package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.internal.parse.Cycle;
import dev.highwater.codecs.internal.parse.Decisions;
import dev.highwater.codecs.internal.parse.Decisions.Topic;
import dev.highwater.codecs.internal.parse.EpochParser;
import dev.highwater.codecs.internal.parse.PatternParser;
import dev.highwater.codecs.internal.parse.Ranking;
import dev.highwater.codecs.internal.parse.Rollover;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the cells of a text input mean: the typed columns to build a rule from, and how times are written.
 *
 * <p>Unless a type is stated, a key column is text, and an order column takes the type of its first value: an exact
 * number, a timestamp, or else text. Immutable, so any thread may use it.
 */
public final class Schema {
    final Notation options;
    final List<Marker> restarts;
    final @Nullable Mapping time;
    final @Nullable Mapping clock;

    private final List<Mapping> keys = new ArrayList<>();
    private final List<Mapping> orders = new ArrayList<>();
    private final TimeUnit timeUnit;
    private final boolean isDecided;
    private final Map<String, String> decisions;
    private final List<String> notes;

    private Schema(Builder builder, Notation options, Inference inference) throws IOException {
        Decisions decided = inference.decisions();
        for (String name : builder.keys) {
            String saved = inference.savedName(name, Topic.KEY);
            keys.add(inference.of(name).asKey(saved));
            decided.put(Topic.KEY, saved, "");
        }
        for (String name : builder.orders) {
            orders.add(inference.of(name).asOrder(inference.savedName(name, Topic.ORDER, Topic.TYPE)));
        }
        this.options = options;
        this.restarts = List.copyOf(builder.restarts);
        this.time = timeMapping(builder.time, inference);
        this.clock = timeMapping(builder.clock, inference);
        this.timeUnit = inference.ruleUnit();
        this.isDecided = inference.isDecided();
        this.decisions = decided.asMap();
        this.notes = List.copyOf(inference.notes());
    }

    /** Starts a schema with no columns, in UTC. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Starts a rule that fits this schema: it has the key columns, the time unit if there is a time or a clock column, and the
     * clock in its rows if there is a clock column. Add each of the {@link #orderColumns} with its direction.
     */
    public Rule.Builder ruleBuilder() {
        Rule.Builder rule = Rule.builder().keyBy(keyColumns().toArray(Column[]::new));
        if (time != null || clock != null) {
            rule.timeUnit(timeUnit);
        }
        if (clock != null) {
            rule.clockInRows();
        }
        return rule;
    }

    /** Returns the key columns, in the order given and with the names given or {@linkplain Builder#remember remembered}. */
    public List<Column> keyColumns() {
        return columns(keys);
    }

    /** Returns the order columns, in the order given and with the names given or remembered. */
    public List<Column> orderColumns() {
        return columns(orders);
    }

    /** Returns the unit of decoded times: the stated epoch unit if times are whole counts of it, or else nanoseconds. */
    public TimeUnit timeUnit() {
        return timeUnit;
    }

    /** Returns the unit in which the time column counts, or null if it is text or there is none. */
    public @Nullable TimeUnit epochUnit() {
        return time == null ? null : time.style().epochUnit();
    }

    /**
     * Writes a time, given in the rule's unit, as a number in the time column's unit, or else as text.
     * {@link WatermarkPolicy#NONE} is written as {@code none}.
     */
    public String formatTime(long time) {
        if (time == WatermarkPolicy.NONE) {
            return "none";
        }
        TimeUnit own = epochUnit();
        if (own == null) {
            Instant instant = Instant.EPOCH.plus(time, timeUnit.toChronoUnit());
            return this.time == null ? instant.toString() : this.time.format(instant);
        }
        int places = EpochParser.placesToNanos(own) - EpochParser.placesToNanos(timeUnit);
        return BigDecimal.valueOf(time, places).stripTrailingZeros().toPlainString();
    }

    /**
     * Writes a value that {@link dev.highwater.Values#getObject} gave for a column. This is the way to read a natural,
     * hex or ranked column, which is binary to the rule. Null is empty.
     */
    public String formatValue(Column column, @Nullable Object value) {
        for (Mapping mapping : keysAndOrders()) {
            if (mapping.column().equals(column)) {
                return mapping.format(value);
            }
        }
        return Mapping.formatPlainly(value);
    }

    /** Returns false if the input ended before some column showed a value, so that a default stands in. */
    public boolean isDecided() {
        return isDecided;
    }

    /**
     * Returns what was decided, as text to keep beside a snapshot and give to {@link Builder#remember}. With a
     * {@linkplain Builder#rollover rollover}, keep {@link RowDecoder#decisions} instead.
     */
    public Map<String, String> decisions() {
        return decisions;
    }

    /** Returns the assumptions that the user should hear of, such as an inferred epoch unit. */
    public List<String> notes() {
        return notes;
    }

    /**
     * Returns a decoder of this reader's records. Call it before the reader's first {@link RecordReader#next}.
     *
     * @throws SchemaException if the reader lacks a column
     */
    public RowDecoder decoder(RecordReader reader) throws IOException {
        List<Mapping> all = keysAndOrders();
        if (time != null) {
            all.add(time);
        }
        if (clock != null) {
            all.add(clock);
        }
        Decisions decided = new Decisions(decisions);
        Map<String, Rollover> rollovers = new LinkedHashMap<>();
        for (Mapping mapping : all) {
            Cycle cycle = mapping.cycle();
            if (cycle != null) {
                String source = mapping.source();
                rollovers.put(source, new Rollover(cycle, mapping.style().rolls(), decided.lastSecond(source)));
            }
        }
        Rollover ofTime = time == null ? null : rollovers.get(time.source());
        Rollover ofClock = clock == null ? null : rollovers.get(clock.source());
        if (ofTime != null && ofClock != null) {
            ofClock.startNear(ofTime);
        }
        return new RowDecoder(this, reader, rollovers);
    }

    List<Mapping> keysAndOrders() {
        List<Mapping> mappings = new ArrayList<>(keys);
        mappings.addAll(orders);
        return mappings;
    }

    private static @Nullable Mapping timeMapping(@Nullable String name, Inference inference) throws IOException {
        return name == null ? null : inference.of(name).asTime(name);
    }

    private static List<Column> columns(List<Mapping> mappings) {
        List<Column> columns = new ArrayList<>();
        for (Mapping mapping : mappings) {
            columns.add(mapping.column());
        }
        return List.copyOf(columns);
    }

    /** Collects what the user states. Columns are named as for {@link RecordReader#field}. One thread only. */
    public static final class Builder {
        private final List<String> keys = new ArrayList<>();
        private final List<String> orders = new ArrayList<>();
        private final List<Marker> restarts = new ArrayList<>();
        private final Map<String, String> types = new LinkedHashMap<>();
        private final Map<String, Ranking> rankings = new LinkedHashMap<>();
        private final Map<String, String> patterns = new LinkedHashMap<>();
        private final Set<String> names = new LinkedHashSet<>();
        private Map<String, String> remembered = Map.of();
        private @Nullable String time;
        private @Nullable String clock;
        private @Nullable TimeUnit unit;
        private @Nullable String pattern;
        private ZoneId zone = ZoneOffset.UTC;
        private boolean decimalComma;
        private boolean rollover;

        private Builder() {}

        /** Adds a key column. */
        public Builder key(String name) {
            keys.add(name);
            return named(name);
        }

        /** Adds an order column. Its direction belongs to the rule. */
        public Builder order(String name) {
            orders.add(name);
            return named(name);
        }

        /** Names the column that holds the event time. */
        public Builder time(String name) {
            time = name;
            return named(name);
        }

        /** Names the column that holds the clock reading, such as a receive time. It needs a {@link #time} too, unless the rule waits for gaps. */
        public Builder clock(String name) {
            clock = name;
            return named(name);
        }

        /** Adds a value by which a record {@linkplain RowDecoder#announcesRestart announces a restart}. */
        public Builder restartWhen(String name, String value) {
            restarts.add(new Marker(name, value));
            return named(name);
        }

        /**
         * States a column's type.
         *
         * @param type boolean, byte, short, int, long, float, double, string, natural, hex, binary, timestamp, date,
         *     decimal, serial8, serial16 or serial32; int8, int16, int32, int64, float32 and float64 name the number
         *     types too
         */
        public Builder type(String name, String type) {
            TypeNames.column(name, type);
            types.put(name, type);
            return named(name);
        }

        /** States all the values that a column may have, lowest first. Any other is unreadable. Their case counts. */
        public Builder rank(String name, List<String> values) {
            rankings.put(name, Ranking.ofValues(name, values));
            return named(name);
        }

        /**
         * States the unit in which the input's epoch numbers count: seconds, milliseconds, microseconds or nanoseconds.
         * Decoded times are in {@link Schema#timeUnit}, which may be finer.
         */
        public Builder epochUnit(TimeUnit unit) {
            if (!EpochParser.UNITS.contains(unit)) {
                throw new SchemaException("the time unit must be s, ms, us or ns: " + EpochParser.nameOf(unit));
            }
            this.unit = unit;
            return this;
        }

        /** States how times are written, as a {@link java.time.format.DateTimeFormatter} pattern. */
        public Builder timeFormat(String pattern) {
            PatternParser.cycleOf(pattern);
            this.pattern = pattern;
            return this;
        }

        /** States that one column holds times, and their pattern. */
        public Builder timeFormat(String name, String pattern) {
            PatternParser.cycleOf(pattern);
            patterns.put(name, pattern);
            return named(name);
        }

        /**
         * Puts each time of day on the day, and each date with no year in the year, where it is nearest to its column's
         * last value. Otherwise they all rank within one day or year.
         */
        public Builder rollover() {
            rollover = true;
            return this;
        }

        /** States the zone of times that have none, and the only one whose abbreviations are read. */
        public Builder zone(ZoneId zone) {
            this.zone = zone;
            return this;
        }

        /** States that a comma in a number is a decimal mark, even in {@code 1,234}. */
        public Builder decimalComma() {
            decimalComma = true;
            return this;
        }

        /**
         * Keeps the {@link Schema#decisions} of an earlier run, except where something else is stated. A column that is
         * now named in another case keeps its earlier name.
         */
        public Builder remember(Map<String, String> decisions) {
            remembered = Map.copyOf(decisions);
            return this;
        }

        /** Returns every column named so far: what a CSV reader should expect in the header. */
        public List<String> names() {
            return List.copyOf(names);
        }

        /**
         * Settles what is not stated from the first values of an input. It waits for no more records than it needs, and
         * leaves them all to be read. Call it before the reader's first {@link RecordReader#next}.
         *
         * @throws SchemaException if a column is unknown, or its first value leaves open how to read it
         * @throws dev.highwater.StateException if a ranking differs from the one remembered
         */
        public Schema infer(RecordReader reader) throws IOException {
            Notation options = new Notation(unit, pattern, zone, decimalComma, rollover);
            Inference inference = new Inference(reader, options, remembered);
            for (String name : orders) {
                inference.of(name).useAsOrder();
            }
            if (time != null) {
                inference.useAsTime(time);
            }
            if (clock != null) {
                inference.useAsTime(clock);
            }
            for (String name : keys) {
                inference.of(name);
            }
            for (Map.Entry<String, String> stated : types.entrySet()) {
                inference.of(stated.getKey()).stated().set(stated.getValue());
            }
            for (Map.Entry<String, Ranking> stated : rankings.entrySet()) {
                inference.of(stated.getKey()).stated().set(stated.getValue());
            }
            for (Map.Entry<String, String> stated : patterns.entrySet()) {
                inference.of(stated.getKey()).statePattern(stated.getValue());
            }
            inference.run();
            return new Schema(this, options, inference);
        }

        private Builder named(String name) {
            names.add(name);
            return this;
        }
    }
}
