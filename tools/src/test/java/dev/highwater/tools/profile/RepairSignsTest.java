package dev.highwater.tools.profile;

import static dev.highwater.tools.profile.Profiles.RULE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.tools.Run;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gaps, stray jumps and rows worth sorting. Every report's command is run. */
class RepairSignsTest {
    @Test
    void gapsAreThoseThatFilterWouldList() {
        String feed = Profiles.feed(400, i -> (i % 2 == 0 ? "a " : "b ") + (i / 2 + i / 100 * 3) + " " + i);

        String report = Profiles.of(feed, RULE);

        assertThat(Profiles.prose(report))
                .contains("\"n\" skips 18 numbers in 6 gaps, first at row 101, key \"a\". --gaps FILE lists them.");
        assertThat(Run.of(feed, "filter --gaps /dev/null " + RULE).succeeds().err())
                .contains("18 numbers lost");
        assertThat(Profiles.suggested(report)).isEqualTo(RULE);
    }

    @Test
    void sequenceThatKeysShareHasNoGaps() {
        String report = Profiles.of(Profiles.feed(300, i -> "k" + i % 5 + " " + i + " " + i), RULE);

        assertThat(report).contains("No sign of restarts, wrap-arounds, gaps");
    }

    @Test
    void newSessionIsNoGap() {
        String report = Profiles.of("s,n\n1,1\n1,2\n1,3\n2,70\n1,4\n2,71\n2,74\n", "--order s,n");

        assertThat(Profiles.prose(report)).contains("skips 2 numbers in 1 gap, at row 7.");
    }

    @Test
    void suggestedWaitKeepsTheRowsThatFillGaps() {
        String feed = Profiles.feed(300, i -> "a " + swapped(i) + " " + i);

        String report = Profiles.of(feed, RULE + " --clock t");

        assertThat(Profiles.prose(report)).contains("Of those, 30 came later, within 1 ms.");
        assertThat(Profiles.suggested(report)).endsWith("--gap-wait 2ms");
        assertThat(Profiles.kept(feed, report)).hasSize(300);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --clock t --reset-fall 1000", " --clock t --ties keep"})
    void waitIsNamedButNotAddedWhereItWouldBeRefusedOrAGuess(String more) {
        String report = Profiles.of(Profiles.feed(300, i -> "a " + swapped(i) + " " + i), RULE + more);

        assertThat(report).contains("--gap-wait");
        assertThat(Profiles.suggested(report)).doesNotContain("--gap-wait");
    }

    @Test
    void strayJumpIsNoRestartAndCostsOnlyItself() {
        String feed = Profiles.feed(300, i -> "a " + (i % 100 == 50 ? 1L << 40 : i) + " " + i);

        String report = Profiles.of(feed, RULE);

        assertThat(Profiles.prose(report)).contains("carries on from where it was: 3 times, first at row 51");
        assertThat(Profiles.suggested(report)).contains("--max-jump").doesNotContain("--reset-fall");
        assertThat(Profiles.kept(feed, report)).hasSize(297);

        String again = Profiles.of(feed, Profiles.suggested(report));
        assertThat(Profiles.number(again, "Verdicts", "future")).isEqualTo(3);
        assertThat(again).doesNotContain("Stray jumps", "Restarts");
    }

    @Test
    void strayZeroInASerialCounterIsAJump() {
        String feed = Profiles.feed(100, i -> "a " + (i == 50 ? 0 : 40_000 + i) + " " + i);

        assertThat(Profiles.kept(feed, Profiles.of(feed, RULE + " --type n=serial16")))
                .hasSize(99);
    }

    @Test
    void noLimitIsSuggestedThatARealJumpWouldPass() {
        String feed = Profiles.feed(
                100, i -> (i == 99 ? "b 900000" : i == 0 ? "b 1" : "a " + (i == 50 ? 70_000 : i)) + " " + i);

        String report = Profiles.of(feed, RULE);

        assertThat(report).contains("Stray jumps");
        assertThat(Profiles.suggested(report)).doesNotContain("--max-jump");
    }

    @ParameterizedTest
    @ValueSource(strings = {".0", "e0"})
    void wholeNumbersInAnotherSpellingStayReadable(String suffix) {
        String feed = Profiles.feed(100, i -> "a " + (i == 50 ? 70_000 : i) + suffix + " " + i);

        assertThat(Profiles.kept(feed, Profiles.of(feed, RULE))).hasSize(99);
    }

    @Test
    void rowsOrderedByTimeAreSortedRatherThanDropped() {
        String feed = Profiles.feed(300, i -> "a 0 " + swapped(i));

        String report = Profiles.of(feed, "--key k --order t --time t --time-unit ms");

        assertThat(Profiles.suggested(report)).endsWith("--lateness 1ms --sort");
        assertThat(Profiles.kept(feed, report)).hasSize(300).isSorted();
    }

    @Test
    void sortIsNotSuggestedBesideAnnouncedRestarts() {
        String feed = Profiles.feed(300, i -> "a 0 " + swapped(i));

        String report = Profiles.of(feed, "--key k --order t --time t --time-unit ms --restart-when k=b");

        assertThat(Profiles.suggested(report)).doesNotContain("--sort");
    }

    @Test
    void suggestedSilenceIsLongerThanAnyInTheFeed() {
        String feed = Profiles.feed(300, i -> "k" + i % 3 + " " + i + " " + i * 1000);

        assertThat(Profiles.prose(Profiles.of(feed, RULE))).contains("--silent-after 10s --silences FILE");
        assertThat(Run.of(feed, "filter --silent-after 10s " + RULE).succeeds().err())
                .contains("0 silences");
    }

    @Test
    void verdictsAreTheRulesAndAdviceLosesNothingOnRandomFeeds() {
        Random random = new Random(14);
        List<String> rules = List.of(
                "", " --max-jump 50", " --expiry 9ms --expiry-by key --lateness 20ms", " --max-jump 5 --expiry 9ms");
        for (int round = 0; round < 16; round++) {
            long[] next = new long[3];
            String flags = RULE + " --clock t" + rules.get(round % rules.size());
            int strays = round / 8;
            String feed = Profiles.feed(400, i -> {
                int key = random.nextInt(next.length);
                next[key] += random.nextInt(20) == 0 ? 8 : 1;
                return "k" + key + " " + (random.nextInt(150) < strays ? 1_000_000 + i : swapped(next[key])) + " " + i;
            });

            String report = Profiles.of(feed, flags);

            List<String> verdicts = Profiles.verdicts(feed, flags);
            for (String verdict : List.of("pass", "out_of_order", "future")) {
                assertThat(verdicts).as(flags).filteredOn(verdict::equals).hasSize((int)
                        Profiles.number(report, "Verdicts", verdict));
            }
        }
    }

    /** Changes places with its neighbour once in ten. */
    private static long swapped(long i) {
        return i % 10 == 4 || i % 10 == 5 ? i ^ 1 : i;
    }
}
