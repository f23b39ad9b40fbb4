package dev.highwater.tools.feed;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.Schema;
import dev.highwater.codecs.internal.parse.Decisions;
import dev.highwater.codecs.internal.parse.Decisions.Topic;
import dev.highwater.tools.io.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that state the rule. A picocli mixin. */
public final class RuleOptions {
    private static final Pattern COMMA = Pattern.compile("(?<!\\\\),");
    private static final Pattern DIRECTION = Pattern.compile("(?i):(asc|desc)$");

    enum Keep {
        KEEP,
        DROP
    }

    enum ExpiryBy {
        WATERMARK,
        KEY
    }

    enum Renew {
        ANY,
        PASSED
    }

    @Option(
            names = "--key",
            paramLabel = "COL[,COL...]",
            description = "The key columns. Without any, all rows share one key.")
    private List<String> keys = new ArrayList<>();

    @Option(
            names = "--order",
            paramLabel = "COL[:desc][,...]",
            description = "The columns that rank a key's rows. A later one counts only on a tie. Required, but for"
                    + " --sort, and for --ties drop, which alone passes only a key's first row.")
    private List<String> orders = new ArrayList<>();

    @Option(
            names = "--ties",
            paramLabel = "keep|drop",
            description = "What to do with a row equal to the maximum. Default: keep.")
    private @Nullable Keep ties;

    @Option(names = "--reset-fall", paramLabel = "N", description = "Take a fall of N or more for a restarted counter.")
    private @Nullable Long resetFall;

    @Option(
            names = "--max-jump",
            paramLabel = "N",
            description = "Drop a row over N ahead in the last --order column, unless it follows another such row.")
    private @Nullable Long maxJump;

    @Option(names = "--max-keys", paramLabel = "N", description = "Drop the rows of new keys while N keys are alive.")
    private @Nullable Long maxKeys;

    @Option(
            names = "--time",
            paramLabel = "COL",
            description = "The event time. The flags from here to --max-ahead need it.")
    private @Nullable String time;

    @Option(
            names = "--expiry",
            paramLabel = "DUR",
            converter = Durations.OrNever.class,
            description = "Forget a key after this much silence: 500ms, 10s, 5m, 2h, 1d, 1w. Default: never.")
    private @Nullable Duration expiry;

    @Option(
            names = "--expiry-by",
            paramLabel = "watermark|key",
            description = "With key, a row's own time can expire its key too. Default: watermark.")
    private @Nullable ExpiryBy expiryBy;

    @Option(names = "--renew", paramLabel = "any|passed", description = "Which rows end a key's silence. Default: any.")
    private @Nullable Renew renew;

    @Option(
            names = "--lateness",
            paramLabel = "DUR",
            converter = Durations.class,
            description = "How far the watermark trails the latest event time. Default: 0.")
    private @Nullable Duration lateness;

    @Option(
            names = "--late",
            paramLabel = "keep|drop",
            description = "What to do with a row behind the watermark. Default: keep.")
    private @Nullable Keep late;

    @Option(
            names = "--partition",
            paramLabel = "COL",
            description = "Keep a watermark for each value, and follow the slowest.")
    private @Nullable String partition;

    @Option(names = "--partitions", paramLabel = "A,B", description = "The partitions to wait for from the start.")
    private List<String> partitions = new ArrayList<>();

    @Option(
            names = "--idle",
            paramLabel = "DUR",
            converter = Durations.class,
            description = "Stop waiting for a partition that has been silent this long.")
    private @Nullable Duration idle;

    @Option(
            names = "--lull",
            paramLabel = "DUR",
            converter = Durations.class,
            description = "After this much silence, let the clock move the watermark.")
    private @Nullable Duration lull;

    @Option(
            names = "--max-ahead",
            paramLabel = "DUR",
            converter = Durations.class,
            description = "Drop a row dated more than this far ahead of the clock.")
    private @Nullable Duration maxAhead;

    @Option(
            names = "--clock",
            paramLabel = "COL",
            description = "Take the clock from this receive time, not from the wall.")
    private @Nullable String clock;

    public @Nullable String timeColumn() {
        return time;
    }

    @Nullable
    String partitionColumn() {
        return partition;
    }

    List<String> declaredPartitions() {
        return split(partitions);
    }

    boolean hasClockColumn() {
        return clock != null;
    }

    /** Whether a flag says how far the watermark stays behind the newest row. */
    boolean watermarkTrails() {
        return lateness != null || partition != null;
    }

    /** The last order column, if a flag needs it to be a whole number. */
    @Nullable
    String sequenceColumn(RepairOptions repair) {
        List<String> names = split(orders);
        return maxJump != null || repair.findsGaps() ? withoutDirection(names.get(names.size() - 1)) : null;
    }

    /** Refuses a flag that would do nothing for want of another, or that another undoes. */
    void check(RepairOptions repair) {
        checkOrder(repair);
        needsTime("--sort", repair.sorts());
        needsTime("--silent-after", repair.findsSilences());
        needsTime("--expiry", expiry != null);
        needsTime("--renew", renew != null);
        needsTime("--lateness", lateness != null);
        needsTime("--late", late != null);
        needsTime("--partition", partition != null);
        needsTime("--idle", idle != null);
        needsTime("--lull", lull != null);
        needsTime("--max-ahead", maxAhead != null);
        needsTime("--clock", clock != null && !repair.waits());
        needs("--expiry-by key", expiryBy == ExpiryBy.KEY, expiry != null, "--expiry DUR");
        needs(
                "--partitions",
                !partitions.isEmpty(),
                partition != null,
                "--partition COL, the column that names each row's partition");
        if (repair.waits() && ties == Keep.KEEP) {
            throw Failure.usage("--gap-wait drops ties. Leave out --ties keep.");
        }
        if (repair.waits() && resetFall != null) {
            throw Failure.usage("--gap-wait cannot have --reset-fall, since a slower line would restart the key again."
                    + " Put a session column first in --order instead.");
        }
    }

    private void checkOrder(RepairOptions repair) {
        if (!orders.isEmpty()) {
            return;
        }
        String sequence = "--order COL, the column that numbers the rows";
        needs("--max-jump", maxJump != null, false, sequence);
        needs("--reset-fall", resetFall != null, false, sequence);
        needs(repair.waits() ? "--gap-wait" : "--gaps", repair.findsGaps(), false, sequence);
        if (!repair.sorts()) {
            needs("the rule", ties != Keep.DROP, false, "--order COL, the column that ranks a key's rows");
            needs("--ties drop", true, !keys.isEmpty(), "--order COL, or else --key COL to find repeats by");
        }
    }

    private void needsTime(String flag, boolean isGiven) {
        needs(flag, isGiven, time != null, "--time COL, the column that holds each row's event time");
    }

    static void needs(String flag, boolean isGiven, boolean isMet, String what) {
        if (isGiven && !isMet) {
            throw Failure.usage(flag + " needs " + what + ".");
        }
    }

    /** Names the rule's columns to the schema. */
    void describe(Schema.Builder schema, RepairOptions repair) {
        split(keys).forEach(schema::key);
        split(orders).forEach(order -> schema.order(withoutDirection(order)));
        if (orders.isEmpty() && repair.sorts()) {
            ifGiven(time, schema::order);
        }
        ifGiven(time, schema::time);
        ifGiven(clock, schema::clock);
    }

    /** The rule, for a {@link Survey} to judge by. */
    public Rule build(Schema schema) {
        return build(schema, new int[0], new RepairOptions());
    }

    Rule build(Schema schema, int[] declaredPartitions, RepairOptions repair) {
        return build(schema, declaredPartitions, rule -> {
            ifGiven(resetFall, rule::resetFall);
            ifGiven(maxJump, rule::maxJump);
            ifGiven(maxKeys, rule::maxKeys);
            if (repair.waits() && time == null && clock == null) {
                rule.timeUnit(TimeUnit.NANOSECONDS);
            }
            repair.addTo(rule);
        });
    }

    /** The rule that takes a {@link Survey}'s rows as far as their keys. */
    Rule buildScreen(Schema schema, int[] declaredPartitions) {
        return build(schema, declaredPartitions, rule -> rule.maxKeys(1));
    }

    private Rule build(Schema schema, int[] declaredPartitions, Consumer<Rule.Builder> rest) {
        try {
            Rule.Builder rule = schema.ruleBuilder().orderBy(directed(schema.orderColumns()));
            if (ties == Keep.DROP) {
                rule.dropTies();
            }
            if (time != null) {
                addTime(rule, declaredPartitions);
            }
            rest.accept(rule);
            return rule.build();
        } catch (IllegalArgumentException e) {
            throw Failure.usage(withStatedTypes(String.valueOf(e.getMessage()), schema));
        }
    }

    /** The rule calls a hex, natural or ranked column binary. */
    private static String withStatedTypes(String message, Schema schema) {
        Decisions decisions = new Decisions(schema.decisions());
        for (Column column : schema.orderColumns()) {
            String type = decisions.get(Topic.TYPE, column.name());
            if (type != null && column.type() == Column.Type.BINARY) {
                message = message.replace(column.toString(), '"' + column.name() + "\" " + type);
            }
        }
        return message;
    }

    private void addTime(Rule.Builder rule, int[] declaredPartitions) {
        Duration lag = Objects.requireNonNullElse(lateness, Duration.ZERO);
        rule.watermark(lull == null ? WatermarkPolicy.limitingLag(lag) : WatermarkPolicy.lagAndLull(lag, lull));
        ifGiven(expiry, rule::expireAfter);
        ifGiven(idle, rule::idleAfter);
        ifGiven(maxAhead, rule::maxAhead);
        if (late == Keep.DROP) {
            rule.dropLateRows();
        }
        if (expiryBy == ExpiryBy.KEY) {
            rule.expireOnKeyTime();
        }
        if (renew == Renew.PASSED) {
            rule.renewOnPassOnly();
        }
        if (partition != null) {
            rule.partitions(declaredPartitions);
        }
    }

    private Order[] directed(List<Column> columns) {
        List<String> given = split(orders);
        Order[] directed = new Order[columns.size()];
        for (int i = 0; i < directed.length; i++) {
            boolean descending =
                    i < given.size() && given.get(i).toLowerCase(Locale.ROOT).endsWith(":desc");
            directed[i] =
                    descending ? columns.get(i).descending() : columns.get(i).ascending();
        }
        return directed;
    }

    private static String withoutDirection(String order) {
        return DIRECTION.matcher(order).replaceFirst("");
    }

    /** Splits lists at their commas. A backslash keeps a comma in a name. */
    static List<String> split(List<String> lists) {
        List<String> names = new ArrayList<>();
        for (String list : lists) {
            for (String name : COMMA.split(list, -1)) {
                names.add(name.replace("\\,", ","));
            }
        }
        return names;
    }

    static <T> void ifGiven(@Nullable T value, Consumer<T> use) {
        if (value != null) {
            use.accept(value);
        }
    }
}
