package dev.highwater.flink;

import dev.highwater.InvalidRowException;
import dev.highwater.Judge;
import dev.highwater.Rule;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/** Runs a rule's own policy over its rows' event times. Unreadable and future rows move nothing. */
final class RuleWatermarks<T> implements WatermarkGenerator<T> {
    private final Judge judge;
    private final RowLoader<T> loader;
    private final RisingClock clock;
    private final boolean limitsFuture;
    private final PolicyWatermarks<T> policy;

    RuleWatermarks(Rule rule, RowFiller<T> filler, RisingClock clock) {
        this.clock = clock;
        judge = new Judge(rule);
        loader = new RowLoader<>(rule, judge, filler);
        limitsFuture = rule.maxAhead().isPresent();
        policy = new PolicyWatermarks<>(rule.watermarkPolicy(), clock);
    }

    static <T> WatermarkStrategy<T> strategy(Rule rule, RowFiller<T> filler) {
        WatermarkStrategy<T> strategy =
                context -> new RuleWatermarks<>(rule, filler, new RisingClock(System::currentTimeMillis));
        return rule.idleTimeout().map(strategy::withIdleness).orElse(strategy);
    }

    @Override
    public void onEvent(T event, long timestamp, WatermarkOutput output) {
        try {
            loader.load(event, timestamp);
        } catch (InvalidRowException e) {
            // The filter meets the same error, and reports it.
            return;
        }
        if (!limitsFuture || !judge.isFuture(clock.read())) {
            policy.onEvent(event, judge.eventTime(), output);
        }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        policy.onPeriodicEmit(output);
    }
}
