package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CheckpointTest {
    private static final String FILTER = "filter --key k --order v --checkpoint-every 10s --state {}";

    private final AtomicLong wall = new AtomicLong();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private Path state;

    @BeforeEach
    void nameTheState(@TempDir Path folder) {
        state = folder.resolve("feed.state");
    }

    @Test
    void quietPipeIsSavedOnceTheIntervalHasPassedAndAFailureKeepsThat() {
        Script input = new Script()
                .send("k,v\na,5\n")
                .then(() -> pass(10))
                .then(this::awaitState)
                .send("a,6\n")
                .send("a,x\n");

        Run.onClock(wall::get, input, out, FILTER, state).fails(1, "stdin:4", "checkpoint, after 1 row of this run");

        assertThat(Run.of("", "state {}", state).succeeds().out()).endsWith("a,5\n");
    }

    @Test
    void nothingIsSavedBeforeTheInterval() {
        Script input = new Script()
                .send("k,v\na,5\n")
                .then(() -> pass(9))
                .send("a,6\n")
                .send("a,x\n");

        Run.onClock(wall::get, input, out, FILTER, state).fails(1, "stdin:4");

        assertThat(state).doesNotExist();
    }

    @Test
    void stateOfInputThatNeverPausesIsNeverAheadOfTheOutput() throws IOException {
        StringBuilder rows = new StringBuilder("k,v\n");
        for (int i = 1; i <= 200_000; i++) {
            rows.append("a,").append(i).append('\n');
        }
        Path file = Files.writeString(state.resolveSibling("in.csv"), rows);
        OutputStream fillsUp = new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                if (out.size() == 1_000_000) {
                    throw new IOException("disk full");
                }
                out.write(oneByte);
            }
        };

        Run.onClock(() -> pass(10), new Script(), fillsUp, FILTER + " {}", state, file)
                .fails(1, "disk full", "checkpoint");

        String listing = Run.of("", "state {}", state).succeeds().out();
        assertThat(out.toString(UTF_8)).contains(listing.substring(listing.lastIndexOf("\na,")));
    }

    @Test
    void endOfTheRunSavesTheRestAndItsCounts() {
        Path stats = state.resolveSibling("stats.json");
        Script input = new Script()
                .send("k,v\na,5\n")
                .then(() -> pass(10))
                .then(this::awaitState)
                .send("a,6\n");

        Run.onClock(wall::get, input, out, FILTER + " --stats {}", state, stats).succeeds();

        assertThat(Run.of("", "state {}", state).succeeds().out()).endsWith("a,6\n");
        assertThat(stats).content().contains("\"rows\": 2");
    }

    @ParameterizedTest
    @CsvSource({"-o, with >> ", "--dropped, --dropped /dev/fd/3 3>>", "--rejected, --rejected /dev/fd/3 3>>"})
    void rowsForAFileThatIsReplacedAtTheEndAreRefused(String flag, String remedy) {
        Run.of("k,v\na,5\n", FILTER + " {} {}", state, flag, state.resolveSibling("out"))
                .fails(2, "ahead of " + flag, remedy);

        assertThat(state.getParent()).isEmptyDirectory();
    }

    @Test
    void checkpointsNeedAState() {
        Run.of("v\n1\n", "filter --order v --checkpoint-every 1s").fails(2, "needs --state");
    }

    private long pass(long seconds) {
        return wall.addAndGet(SECONDS.toNanos(seconds));
    }

    private void awaitState() {
        while (Files.notExists(state)) {
            Thread.onSpinWait();
        }
    }
}
