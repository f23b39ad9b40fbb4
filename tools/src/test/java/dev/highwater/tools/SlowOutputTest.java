package dev.highwater.tools;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The wall clock starts at 1,000 s, and the reader of the output takes a minute over each write. */
class SlowOutputTest {
    private static final String RULE =
            "filter --key p --order t --time t --time-unit s --partition p --partitions a,b --late drop ";

    private final AtomicLong wall = new AtomicLong(SECONDS.toNanos(1000));
    private final ByteArrayOutputStream slow = new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            pass(60);
            super.write(bytes, offset, length);
        }
    };

    @ParameterizedTest
    @ValueSource(strings = {"--idle 10s", "--lull 10s", "--idle 10s --lull 10s --max-ahead 5s"})
    void timeBlockedOnOutputIsNotSilence(String flags) {
        Script input = new Script().send("p,t\na,900\nb,800\n").send("a,901\nb,801\n");

        assertThat(run(input, flags)).startsWith("4 rows: 4 passed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--idle 10s", "--lull 10s", "--idle 10s --max-ahead 5s"})
    void timeWaitingForInputStillIs(String flags) {
        Script input =
                new Script().send("p,t\na,900\nb,800\n").then(() -> pass(20)).send("a,901\nb,801\n");

        assertThat(run(input, flags)).startsWith("4 rows: 3 passed, 1 late");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--idle 10s", "--lull 10s"})
    void maxAheadIsStillJudgedByTheWall(String flags) {
        Script input = new Script().send("p,t\na,1000\n").send("a,1066\na,1065\n");

        assertThat(run(input, "--max-ahead 5s " + flags)).startsWith("3 rows: 2 passed, 1 future");
        assertThat(slow).hasToString("p,t\na,1000\na,1065\n");
    }

    @Test
    void backlogOfALiveFeedIsNeitherFutureNorLate() {
        StringBuilder backlog = new StringBuilder();
        for (int second = 1001; second <= 1060; second++) {
            backlog.append("a," + second + "\nb," + (second - 30) + "\n");
        }
        Script input = new Script().send("p,t\na,1000\nb,970\n").send(backlog.toString());

        assertThat(run(input, "--idle 10s --max-ahead 5s")).startsWith("122 rows: 122 passed");
    }

    private String run(Script input, String flags) {
        return Run.onClock(wall::get, input, slow, RULE + flags).succeeds().err();
    }

    private void pass(long seconds) {
        wall.addAndGet(SECONDS.toNanos(seconds));
    }
}
