package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SimulationTest {
    private static final long SEED = Long.getLong("simulation.seed", 1);

    /** Enough to meet everything that {@link Coverage} counts. */
    private static final long USUAL_ROWS = 50_000_000;

    @Test
    void shortRunsOfEveryEntranceFollowTheModel() {
        Coverage coverage = new Simulation(SEED, 300_000, Stretches::isShort).run(1);

        assumeTrue(Long.getLong("seed") == null, "one run cannot cover everything");
        assertThat(coverage.gaps())
                .doesNotContain(Entrance.values())
                .doesNotContain(Verdict.values())
                .doesNotContain(Trap.Site.ON_ROW, Coverage.Event.RULE_CHANGES, Coverage.Event.RESTORES_FROM_SNAPSHOTS);
    }

    @Test
    @Tag("long")
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void everyEntranceFollowsTheModelThroughRestoresRuleChangesAndFaults() {
        long rows = Long.getLong("simulation.rows", USUAL_ROWS);
        // One more than the cores, as a run of an engine often waits for it.
        int threads = Runtime.getRuntime().availableProcessors() + 1;

        Coverage coverage = new Simulation(SEED, rows, any -> true).run(threads);

        assumeTrue(coverage.rows() >= USUAL_ROWS, "so few rows cannot cover everything");
        assertThat(coverage.gaps()).as("what was never exercised").isEmpty();
    }
}
