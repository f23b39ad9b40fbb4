package dev.highwater.tools.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.tools.profile.measure.Spans;
import java.time.Instant;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignsTest {
    /** Checks what is said, and returns the verdicts of the suggested command. */
    private static List<String> follow(String feed, String flags, String... said) {
        String report = Profiles.of(feed, flags);
        assertThat(Profiles.prose(report)).contains(said);
        return Profiles.verdicts(feed, Profiles.suggested(report));
    }

    private static long swapped(long i) {
        return i % 10 == 4 ? i + 1 : i % 10 == 5 ? i - 1 : i;
    }

    @Test
    void ordinaryDisorderIsOnlyGapsThatFill() {
        String feed = Profiles.feed(600, i -> "a " + swapped(i) + " " + 1000 * swapped(i));

        follow(
                feed,
                Profiles.RULE,
                "Signs Gaps",
                "Of those, 60 came later",
                "the receive time. Suggested command",
                "Worst disorder: 1 ");
    }

    @Test
    void pauseIsNoLeap() {
        String feed = Profiles.feed(100, i -> "a " + i + " " + (i < 50 ? i : Spans.DAY / 1_000_000 + i));

        follow(feed, Profiles.RULE, "No sign of restarts", "100% 24.01 h");
    }

    @Test
    void replayFromTheStartIsNoRestart() {
        String feed = Profiles.feed(200, i -> "a " + i % 100 + " " + i % 100);

        assertThat(Profiles.of(feed, Profiles.RULE)).doesNotContain("--reset-fall");
    }

    @ParameterizedTest
    @ValueSource(strings = {Profiles.RULE, "--key k --order n"})
    void restartIsToldFromDisorder(String flags) {
        String feed = Profiles.feed(900, i -> "a " + swapped(i % 500) + " " + i);

        assertThat(follow(feed, flags, "\"n\" starts again 1 time, at row 501, key \"a\"", "--reset-fall 30 "))
                .filteredOn("out_of_order"::equals)
                .hasSize(90);
    }

    @Test
    void restartIsFoundInAFeedThatIsNewestFirst() {
        String feed = Profiles.feed(900, i -> "a " + (899 - i) % 500 + " 0");

        assertThat(follow(feed, "--order n:desc", "starts again 1 time, at row 401."))
                .containsOnly("pass");
    }

    @Test
    void restartSmallerThanTheDisorderGetsNoFlag() {
        String feed = Profiles.feed(400, i -> (i < 100 ? "a " + i % 50 : "b " + (i == 399 ? 300 : i)) + " " + i);

        String report = Profiles.of(feed, Profiles.RULE);

        assertThat(report).contains("No --reset-fall tells the two apart");
        assertThat(Profiles.command(report)).doesNotContain("--reset-fall");
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16, 32})
    void wrapAroundNamesItsWidthDespiteAStraggler(int bits) {
        String feed = Profiles.feed(100, i -> "a " + ((swapped(i) - 45) & ((1L << bits) - 1)) + " " + i);

        assertThat(follow(feed, Profiles.RULE, ": 1 time, at row 45", "--type n=serial" + bits, "Worst disorder: 1 "))
                .filteredOn("out_of_order"::equals)
                .hasSize(10);
    }

    @Test
    void fallFrom255IsARestartIfTheCounterGoesHigher() {
        String feed = Profiles.feed(700, i -> "a " + (i < 256 ? i : i - 256) + " " + i);

        assertThat(follow(feed, Profiles.RULE, "starts again 1 time", "--reset-fall"))
                .containsOnly("pass");
    }

    @Test
    void exactCopiesAreDroppedAndMereTiesAreKept() {
        assertThat(follow("n,v\n1,a\r\n1,a", "--order n", "Exact copies among them: all"))
                .containsExactly("pass", "duplicate");
        assertThat(follow("n,v\n1,a\n1,a\n1,b\n", "--order n", "2 rows equal", "Exact copies among them: 1"))
                .containsOnly("pass");
        assertThat(follow("n,v\n1,a\n1,a\n", "--order n --ties keep", "Duplicates"))
                .containsOnly("pass");
    }

    @Test
    void rowFromTheFutureIsDroppedAndMakesNoRowLate() {
        String feed = Profiles.feed(100, i -> "a " + i + " " + (i == 30 ? 9_000_000_000_000L / 2 : i));

        assertThat(follow(feed, Profiles.RULE, "after the present, at row 31", "--lateness 0, which leaves 0"))
                .filteredOn("future"::equals)
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void receiveTimeShowsAClockThatIsAhead(boolean asText) {
        LongFunction<String> time = millis -> asText
                ? Instant.ofEpochMilli(Profiles.START + millis).toString()
                : Long.toString(Profiles.START + millis);
        String feed = LongStream.range(0, 100)
                .mapToObj(i -> i + "," + time.apply(i == 7 ? 3_600_007 : i) + "," + time.apply(i) + "\n")
                .collect(Collectors.joining("", "n,t,r\n", ""));

        assertThat(follow(feed, "--order n --time t --clock r", "1 row dated up to 1 h after the receive time"))
                .filteredOn("future"::equals)
                .hasSize(1);
    }

    @Test
    void leapInACaptureIsFoundWithoutAClock() {
        String feed = Profiles.feed(100, i -> "a " + i + " " + (i == 30 ? 7_200_029 : i));

        follow(feed, Profiles.RULE, "leaps 2 h at row 31, key \"a\", and 69 later rows", "No --lateness is suggested");
    }

    @Test
    void clockThatStepsBack() {
        String feed = Profiles.feed(100, i -> "a " + i + " " + 60_000 * (i < 50 ? i : i - 21));

        follow(feed, Profiles.RULE, "goes back by up to 20 min", "at row 51", "--lateness 30m");
    }

    @Test
    void clockThatIsSteadilyBehind() {
        String feed = Profiles.feed(300, i -> "k" + i % 3 + " " + i + " " + (i % 3 == 2 ? i - 30_001 : i));

        follow(feed, Profiles.RULE, "1 key steadily behind the others; \"k2\" by 30 s", "--partition COL");
        follow(feed, Profiles.RULE + " --partition k --partitions k0,k1,k2", "No sign of restarts");
    }

    @Test
    void feedThatIsNewestFirst() {
        follow(Profiles.feed(50, i -> "a " + i + " " + -1000 * i), Profiles.RULE, "seems to be newest first");
    }
}
