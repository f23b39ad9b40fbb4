package dev.highwater;

import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.rule.Holding;
import dev.highwater.internal.rule.Numbering;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.rule.Timing;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Compiles a rule to the plan that the engine runs. */
final class Planner {
    private static final long MAX_HELD_ROWS = 1_000_000;
    private static final long MAX_HELD_BYTES = 256L << 20;

    private Planner() {}

    /** Refuses a duration that the rule's unit cannot hold. */
    static Plan compile(Rule rule) {
        TimeUnit unit = rule.timeUnit();
        ColumnList key = ColumnList.ofKey(rule.layout.key());
        ColumnList order = ColumnList.ofOrder(rule.layout.order());
        var decision = new Decision(
                new Expiry(Times.longestSilence("expiry", rule.expiry, unit)),
                new Expiry(Times.longestSilence("silence", rule.silence, unit)),
                span("max ahead", rule.maxAhead, unit),
                rule.maxKeys,
                rule.resetFall - 1,
                new Numbering(
                        order,
                        serialBits(order, order.size() - 1),
                        rule.maxJump == 0 ? Times.FOREVER : rule.maxJump,
                        Objects.requireNonNullElse(rule.firstSequence, Numbering.ANY)));
        var holding = new Holding(
                span("the wait", rule.patience, unit),
                span("the time before asking", rule.askAfter, unit),
                span("the interval of asking", rule.askEvery, unit),
                rule.stalls,
                rule.awaitsResume,
                rule.maxHeldRows == 0 ? MAX_HELD_ROWS : rule.maxHeldRows,
                rule.maxHeldBytes == 0 ? MAX_HELD_BYTES : rule.maxHeldBytes);
        long longestIdle = Times.longestSilence("idle time", rule.idle, unit);
        WatermarkPolicy.Factory policy = rule.watermarkPolicy();
        WatermarkPolicy sample = policy.create(unit, () -> Times.NONE);
        long lateness = usesClock(rule) || rule.isPartitioned() ? -1 : Policies.latenessOf(policy, sample);
        var timing = new Timing(
                unit,
                rule.usesEventTime(),
                rule.hasClockInRows(),
                rule.isPartitioned(),
                Policies.kindOf(sample),
                Arrays.stream(rule.declaredPartitions).boxed().toList());
        Shape shape = shapeOf(rule, key, order, lateness);
        return new Plan(
                rule::toString,
                key,
                order,
                shape,
                decision,
                holding,
                timing,
                policy,
                Policies.isBuiltIn(policy),
                lateness,
                longestIdle);
    }

    private static Shape shapeOf(Rule rule, ColumnList key, ColumnList order, long lateness) {
        return new Shape(key.width, order.width, serialBits(order, 0), serialBits(order, order.size() - 1), 0)
                .with(Shape.USES_EVENT_TIME, rule.usesEventTime())
                .with(Shape.USES_CLOCK, usesClock(rule))
                .with(Shape.PLAIN, lateness >= 0)
                .with(Shape.LAGS, lateness > 0)
                .with(Shape.DROPS_LATE, rule.dropsLate)
                .with(Shape.EXPIRES, rule.expiry != null)
                .with(Shape.REPLACES_DEAD, rule.expiry != null && rule.maxKeys().isPresent())
                .with(Shape.DESCENDS, order.size() > 0 && order.flip(0) != 0)
                .with(Shape.DROPS_TIES, rule.dropsTies || rule.waits)
                .with(Shape.RESTARTS, rule.resetFall != 0)
                .with(
                        Shape.FALLS_AS_DECIMAL,
                        rule.resetFall != 0 && order.column(0).type() == Column.Type.DECIMAL)
                .with(Shape.RENEWS_ON_PASS_ONLY, rule.renewsOnPassOnly)
                .with(Shape.EXPIRES_ON_KEY_TIME, rule.expiresOnKeyTime)
                .with(Shape.LIMITS_JUMPS, rule.maxJump != 0)
                .with(Shape.NOTICES_SILENCE, rule.silence != null)
                .with(Shape.REPORTS_LOSSES, rule.reportsLosses || rule.waits)
                .with(Shape.SORTS, rule.sorts)
                .with(Shape.WAITS, rule.waits);
    }

    private static int serialBits(ColumnList order, int position) {
        return order.size() == 0 ? 0 : order.column(position).serialBits();
    }

    private static long span(String what, @Nullable Duration duration, TimeUnit unit) {
        return duration == null ? Times.FOREVER : Times.count(what, duration, unit);
    }

    private static boolean usesClock(Rule rule) {
        return rule.idle != null
                || rule.maxAhead != null
                || rule.watermarkPolicy().usesClock();
    }
}
