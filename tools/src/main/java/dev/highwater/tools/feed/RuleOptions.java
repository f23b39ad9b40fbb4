package dev.highwater.tools.feed;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
            required = true,
            description = "The columns that rank a key's rows. A later one counts only on a tie.")
    private List<String> orders = new ArrayList<>();

    @Option(
            names = "--ties",
            paramLabel = "keep|drop",
            description = "What to do with a row equal to the maximum. Default: keep.")
    private Keep ties = Keep.KEEP;

    @Option(names = "--reset-fall", paramLabel = "N", description = "Take a fall of N or more for a restarted counter.")
    private @Nullable Long resetFall;

    @Option(names = "--max-keys", paramLabel = "N", description = "Drop the rows of new keys while N keys are alive.")
    private @Nullable Long maxKeys;

    @Option(
            names = "--time",
            paramLabel = "COL",
            description = "The event time. The flags from here to --clock need it.")
    private @Nullable String time;

    @Option(
            names = "--expiry",
            paramLabel = "DUR",
            converter = Durations.OrNever.class,
            description = "Forget a key after this much silence: 500ms, 10s, 5m, 2h, 1d, 1w. Default: never.")
    private @Nullable Duration expiry;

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

    /** Refuses a flag that would do nothing for want of another. */
    void check() {
        needsTime("--expiry", expiry);
        needsTime("--renew", renew);
        needsTime("--lateness", lateness);
        needsTime("--late", late);
        needsTime("--partition", partition);
        needsTime("--idle", idle);
        needsTime("--lull", lull);
        needsTime("--max-ahead", maxAhead);
        needsTime("--clock", clock);
        if (partition == null && !partitions.isEmpty()) {
            throw Failure.usage("--partitions needs --partition COL, the column that names each row's partition.");
        }
    }

    private void needsTime(String flag, @Nullable Object value) {
        if (value != null && time == null) {
            throw Failure.usage(flag + " needs --time COL, the column that holds each row's event time.");
        }
    }

    /** Names the rule's columns to the schema. */
    void describe(Schema.Builder schema) {
        split(keys).forEach(schema::key);
        split(orders).forEach(order -> schema.order(withoutDirection(order)));
        ifGiven(time, schema::time);
        ifGiven(clock, schema::clock);
    }

    /** The rule, for a {@link Survey} to judge by. */
    public Rule build(Schema schema) {
        return build(schema, new int[0], rule -> {});
    }

    Rule build(Schema schema, int[] declaredPartitions, Consumer<Rule.Builder> amendment) {
        try {
            Rule.Builder rule = schema.ruleBuilder().orderBy(directed(schema.orderColumns()));
            ifGiven(resetFall, rule::resetFall);
            ifGiven(maxKeys, rule::maxKeys);
            if (ties == Keep.DROP) {
                rule.dropTies();
            }
            if (time != null) {
                addTime(rule, declaredPartitions);
            }
            amendment.accept(rule);
            return rule.build();
        } catch (IllegalArgumentException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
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
        if (renew == Renew.PASSED) {
            rule.renewOnPassOnly();
        }
        if (partition != null) {
            rule.partitions(declaredPartitions);
        }
    }

    private Order[] directed(List<Column> columns) {
        List<String> given = split(orders);
        Order[] directed = new Order[given.size()];
        for (int i = 0; i < directed.length; i++) {
            boolean descending = given.get(i).toLowerCase(Locale.ROOT).endsWith(":desc");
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
