package dev.highwater.tools.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs what a profile suggests through {@code filter}, on feeds that invite bad advice. */
class HarmTest {
    private static final long YEAR_9999 = Instant.parse("9999-12-31T00:00:00Z").toEpochMilli() - Profiles.START;
    private static final long YEAR_1 = Instant.parse("0001-01-01T00:00:00Z").toEpochMilli() - Profiles.START;

    private static List<String> rows(String feed) {
        return feed.lines().skip(1).toList();
    }

    private static List<String> kept(String feed, String flags) {
        return Profiles.kept(feed, Profiles.of(feed, flags));
    }

    private static List<String> withoutStrayZeros(List<String> rows) {
        return rows.stream().filter(row -> !row.startsWith("a,0,")).toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8, 500})
    void stableKeysGetNoExpirySoAReplayAfterAnOutageIsDropped(int keys) {
        LongFunction<String> steady = i -> "k" + i % keys + " " + i / keys + " " + 500 * i / keys;
        String feed = Profiles.feed(20 * keys, steady);
        String later = feed + "other,1," + (Profiles.START + 3_600_000) + "\n";

        String report = Profiles.of(feed, Profiles.RULE);

        assertThat(Profiles.prose(report)).contains("the set of keys is stable").doesNotContain("(suggested)");
        assertThat(Profiles.kept(later + rows(feed).get(0) + "\n", report)).isEqualTo(rows(later));
    }

    @Test
    void fewKeysThatFallSilentGetNoExpiry() {
        String feed = Profiles.feed(800, i -> "k" + i / 100 + " " + i + " " + 500 * i);

        assertThat(Profiles.suggested(Profiles.of(feed, Profiles.RULE))).isEqualTo(Profiles.RULE);
    }

    @Test
    void keysThatComeAndGoGetAnExpiryThatOutlastsAPause() {
        String feed = Profiles.feed(3000, i -> "s" + i / 3 + " " + (i + 1) % 3 + " " + (100 * i + (i > 4 ? 4000 : 0)));

        String report = Profiles.of(feed, Profiles.RULE);

        assertThat(Profiles.command(report)).endsWith("--expiry 10s");
        assertThat(Profiles.kept(feed, report)).hasSize(2000).noneMatch(row -> row.contains(",0,"));
    }

    @Test
    void noLatenessKeepsKeysAliveAgainstAKeyLimit() {
        String feed = Profiles.feed(300, i -> "s" + i / 3 + " " + i + " " + (1000 * i - (i % 3 == 2 ? 9000 : 0)));

        assertThat(kept(feed, Profiles.RULE + " --expiry 3s --max-keys 2")).isEqualTo(rows(feed));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                Profiles.RULE,
                Profiles.RULE + " --late drop --expiry 1m",
                "--key k --order n:desc --time t --late drop",
                "--key k --order n",
                "--key k --order n:ASC --type n=string",
                "--key k --order n --type n=double",
                "--order t --time t",
                "--key k --order k,n --order t"
            })
    void newestFirstFeedIsKeptWhole(String flags) {
        String feed = Profiles.feed(300, i -> "k" + i % 3 + " " + (999 - i / 3) + " " + -1000 * i);

        assertThat(kept(feed, flags)).isEqualTo(rows(feed));
    }

    @Test
    void everyColumnThatRunsBackwardsIsTurned() {
        String feed = Profiles.feed(300, i -> i / 100 + " " + i % 100 + " " + i);

        String report = Profiles.of(feed, "--order k:desc,n:desc");

        assertThat(Profiles.suggested(report)).isEqualTo("--order k:asc,n:asc");
        assertThat(Profiles.kept(feed, report)).isEqualTo(rows(feed));
    }

    @Test
    void copiesSeenUnderOneOrderDropNoTiesUnderAnother() {
        String backwards = Profiles.feed(100, i -> "a " + (99 - i / 2) + " " + (i < 2 ? 0 : i));
        String restarted = Profiles.feed(100, i -> "a " + (i < 50 ? 900 + i / 2 + " 0" : i / 2 + " " + i));

        assertThat(kept(backwards, "--order n")).isEqualTo(rows(backwards));
        assertThat(kept(restarted, "--order n")).isEqualTo(rows(restarted));
    }

    @Test
    void ruleThatDropsMostRowsIsCalledOut() {
        String feed = Profiles.feed(300, i -> "k" + i % 3 + " " + (9000 - 1000 * (i % 3) + i) + " " + i);

        String report = Profiles.of(feed, "--order n");

        assertThat(report).contains("This order drops 66.67% of the rows, and so will the command.");
        assertThat(Profiles.kept(feed, report)).hasSize(100);
    }

    @ParameterizedTest
    @CsvSource({"150, 95", "64700, 720", "64700, 798", "4294966400, 720"})
    void strayZeroIsNoWrapAround(long first, int at) {
        String feed = Profiles.feed(first < 256 ? 105 : 800, i -> "a " + (i == at ? 0 : first + i) + " " + i);

        for (String flags : List.of(Profiles.RULE, "--key k --order n")) {
            String report = Profiles.of(feed, flags);

            assertThat(report).contains("skips 1 number").doesNotContain("Restarts", "Wrap-arounds");
            assertThat(Profiles.kept(feed, report)).isEqualTo(withoutStrayZeros(rows(feed)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 1300})
    void strayZeroInACounterThatWrapsCostsNoOtherRow(int at) {
        String feed = Profiles.feed(2000, i -> "a " + (i == at ? 0 : (64_000 + i) % 65_536) + " " + i);

        assertThat(withoutStrayZeros(kept(feed, Profiles.RULE))).isEqualTo(withoutStrayZeros(rows(feed)));
    }

    @Test
    void wrapAroundIsFollowedInAFeedThatIsNewestFirst() {
        String feed = Profiles.feed(600, i -> "a " + (700 - i) % 256 + " " + i);

        assertThat(kept(feed, "--order n:desc")).isEqualTo(rows(feed));
    }

    private static String steady(long i) {
        return "k" + i % 3 + " " + i + " " + (1000 * i - (i % 10 == 5 ? 2500 : 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 300, 999})
    void dateInTheYear9999ChangesNoFigure(int at) {
        String feed = Profiles.feed(1000, i -> i == at ? "k0 " + i + " " + YEAR_9999 : steady(i));
        String clean = feed.replace(rows(feed).get(at) + "\n", "");
        String expected = Profiles.of(clean, Profiles.RULE);

        String report = Profiles.of(feed, Profiles.RULE);

        for (String section : List.of("Lateness", "Silence per key")) {
            for (String share : List.of("50%", "99%", "99.9%", "100%")) {
                assertThat(Profiles.row(report, section, share))
                        .hasSize(2)
                        .isEqualTo(Profiles.row(expected, section, share));
            }
        }
        assertThat(Profiles.prose(report))
                .contains("leave out 1 row dated ahead", "min of event time", "up to over 292 years after the present");
        assertThat(Profiles.suggested(report)).isEqualTo(Profiles.RULE + " --lateness 2s --max-ahead 1m");
        assertThat(kept(feed, Profiles.RULE + " --late drop")).isEqualTo(rows(clean));
    }

    @Test
    void feedThatIsAheadAsAWholeIsMeasuredAndKept() {
        String feed = Profiles.feed(100, i -> "a " + i + " " + (YEAR_9999 + 1000 * i - (i == 50 ? 2500 : 0)));

        String report = Profiles.of(feed, Profiles.RULE + " --late drop");

        assertThat(Profiles.row(report, "Lateness", "100%")).containsExactly("1,500 ms", "0");
        assertThat(Profiles.kept(feed, report)).isEqualTo(rows(feed));
    }

    @Test
    void latenessBeyondTheHistogramIsNotUnderstated() {
        String feed = Profiles.feed(100, i -> "a " + i + " " + (i % 10 == 9 ? YEAR_1 : i));

        String report = Profiles.of(feed, Profiles.RULE);

        assertThat(Profiles.row(report, "Lateness", "50%")).containsExactly("0", "10");
        assertThat(Profiles.row(report, "Lateness", "99%")).containsExactly("over 292 years", "0");
        assertThat(Profiles.kept(feed, report)).isEqualTo(rows(feed));
    }
}
