package dev.highwater.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.Engine;
import dev.highwater.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateTest {
    private static final String TELEMETRY = "--key device.id --order counter --time sent --expiry 2m --lateness 1s"
            + " --late drop --renew passed --partition device.gateway --idle 20s --clock received";
    private static final String SIMPLE = "filter --key k --order v --state {}";

    private Path state;

    @BeforeEach
    void nameTheState(@TempDir Path folder) {
        state = folder.resolve("feed.state");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 13, 45, 56, 89, 90})
    void twoPartsGiveTheVerdictsOfTheWhole(int cut) throws IOException {
        List<String> rows = Files.readAllLines(Path.of("samples/telemetry.jsonl"));
        String whole = Run.of(text(rows), "filter " + TELEMETRY).succeeds().out();

        String first = Run.of(text(rows.subList(0, cut)), "filter --state {} " + TELEMETRY, state)
                .succeeds()
                .out();
        String second = Run.of(text(rows.subList(cut, rows.size())), "filter --state {} " + TELEMETRY, state)
                .succeeds()
                .out();

        assertThat(first + second).isEqualTo(whole).isNotEqualTo(text(rows));
    }

    @Test
    void resetFallCanBeAddedToASavedState() {
        Run.of("k,v\na,500\n", SIMPLE, state).succeeds();

        Run run = Run.of("k,v\na,499\na,1\n", SIMPLE + " --reset-fall 100", state);

        assertThat(run.succeeds().out()).isEqualTo("k,v\na,1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "k,v\n", "k,v\na,\n"})
    void resetFallNeedsNoValueToStart(String input) {
        Run.of(input, SIMPLE + " --reset-fall 100", state).succeeds();
    }

    @Test
    void remembersTheInferredType() {
        Run.of("k,v\na,x\n", SIMPLE, state).succeeds();

        assertThat(Run.of("k,v\nb,9\nb,10\n", SIMPLE, state).succeeds().out()).isEqualTo("k,v\nb,9\n");
    }

    @Test
    void runWithoutRowsDecidesNoType() {
        Run.of("k,v\n", SIMPLE, state).succeeds();

        assertThat(Run.of("k,v\nb,9\nb,10\n", SIMPLE, state).succeeds().out()).isEqualTo("k,v\nb,9\nb,10\n");
    }

    @Test
    void acceptsAChangedExpiry() {
        String timed = SIMPLE + " --time t --time-unit s --expiry {}";
        Run.of("k,v,t\na,9,0\n", timed, state, "1h").succeeds();

        assertThat(Run.of("k,v,t\na,1,60\n", timed, state, "1m").succeeds().out())
                .contains("a,1,60");
    }

    @Test
    void failedRunAndOtherRuleLeaveTheStateUntouched() throws IOException {
        Run.of("k,v\na,5\n", SIMPLE, state).succeeds();
        byte[] saved = Files.readAllBytes(state);

        Run.of("k,v\na,6\na,x\n", SIMPLE, state).fails(1, "stdin:3");
        Run.of("k,v\na,6\n", "filter --key k --order v:desc --state {}", state).fails(1, "feed.state", "order");

        assertThat(state).hasBinaryContent(saved);
    }

    @Test
    void damagedStateIsRefusedAndLeftUntouched() throws IOException {
        Run.of("k,v\na,5\n", SIMPLE, state).succeeds();
        byte[] saved = Files.readAllBytes(state);

        for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(saved, saved.length - 1), new byte[500])) {
            Files.write(state, damaged);
            Run.of("k,v\na,6\n", SIMPLE, state).fails(1, "feed.state");
            Run.of("", "state {}", state).fails(1, "feed.state");
            assertThat(state).hasBinaryContent(damaged);
        }
    }

    @Test
    void anotherProgramsSnapshotIsShownButNotTakenOver() throws IOException {
        saveSnapshot(new byte[] {1, 2, 3, 4, 5, 6, 7, 8});

        assertThat(Run.of("", "state {}", state).succeeds().out()).contains("keys:       0");
        Run.of("k,v\na,6\n", SIMPLE, state).fails(1, "another program");
    }

    @Test
    void newerStateIsRefused() throws IOException {
        saveSnapshot(new byte[] {'H', 'W', 'C', 'L', 0, 0, 0, 2});

        Run.of("k,v\na,6\n", SIMPLE, state).fails(1, "version 2", "newer release");
    }

    /** The fixture was saved after the first 45 rows of the sample, and is never to be regenerated. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void versionOneStateStillOpens(boolean isRespelled) throws IOException {
        List<String> rows = Files.readAllLines(Path.of("samples/telemetry.jsonl"));
        Run whole = Run.of(text(rows), "explain " + TELEMETRY);
        String flags = isRespelled
                ? TELEMETRY
                        .replace("device.id", "Device.ID")
                        .replace("counter", "Counter")
                        .replace("sent", "SENT")
                : TELEMETRY;

        Run rest =
                Run.of(text(rows.subList(45, 90)), "explain --from-state src/test/resources/version-1.state " + flags);

        assertThat(rest.verdicts()).isEqualTo(whole.verdicts().subList(45, 90));
        assertThat(rest.column(2)).isEqualTo(whole.column(2).subList(45, 90));
    }

    @Test
    void explainReadsAStateWithoutChangingIt() throws IOException {
        Run.of("k,v\na,5\n", SIMPLE, state).succeeds();
        byte[] saved = Files.readAllBytes(state);

        assertThat(Run.of("k,v\na,4\na,6\n", "explain --key k --order v --from-state {}", state)
                        .verdicts())
                .containsExactly("out_of_order", "pass");
        assertThat(state).hasBinaryContent(saved);
    }

    @Test
    void runFromOneStateToAnotherCanBeRepeated() throws IOException {
        Path next = state.resolveSibling("next.state");
        Run.of("k,v\na,5\n", SIMPLE, state).succeeds();
        byte[] saved = Files.readAllBytes(state);

        for (int attempt = 0; attempt < 2; attempt++) {
            Run run = Run.of("k,v\na,4\na,6\na,7\n", SIMPLE + " --from-state {}", next, state);
            assertThat(run.succeeds().out()).isEqualTo("k,v\na,6\na,7\n");
        }

        assertThat(state).hasBinaryContent(saved);
        assertThat(Run.of("", "state {}", next).out()).endsWith("a,7\n");
    }

    @Test
    void filterReadsAStateWithoutChangingIt() throws IOException {
        Run.of("k,v\na,5\n", SIMPLE, state).succeeds();
        byte[] saved = Files.readAllBytes(state);

        Run run = Run.of("k,v\na,4\na,6\n", "filter --key k --order v --from-state {}", state);

        assertThat(run.succeeds().out()).isEqualTo("k,v\na,6\n");
        assertThat(state).hasBinaryContent(saved);
    }

    @Test
    void stateToStartFromMustExistFitTheRuleAndBeAnotherFile() {
        Path next = state.resolveSibling("next.state");
        Run.of("k,v\n", SIMPLE + " --from-state {}", next, state).fails(1, "feed.state", "no such file");
        Run.of("k,v\na,5\n", SIMPLE, state).succeeds();

        Run.of("k,v\n", SIMPLE + " --from-state {}", state, state).fails(2, "also named by --from-state");
        Run.of("k,v\n", "filter --order v --state {} --from-state {}", next, state)
                .fails(1, "feed.state");

        assertThat(next).doesNotExist();
    }

    @Test
    void stateShowsTheWatermarkAndLooksUpAKey() {
        Run.of("k,v,t\n=a,5,1746090000\nb,7.50,1746090009\n", SIMPLE + " --time t --lateness 2s", state)
                .succeeds();

        assertThat(Run.of("", "state {}", state).succeeds().out())
                .contains("watermark:  1746090007\n", "keys:       2\n", "k,maximum v,seen\n", "'=a,5,1746090000\n");
        assertThat(Run.of("", "state {} --key b", state).succeeds().out()).endsWith("seen\nb,7.5,1746090009\n");
        Run.of("", "state {} --key c", state).fails(1, "no key \"c\"");
        Run.of("", "state {} --key a --key b", state).fails(2, "1 key column");
    }

    @Test
    void stateListsTwentyKeysUnlessAskedForAll() {
        Run.of("", "filter samples/ticks.csv --key seq --order seq --state {}", state)
                .succeeds();

        assertThat(Run.of("", "state {}", state).out()).contains("and 177 more");
        assertThat(Run.of("", "state {} --all", state).out()).hasLineCount(5 + 197);
    }

    private void saveSnapshot(byte[] position) throws IOException {
        Rule rule = Rule.builder()
                .keyBy(Column.string("k"))
                .orderBy(Column.decimal("v").ascending())
                .build();
        try (Engine engine = Engine.builder(rule).start((row, verdict) -> {})) {
            engine.newPublisher().snapshot(position).writeTo(state);
        }
    }

    private static String text(List<String> rows) {
        return rows.isEmpty() ? "" : String.join("\n", rows) + "\n";
    }
}
