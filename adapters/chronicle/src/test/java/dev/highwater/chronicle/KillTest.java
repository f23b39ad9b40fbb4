package dev.highwater.chronicle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.chronicle.Fixtures.State;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** After kill -9 a store is as it was after the delivered rows, or after those and one more. */
@Timeout(600)
class KillTest {
    @TempDir
    Path root;

    private final Random random = Fixtures.seeded();

    /** Where the kills landed, for the log. */
    private final Map<String, Integer> tally = new TreeMap<>();

    @Test
    void threeKills() throws Exception {
        kill(3);
    }

    @Tag("long")
    @RepeatedTest(10)
    void tenKills() throws Exception {
        kill(10);
    }

    private void kill(int times) throws Exception {
        for (int i = 0; i < times; i++) {
            // Every third dies early, while its lanes recover from the kill before.
            killAfter(i % 3 == 1 ? random.nextInt(150) : 300 + random.nextInt(500), i == 0);
            for (Lane lane : Lane.values()) {
                check(lane);
            }
        }
        System.out.println(tally);
    }

    private void killAfter(int millis, boolean awaitRows) throws IOException, InterruptedException {
        Process victim = Child.of(Child.flags(), Victim.class, root).start();
        try (BufferedReader output = victim.inputReader(StandardCharsets.UTF_8)) {
            var start = new StringBuilder();
            for (String line = output.readLine(); !Victim.READY.equals(line); line = output.readLine()) {
                assertThat(line).as("the victim ended early: %s", start).isNotNull();
                start.append(line).append('\n');
            }
            for (Lane lane : Lane.values()) {
                var ledger = new Ledger(lane.ledger(root));
                while (awaitRows && ledger.round() + ledger.delivered() == 0 && victim.isAlive()) {
                    victim.waitFor(10, TimeUnit.MILLISECONDS);
                }
            }
            if (victim.waitFor(millis, TimeUnit.MILLISECONDS)) {
                throw new AssertionError("the victim failed: " + output.lines().collect(Collectors.joining("\n")));
            }
            victim.destroyForcibly().waitFor();
        } finally {
            victim.destroyForcibly().waitFor();
        }
    }

    /** Opens a copy, so that the next victim has the recovery still to do. */
    private void check(Lane lane) throws IOException {
        var ledger = new Ledger(lane.ledger(root));
        Path directory = Files.createDirectories(lane.directory(root, ledger.round()));
        Path copy = Fixtures.copy(directory, root.resolve("copy"));
        if (Files.exists(copy.resolve(StoreDirectory.NEXT_LOG))) {
            tally.merge(lane + " while rebuilding", 1, Integer::sum);
        }
        State recovered = Fixtures.stateIn(lane.rule(0), copy);
        Fixtures.delete(copy);

        long stored = Victim.rowsBefore(recovered.watermark());
        assertThat(stored).as("rows stored by %s", lane).isBetween(ledger.delivered(), ledger.delivered() + 1);
        assertThat(recovered).as("%s after %d rows", lane, stored).isEqualTo(unbrokenRun(lane, stored));
        if (stored > ledger.delivered()) {
            tally.merge(lane + " within a row", 1, Integer::sum);
        }
    }

    private static State unbrokenRun(Lane lane, long rows) {
        Rule rule = lane.rule(0).build();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            Row row = rule.newRow();
            for (long i = 0; i < rows; i++) {
                filter.offer(lane.fill(row, i));
            }
            return State.of(filter);
        }
    }
}
