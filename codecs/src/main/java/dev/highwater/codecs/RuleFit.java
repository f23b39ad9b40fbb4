package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.Rule;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.parse.Cycle;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Refuses a rule that would misread the rows of a schema. */
final class RuleFit {
    private static final String START = "Start the rule with schema.ruleBuilder()";

    private RuleFit() {}

    static void require(Rule rule, Schema schema, boolean hasTime, boolean hasClock) {
        requireSame("key", rule.keyColumns(), schema.keyColumns(), START);
        List<Column> ranked = rule.orders().stream().map(Order::column).toList();
        requireSame("order", ranked, schema.orderColumns(), "Order the rule by schema.orderColumns()");
        requireBothOrNeither("time", rule.usesEventTime(), hasTime);
        requireBothOrNeither("clock", rule.hasClockInRows(), hasClock);
        if ((hasTime || hasClock) && rule.timeUnit() != schema.timeUnit()) {
            throw new SchemaException("the rule counts time in " + name(rule.timeUnit()) + ", but the schema in "
                    + name(schema.timeUnit()) + ". " + START + ", and leave its time unit as it is.");
        }
        if (rule.maxAhead().isPresent() && schema.time != null && schema.clock != null) {
            requireComparable(schema.time, schema.clock);
        }
    }

    private static void requireComparable(Mapping time, Mapping clock) {
        Cycle cycle = clock.cycle();
        if (cycle != null && time.cycle() != cycle && time.cycle() != Cycle.DAY) {
            throw new SchemaException("column " + Messages.quote(clock.source()) + " lacks part of the date that "
                    + Messages.quote(time.source()) + " has, so every row would be too far ahead of the clock."
                    + " Join its date to it, as in date+time.");
        }
    }

    private static void requireSame(String role, List<Column> wanted, List<Column> supplied, String remedy) {
        if (!Set.copyOf(wanted).equals(Set.copyOf(supplied))) {
            throw new SchemaException("the rule's " + role + " columns are " + wanted + ", but the schema's are "
                    + supplied + ". " + remedy + ", and state types with Schema.Builder.type.");
        }
    }

    private static void requireBothOrNeither(String role, boolean isWanted, boolean isSupplied) {
        if (isWanted && !isSupplied) {
            throw new SchemaException("the rule needs a " + role + " in every row, but the schema has no " + role
                    + " column. Name one with Schema.Builder." + role + ".");
        }
        if (isSupplied && !isWanted) {
            throw new SchemaException(
                    "the schema has a " + role + " column, but the rule would ignore it. " + START + ".");
        }
    }

    private static String name(TimeUnit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }
}
