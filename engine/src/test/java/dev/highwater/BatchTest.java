package dev.highwater;

import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.bySymbol;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
    private final Rule rule = bySymbol().build();
    private final List<Long> delivered = new ArrayList<>();

    @Test
    void refusedRowIsNamedAndTheOthersCanBeSentAgain() {
        try (Engine engine = start()) {
            Publisher publisher = engine.newPublisher();
            Row[] rows = {row(1), rule.newRow().set(SYMBOL, "a"), row(3)};

            assertThatThrownBy(() -> publisher.publish(rows, 3))
                    .isInstanceOfSatisfying(
                            InvalidRowException.class,
                            e -> assertThat(e.batchIndex()).isEqualTo(1));
            publisher.publish(new Row[] {rows[0], rows[2]}, 2);
            engine.flush();
            assertThat(engine.counters().toString()).startsWith("PASS=2, ").endsWith("watermark=none");
        }
        assertThat(delivered).containsExactly(1L, 3L);
    }

    @Test
    void oneRowObjectCannotStandTwiceInABatch() {
        try (Engine engine = start()) {
            Row twice = row(2);

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> engine.newPublisher().publish(new Row[] {row(1), twice, twice}, 3))
                    .withMessageContaining("rows 1 and 2");
        }
        assertThat(delivered).isEmpty();
    }

    private Engine start() {
        return Engine.builder(rule).start((row, verdict) -> delivered.add(row.get(SEQUENCE)));
    }

    private Row row(long sequence) {
        return rule.newRow().set(SYMBOL, "a").set(SEQUENCE, sequence);
    }
}
