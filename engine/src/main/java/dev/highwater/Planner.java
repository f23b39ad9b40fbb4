package dev.highwater;

import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.rule.Timing;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Compiles a rule to the plan that the engine runs. */
final class Planner {
    private Planner() {}

    /** Refuses a duration that the rule's unit cannot hold. */
    static Plan compile(Rule rule) {
        TimeUnit unit = rule.timeUnit();
        ColumnList key = ColumnList.ofKey(rule.layout.key());
        ColumnList order = ColumnList.ofOrder(rule.layout.order());
        var decision = new Decision(
                new Expiry(Times.longestSilence("expiry", rule.expiry, unit)),
                rule.maxAhead == null ? Times.FOREVER : Times.count("max ahead", rule.maxAhead, unit),
                rule.maxKeys,
                rule.resetFall - 1,
                order.flip(0));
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
                timing,
                policy,
                Policies.isBuiltIn(policy),
                lateness,
                longestIdle);
    }

    private static Shape shapeOf(Rule rule, ColumnList key, ColumnList order, long lateness) {
        Column first = order.column(0);
        return new Shape(key.width, order.width, first.serialBits(), 0)
                .with(Shape.USES_EVENT_TIME, rule.usesEventTime())
                .with(Shape.USES_CLOCK, usesClock(rule))
                .with(Shape.PLAIN, lateness >= 0)
                .with(Shape.LAGS, lateness > 0)
                .with(Shape.DROPS_LATE, rule.dropsLate)
                .with(Shape.EXPIRES, rule.expiry != null)
                .with(Shape.REPLACES_DEAD, rule.expiry != null && rule.maxKeys().isPresent())
                .with(Shape.DESCENDS, order.flip(0) != 0)
                .with(Shape.DROPS_TIES, rule.dropsTies)
                .with(Shape.RESTARTS, rule.resetFall != 0)
                .with(Shape.FALLS_AS_DECIMAL, rule.resetFall != 0 && first.type() == Column.Type.DECIMAL)
                .with(Shape.RENEWS_ON_PASS_ONLY, rule.renewsOnPassOnly);
    }

    private static boolean usesClock(Rule rule) {
        return rule.idle != null
                || rule.maxAhead != null
                || rule.watermarkPolicy().usesClock();
    }
}
