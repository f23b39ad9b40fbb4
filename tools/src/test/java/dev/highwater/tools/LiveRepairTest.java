package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Held rows and silences on a pipe that pauses, by the wall clock. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveRepairTest {
    private final AtomicLong wall = new AtomicLong(SECONDS.toNanos(100));
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", " --time n --time-unit s --max-ahead 1h"})
    void waitOutlastsAPauseAndEndsOnAQuietPipe(String more) {
        Script input = new Script()
                .send("n\n1\n3\n5\n")
                .then(() -> pass(9))
                .send("2\n")
                .then(() -> assertThat(written()).isEqualTo("n\n1\n2\n3\n"))
                .then(() -> pass(1))
                .then(() -> await(() -> written().endsWith("5\n")))
                .send("4\n");

        Run.onClock(wall::get, input, out, "filter --order n --gap-wait 10s" + more)
                .succeeds();

        assertThat(written()).isEqualTo("n\n1\n2\n3\n5\n");
    }

    @Test
    void timeSpentWritingIsNoPartOfTheWait() {
        ByteArrayOutputStream slow = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                pass(60);
            }
        };

        Run.onClock(wall::get, new Script().send("n\n1\n3\n").send("2\n"), slow, "filter --order n --gap-wait 10s")
                .succeeds();

        assertThat(slow.toString(UTF_8)).isEqualTo("n\n1\n2\n3\n");
    }

    @Test
    void lullReleasesSortedRows() {
        Script input = new Script()
                .send("t\n100\n98\n")
                .then(() -> pass(60))
                .then(() -> await(() -> written().equals("t\n98\n100\n")));

        Run.onClock(wall::get, input, out, "filter --time t --time-unit s --lateness 5s --lull 1s --sort")
                .succeeds();
    }

    @Test
    void lullReportsASilenceWhileNothingComes() {
        Script input = new Script()
                .send("k,t\na,100\n")
                .then(() -> pass(60))
                .then(() -> await(() -> written().equals("k,silent,time\na,true,110\n")));
        String flags = "--key k --order t --time t --time-unit s --lull 1s --silent-after 10s";

        Run.onClock(wall::get, input, out, "filter --silences - -o {} " + flags, folder.resolve("out"))
                .succeeds();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--gap-wait never --first-seq 1", "--time n --time-unit s --lateness 2s --sort"})
    void checkpointNeitherReleasesHeldRowsNorCountsThemAsPassed(String flags) {
        Path state = folder.resolve("state");
        String command = "filter --key k --order n --state {} " + flags;
        Script input = new Script()
                .send("k,n\na,1\na,3\nb,3\n")
                .then(() -> pass(10))
                .then(() -> await(() -> Files.exists(state)))
                .then(() -> assertThat(written()).isEqualTo("k,n\na,1\n"))
                .send("a,x\n");

        Run.onClock(wall::get, input, out, command + " --checkpoint-every 10s", state)
                .fails(1, "checkpoint, after 3 rows of this run, less 2 held back.");

        assertThat(Run.of("", "state {}", state).succeeds().out()).doesNotContain("held rows");
        assertThat(Run.of("k,n\na,3\nb,3\na,2\nb,2\n", command, state)
                        .succeeds()
                        .out()
                        .lines())
                .containsOnlyOnce("a,2", "a,3", "b,2", "b,3");
    }

    @Test
    void checkpointsRefuseAListOfGapsThatIsReplacedAtTheEnd() {
        Run.of(
                        "n\n1\n",
                        "filter --order n --checkpoint-every 1s --state {} --gaps {}",
                        folder.resolve("s"),
                        folder.resolve("g"))
                .fails(2, "--gaps /dev/fd/3");
    }

    private String written() {
        return out.toString(UTF_8);
    }

    private void pass(long seconds) {
        wall.addAndGet(SECONDS.toNanos(seconds));
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            Thread.onSpinWait();
        }
    }
}
