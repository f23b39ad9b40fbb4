package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.model.Step.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random rule and a stream for it, both fixed by a seed. Change {@link #spec} before asking for steps. */
public final class RandomFeed {
    private static final List<Integer> PARTITIONS = List.of(0, 1, 2, 1023);

    public final Random random;
    public Spec spec = new Spec();
    public boolean nulls = true;

    private final RandomValues values;

    /** Spans are small multiples of this, so that boundaries are hit exactly at every size of time. */
    private long scale;

    private long start;
    private long now;
    private boolean takesLongs;

    /** How many times more keys live at once than in the usual feed. */
    private int width = 1;

    private List<List<Object>> keys;

    public RandomFeed(long seed) {
        random = new UnsharedRandom(seed);
        values = new RandomValues(random);
        scale = values.oneOf(List.of(1L, 1L, 1L, 7L, 1000L, 1L << 33, 1L << 55));
        start = values.oneOf(
                List.of(0L, -100 * scale, 1_700_000_000_000L, Long.MIN_VALUE, Long.MAX_VALUE - 200 * scale));
        now = start;
        chooseColumns();
        untimedOptions().forEach(Runnable::run);
        if (!oneIn(8)) {
            chooseTime();
        }
    }

    /** Narrows the rule to one that takes its rows as three longs. */
    public RandomFeed ofLongs() {
        spec.keys.clear();
        spec.keys.add(Column.int64("key"));
        spec.orders.clear();
        spec.orders.add(new Order(Column.int64("order"), random.nextBoolean()));
        spec.partitions = null;
        spec.clockInRows = false;
        nulls = false;
        takesLongs = true;
        return this;
    }

    /** Gives the stream this many keys, and the rule an expiry and a key limit to match, so that the table splits. */
    public RandomFeed ofManyKeys(int count) {
        boolean text = !takesLongs && random.nextBoolean();
        spec.keys.clear();
        spec.keys.add(text ? Column.string("key") : Column.int64("key"));
        spec.orders.replaceAll(order -> order.column().type() == Column.Type.SERIAL
                ? order
                : new Order(Column.int64(order.column().name()), order.isDescending()));
        keys = IntStream.range(0, count)
                .<List<Object>>mapToObj(number -> new ArrayList<>(List.of(WideFeed.key(number, text))))
                .toList();
        width = count / 20;
        scale = 1;
        start = -count;
        now = start;
        redraw(() -> true);
        return this;
    }

    /** Replaces {@link #spec} with one that can start from its saved state, and differs in some options. */
    public void changeRule() {
        spec = spec.copy();
        int rarity = random.nextInt(1, 6);
        redraw(() -> oneIn(rarity));
    }

    /**
     * More of a stream that goes on, with the same keys and ids that start again from 0. It is cut short soon after
     * time runs out.
     */
    public List<Step> stretch(int count, int rowsPerCommand) {
        long room = (Long.MAX_VALUE - Math.max(now, 0)) / scale;
        return generate((int) Math.min(count, Math.min(room, count) + 100), rowsPerCommand, 10L * count * width);
    }

    /** What the clock shows between stretches. */
    public long clock() {
        return Math.max(now, Long.MIN_VALUE + 1);
    }

    /** Whether time has run out, or a stray date has left every row far behind the watermark. */
    public boolean isSpent(long watermark) {
        return now == Long.MAX_VALUE || watermark > plus(now, 200 * scale);
    }

    /** Takes time back to where it began, as after a reset. */
    public void rewind() {
        now = start;
    }

    /** Rows and every command that the rule allows, ending in a flush. */
    public List<Step> steps(int count) {
        List<Step> steps = generate(count, values.oneOf(List.of(5, 30, 300)), 500);
        if (oneIn(2)) {
            steps.add(new Step(count, Kind.END_OF_INPUT, List.of(), List.of(), 0, 0, Long.MIN_VALUE + 1));
        }
        steps.add(new Step(count + 1, Kind.FLUSH, List.of(), List.of(), 0, 0, 0));
        return steps;
    }

    public List<Step> rows(int count) {
        return generate(count, Integer.MAX_VALUE, 500);
    }

    private List<Step> generate(int count, int rowsPerCommand, long rowsPerStrayDate) {
        if (keys == null) {
            keys = pool(spec.keys, values.oneOf(List.of(2, 8, 40)));
        }
        List<List<Object>> orders = pool(Ranking.columns(spec.orders), values.oneOf(List.of(3, 12, 60)));
        boolean shares = Ranking.columns(spec.orders).stream().anyMatch(spec.keys::contains);
        int strays = (int) Math.min(rowsPerStrayDate, Integer.MAX_VALUE);
        List<Step> steps = new ArrayList<>(count + 2);
        long clock = clock();
        int partition = 0;
        for (int id = 0; id < count; id++) {
            if (oneIn(3)) {
                now = plus(now, oneIn(60) ? span(100) : span(3));
                clock = Math.max(plus(now, oneIn(8) ? -span(30) : 0), Long.MIN_VALUE + 1);
            }
            long time = oneIn(strays)
                    ? values.oneOf(List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L, random.nextLong()))
                    : plus(now, oneIn(10) ? span(60) - span(70) : span(3) - span(8));
            if (spec.partitions != null && oneIn(2)) {
                partition = PARTITIONS.get(Math.min(random.nextInt(4), random.nextInt(4)));
            }
            Kind kind = oneIn(rowsPerCommand) ? command() : Kind.ROW;
            List<Object> key = values.oneOf(keys);
            List<Object> order = values.oneOf(orders);
            steps.add(new Step(id, kind, key, shares ? agreeingWith(key, order) : order, time, partition, clock));
        }
        return steps;
    }

    /** A column that is in both the key and the order has one value. */
    private List<Object> agreeingWith(List<Object> key, List<Object> order) {
        List<Object> result = new ArrayList<>();
        for (int i = 0; i < order.size(); i++) {
            int inKey = spec.keys.indexOf(spec.orders.get(i).column());
            result.add(inKey < 0 ? order.get(i) : key.get(inKey));
        }
        return result;
    }

    /** Tuples whose columns each take few values, so that they often share a beginning. */
    private List<List<Object>> pool(List<Column> columns, int size) {
        List<List<Object>> pool =
                Stream.<List<Object>>generate(ArrayList::new).limit(size).toList();
        for (Column column : columns) {
            List<Object> choices = Stream.generate(() -> nulls && oneIn(10) ? null : values.of(column))
                    .limit(columns.size() == 1 ? size : 2 + size / 4)
                    .toList();
            pool.forEach(tuple -> tuple.add(values.oneOf(choices)));
        }
        return pool;
    }

    private Kind command() {
        List<Kind> kinds = new ArrayList<>(List.of(Kind.FORGET, Kind.FORGET, Kind.FLUSH, Kind.SNAPSHOT));
        if (oneIn(3 * width)) {
            kinds.addAll(List.of(Kind.FORGET_ALL, Kind.RESET));
        }
        if (spec.timed) {
            kinds.addAll(List.of(Kind.ANNOUNCE, Kind.ANNOUNCE, Kind.TICK));
        }
        if (spec.partitions != null) {
            kinds.addAll(List.of(Kind.DECLARE, Kind.MARK_IDLE, Kind.REMOVE));
        }
        return values.oneOf(kinds);
    }

    private void chooseColumns() {
        for (int i = values.oneOf(List.of(0, 1, 1, 1, 2, 3, 5)); i > 0; i--) {
            spec.keys.add(values.column("k" + i, type()));
        }
        for (int i = values.oneOf(List.of(1, 1, 2, 3)); i > 0; i--) {
            Column.Type type = spec.orders.isEmpty() && oneIn(5) ? Column.Type.SERIAL : type();
            boolean shared = i == 1 && !spec.keys.isEmpty() && oneIn(10);
            spec.orders.add(new Order(shared ? spec.keys.get(0) : values.column("o" + i, type), random.nextBoolean()));
        }
    }

    private void chooseResetFall() {
        spec.resetFall = null;
        Column first = spec.orders.get(0).column();
        if ((first instanceof Column.OfLong || first instanceof Column.OfDecimal) && oneIn(2)) {
            long furthest = first.serialBits() > 0 ? 1L << (first.serialBits() - 1) : 255;
            long large = first.type() == Column.Type.INT64 || first.type() == Column.Type.DECIMAL
                    ? Long.MAX_VALUE
                    : furthest;
            spec.resetFall = oneIn(3) ? large : Math.min(furthest, random.nextLong(1, 6));
        }
    }

    private void chooseTime() {
        spec.timed = true;
        spec.unit = values.oneOf(
                List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS));
        timedOptions().forEach(Runnable::run);
    }

    private List<Runnable> untimedOptions() {
        return List.of(
                this::chooseResetFall,
                () -> spec.dropTies = random.nextBoolean(),
                () -> spec.maxKeys = oneIn(4) ? (Long) random.nextLong(1, 12L * width) : null);
    }

    private List<Runnable> timedOptions() {
        return List.of(
                () -> spec.policy = oneIn(2) ? Spec.Policy.LAG : values.oneOf(List.of(Spec.Policy.values())),
                () -> spec.lag = option(0, 10),
                () -> spec.lull = option(0, 10),
                () -> spec.watermarkStep = oneIn(4) ? option(1, 10) : 1,
                () -> spec.dropLate = oneIn(3),
                () -> spec.renewOnPassOnly = oneIn(3),
                () -> spec.clockInRows = !takesLongs && oneIn(2),
                () -> spec.expiry = oneIn(6) ? null : (Long) option(1, 40 * width),
                () -> spec.idle = oneIn(2) ? null : (Long) option(1, 12),
                () -> spec.maxAhead = oneIn(2) ? null : (Long) option(0, 20),
                () -> spec.partitions = takesLongs || oneIn(2)
                        ? null
                        : PARTITIONS.stream().filter(unused -> oneIn(3)).toList());
    }

    private void redraw(BooleanSupplier chosen) {
        for (List<Runnable> options : List.of(untimedOptions(), spec.timed ? timedOptions() : List.<Runnable>of())) {
            options.stream().filter(unused -> chosen.getAsBoolean()).forEach(Runnable::run);
        }
    }

    private Column.Type type() {
        Column.Type type = values.oneOf(List.of(Column.Type.values()));
        return type == Column.Type.SERIAL || oneIn(5) ? Column.Type.INT64 : type;
    }

    long option(long least, int units) {
        return oneIn(40) ? Long.MAX_VALUE : Math.max(least, span(units));
    }

    private long span(int units) {
        return random.nextInt(units + 1) * scale + (oneIn(6) ? random.nextLong(scale) : 0);
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    private static long plus(long time, long span) {
        long sum = time + span;
        return span >= 0 ? (sum < time ? Long.MAX_VALUE : sum) : (sum > time ? Long.MIN_VALUE : sum);
    }
}
