package dev.highwater.tools.profile.measure;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.Rule;
import dev.highwater.codecs.Schema;
import java.time.InstantSource;

/** What is being profiled. */
public record Subject(Flags flags, Schema schema, Rule rule, InstantSource wall) {
    public boolean isTimed() {
        return rule.usesEventTime();
    }

    public boolean isTime(Column column) {
        return flags.is("--time", column.name());
    }

    public boolean isKeyed() {
        return !rule.keyColumns().isEmpty();
    }

    public Order firstOrder() {
        return rule.orders().get(0);
    }

    /** The nanoseconds from one time in the rule's unit to another, or 0 if that is no later. */
    public long nanosBetween(long from, long to) {
        return rule.timeUnit().toNanos(Spans.between(from, to));
    }

    /** The shortest round duration, in nanoseconds, that is at least this long and that the rule's unit can hold. */
    public long roundUp(long nanos) {
        return nanos == 0 ? 0 : Spans.roundUp(Math.max(nanos, rule.timeUnit().toNanos(1)));
    }
}
