package dev.highwater;

import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Tells a story to a filter that is keyed by symbol and ordered by one whole number, on a clock of its own. */
final class Scenario implements AutoCloseable {
    private final Log log = new Log();
    private Rule rule;
    private OrderFilter filter;
    private Row row;
    private long clock;

    Scenario given(Rule.Builder rule) {
        return given(rule, UnaryOperator.identity());
    }

    Scenario given(Rule.Builder ruleBuilder, UnaryOperator<OrderFilter.Builder> options) {
        close();
        rule = ruleBuilder.build();
        row = rule.newRow();
        filter = options.apply(OrderFilter.builder(rule).listener(log).clock(() -> clock))
                .build();
        return this;
    }

    /** Takes a snapshot, and goes on from it in a new filter once the clock shows this. */
    Scenario restartAt(long reading, Rule.Builder rule) {
        Snapshot snapshot = filter.snapshot(new byte[0]);
        clock = reading;
        return given(rule, builder -> builder.restore(snapshot));
    }

    Scenario clock(long reading) {
        clock = reading;
        return this;
    }

    Scenario row(String symbol, long sequence) {
        row.set(SYMBOL, symbol).set((Column.OfLong) rule.orders().get(0).column(), sequence);
        return this;
    }

    Scenario at(long eventTime) {
        row.eventTime(eventTime);
        return this;
    }

    Scenario on(int partition) {
        row.partition(partition);
        return this;
    }

    Scenario is(Verdict verdict) {
        if (rule.hasClockInRows()) {
            row.clock(clock);
        }
        assertThat(filter.offer(row)).isEqualTo(verdict);
        return this;
    }

    /** A row that matters only for its time. */
    Scenario event(int partition, long eventTime) {
        return row("other", 0).on(partition).at(eventTime).is(PASS);
    }

    Scenario event(long eventTime) {
        return row("other", 0).at(eventTime).is(PASS);
    }

    Scenario forget(String symbol) {
        filter.forget(row.set(SYMBOL, symbol));
        return this;
    }

    Scenario then(java.util.function.Consumer<OrderFilter> action) {
        action.accept(filter);
        return this;
    }

    /** Lets the filter follow the clock to this reading, with no row. */
    Scenario waitUntil(long reading) {
        clock = reading;
        if (rule.hasClockInRows()) {
            filter.advanceClock(reading);
        } else {
            filter.poll();
        }
        return this;
    }

    Scenario watermarkIs(long watermark) {
        return counts(Counters::watermark, watermark);
    }

    Scenario counts(Function<Counters, Long> counter, long expected) {
        assertThat(counter.apply(filter.counters())).isEqualTo(expected);
        return this;
    }

    /** Everything that the listener has had since this was last asked. */
    Scenario heard(String... lines) {
        assertThat(log.take()).containsExactly(lines);
        return this;
    }

    @Override
    public void close() {
        if (filter != null) {
            filter.close();
        }
    }
}
