package dev.highwater.codecs;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Column;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RuleFitTest {
    private static Schema.Builder columns() {
        return Schema.builder().key("k").order("n");
    }

    private static Rule.Builder rule() {
        return Rule.builder()
                .keyBy(Column.string("k"))
                .orderBy(Column.decimal("n").ascending());
    }

    /** The misfit follows a rule that fits, and is tried twice, since neither must switch the check off. */
    private static void assertRefused(Schema.Builder columns, Rule.Builder misfit, String... words) throws IOException {
        RecordReader reader = Inputs.reader("k,n,t\na,1,2024-03-01 12:00\n");
        Schema schema = columns.infer(reader);
        RowDecoder decoder = schema.decoder(reader);
        reader.next();
        decoder.decode(Rules.ascending(schema).build().newRow());
        Row row = misfit.build().newRow();
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> decoder.decode(row))
                    .isInstanceOf(SchemaException.class)
                    .hasMessageContainingAll(words);
        }
    }

    @Test
    void ruleInAnotherUnitIsRefused() throws IOException {
        Rule.Builder rule = rule().expireAfter(Duration.ofMinutes(10));
        assertRefused(columns().time("t"), rule, "in milliseconds", "in nanoseconds", "schema.ruleBuilder()");
    }

    @Test
    void timeAndClockAreOnBothSidesOrNeither() throws IOException {
        assertRefused(columns(), rule().dropLateRows(), "Schema.Builder.time");
        assertRefused(columns().time("t"), rule(), "has a time column");
        assertRefused(columns().time("t"), rule().clockInRows(), "Schema.Builder.clock");
        assertRefused(columns().time("t").clock("t"), rule().timeUnit(TimeUnit.NANOSECONDS), "has a clock column");
    }

    @Test
    void otherColumnsOrTypesAreRefused() throws IOException {
        assertRefused(columns().type("n", "long"), rule(), "\"n\" decimal", "\"n\" int64");
        assertRefused(columns().key("t"), rule(), "key columns", "\"t\" string");
        assertRefused(Schema.builder().order("n"), rule(), "\"k\" string", "[]");
    }
}
