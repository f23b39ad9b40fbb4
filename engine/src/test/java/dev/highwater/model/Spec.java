package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A rule's options as plain values, which both the model and the real builder read. Null means not set. */
public final class Spec {
    public enum Policy {
        LAG,
        LULL,
        REAL_TIME,
        EXTERNAL
    }

    public final List<Column> keys = new ArrayList<>();
    public final List<Order> orders = new ArrayList<>();
    public boolean timed;
    public TimeUnit unit = TimeUnit.MILLISECONDS;
    public Policy policy = Policy.LAG;
    public long lag;
    public long lull;
    public long watermarkStep = 1;
    public boolean dropLate;
    public boolean dropTies;
    public boolean renewOnPassOnly;
    public boolean clockInRows;
    public Long expiry;
    public Long idle;
    public Long maxAhead;
    public Long resetFall;
    public Long maxKeys;
    public List<Integer> partitions;

    // The options that only the HoldingModel knows.
    public boolean expireOnKeyTime;
    public boolean reportLosses;
    public boolean sort;
    public boolean waits;
    public boolean stall;
    public boolean awaitResume;
    public Long maxJump;
    public Long silence;
    public Long gapWait;
    public Long firstSequence;
    public Long askAfter;
    public Long askEvery;
    public Long maxHeldRows;
    public Long maxHeldBytes;

    /** If set, the policy is wrapped in one of the user's own, which runs this before it takes each event time. */
    public Runnable beforeEvent;

    public Spec copy() {
        var copy = new Spec();
        copy.keys.addAll(keys);
        copy.orders.addAll(orders);
        copy.timed = timed;
        copy.unit = unit;
        copy.policy = policy;
        copy.lag = lag;
        copy.lull = lull;
        copy.watermarkStep = watermarkStep;
        copy.dropLate = dropLate;
        copy.dropTies = dropTies;
        copy.renewOnPassOnly = renewOnPassOnly;
        copy.clockInRows = clockInRows;
        copy.expiry = expiry;
        copy.idle = idle;
        copy.maxAhead = maxAhead;
        copy.resetFall = resetFall;
        copy.maxKeys = maxKeys;
        copy.partitions = partitions;
        copy.beforeEvent = beforeEvent;
        copy.expireOnKeyTime = expireOnKeyTime;
        copy.reportLosses = reportLosses;
        copy.sort = sort;
        copy.waits = waits;
        copy.stall = stall;
        copy.awaitResume = awaitResume;
        copy.maxJump = maxJump;
        copy.silence = silence;
        copy.gapWait = gapWait;
        copy.firstSequence = firstSequence;
        copy.askAfter = askAfter;
        copy.askEvery = askEvery;
        copy.maxHeldRows = maxHeldRows;
        copy.maxHeldBytes = maxHeldBytes;
        return copy;
    }

    public boolean usesClock() {
        return idle != null || maxAhead != null || policy == Policy.LULL || policy == Policy.REAL_TIME;
    }

    public boolean usesWallClock() {
        return !clockInRows && usesClock();
    }

    public Duration duration(long count) {
        return Duration.of(count, unit.toChronoUnit());
    }

    public Rule toRule() {
        Rule.Builder rule = Rule.builder().keyBy(keys.toArray(Column[]::new)).orderBy(orders.toArray(Order[]::new));
        when(timed, () -> rule.timeUnit(unit).watermark(watermarkPolicy()));
        when(dropLate, rule::dropLateRows);
        when(dropTies, rule::dropTies);
        when(renewOnPassOnly, rule::renewOnPassOnly);
        when(clockInRows, rule::clockInRows);
        when(expiry != null, () -> rule.expireAfter(duration(expiry)));
        when(idle != null, () -> rule.idleAfter(duration(idle)));
        when(maxAhead != null, () -> rule.maxAhead(duration(maxAhead)));
        when(resetFall != null, () -> rule.resetFall(resetFall));
        when(maxKeys != null, () -> rule.maxKeys(maxKeys));
        when(
                partitions != null,
                () -> rule.partitions(partitions.stream().mapToInt(p -> p).toArray()));
        when(expireOnKeyTime, rule::expireOnKeyTime);
        when(reportLosses, rule::reportLosses);
        when(sort, rule::sortByEventTime);
        when(waits, gapWait == null ? rule::waitForGaps : () -> rule.waitForGaps(duration(gapWait)));
        when(stall, rule::stallOnLoss);
        when(awaitResume, rule::awaitResume);
        when(maxJump != null, () -> rule.maxJump(maxJump));
        when(silence != null, () -> rule.silentAfter(duration(silence)));
        when(firstSequence != null, () -> rule.firstSequence(firstSequence));
        // The builder refuses an age that no hole can reach. The model is still given it, and so shows that none does.
        boolean asks = askAfter != null && (stall || gapWait == null || askAfter <= gapWait);
        when(asks, () -> rule.askForGaps(duration(askAfter), duration(askEvery)));
        when(maxHeldRows != null, () -> rule.maxHeld(maxHeldRows, maxHeldBytes));
        return rule.build();
    }

    @Override
    public String toString() {
        return toRule() + "; watermark step " + watermarkStep;
    }

    private WatermarkPolicy.Factory watermarkPolicy() {
        return beforeEvent == null ? builtInPolicy() : new UsersPolicy.Maker(policy, builtInPolicy(), beforeEvent);
    }

    private WatermarkPolicy.Factory builtInPolicy() {
        return switch (policy) {
            case LAG -> lag % 2 == 0 ? WatermarkPolicy.limitingLag(lag) : WatermarkPolicy.limitingLag(duration(lag));
            case LULL -> WatermarkPolicy.lagAndLull(duration(lag), duration(lull));
            case REAL_TIME -> WatermarkPolicy.realTimeLag(duration(lag));
            case EXTERNAL -> WatermarkPolicy.external();
        };
    }

    private static void when(boolean condition, Runnable option) {
        if (condition) {
            option.run();
        }
    }
}
